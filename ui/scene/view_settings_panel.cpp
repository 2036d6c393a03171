#include "ui/scene/view_settings_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include "ui/scene/scene_view.h"
#include "ui/scene/settings/quality.h"

namespace shoal::ui {

ViewSettingsPanel::ViewSettingsPanel(SceneView& view, QWidget* parent) : QScrollArea(parent), view_(view) {
    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    form->addRow(tr("Camera"), makeCameraBox());
    form->addRow(tr("Color by"), makeColoringBox());
    form->addRow(tr("Quality"), makeQualityBox());
    form->addRow(makeSwitch(tr("Science view, with grid and scale"),
                            tr("Turn the effects off, and draw the world's edges, a grid and a scale bar"),
                            [](ViewSettings& settings) -> bool& { return settings.science; }));
    form->addRow(makeOverlays());
    form->addRow(makeEffects());
    auto* defaults = new QPushButton(tr("Restore Defaults"));
    defaults->setToolTip(tr("Put the coloring, quality, overlays and water back as they first were"));
    connect(defaults, &QPushButton::clicked, this, [this] { view_.setSettings({}); });
    form->addRow(defaults);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setAccessibleName(tr("View settings"));
}

QComboBox* ViewSettingsPanel::makeCameraBox() {
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Camera"));
    box->setToolTip(tr("Turn about a point, fly freely, follow an animal, or let Shoal find the action"));
    for (int index = 0; index < kCameraModeCount; ++index)
        box->addItem(cameraModeName(static_cast<CameraMode>(index)));
    const auto show = [this, box] { box->setCurrentIndex(static_cast<int>(view_.cameraMode())); };
    show();
    connect(&view_, &SceneView::cameraModeChanged, box, show);
    connect(box, &QComboBox::activated, this, [this, show](int index) {
        view_.setCameraMode(static_cast<CameraMode>(index));
        show();
    });
    return box;
}

QComboBox* ViewSettingsPanel::makeColoringBox() {
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Color by"));
    box->setToolTip(tr("Paint each animal by its species, its state or a quantity"));
    const auto show = [this, box] { box->setCurrentIndex(view_.coloringIndex()); };
    const auto list = [this, box, show] {
        box->clear();
        for (const Coloring& coloring : view_.colorings()) box->addItem(coloring.name);
        show();
    };
    list();
    connect(&view_, &SceneView::coloringsChanged, box, list);
    connect(&view_, &SceneView::settingsChanged, box, show);
    connect(box, &QComboBox::activated, this, [this](int index) {
        change([&](ViewSettings& settings) { settings.coloring = view_.colorings().at(index).key; });
    });
    return box;
}

QComboBox* ViewSettingsPanel::makeQualityBox() {
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Quality"));
    box->setToolTip(tr("A lower quality draws faster. It never changes the run"));
    box->addItem({});
    for (int index = 0; index < kQualityCount; ++index)
        box->addItem(qualityName(static_cast<Quality>(index)));
    const auto show = [this, box] {
        const ViewSettings& settings = view_.settings();
        box->setItemText(0, settings.automaticQuality ? tr("Automatic (%1)").arg(qualityName(view_.quality()))
                                                      : tr("Automatic"));
        box->setCurrentIndex(settings.automaticQuality ? 0 : 1 + static_cast<int>(settings.quality));
    };
    show();
    connect(&view_, &SceneView::settingsChanged, box, show);
    connect(&view_, &SceneView::qualityChanged, box, show);
    connect(box, &QComboBox::activated, this, [this](int index) {
        change([=](ViewSettings& settings) {
            settings.automaticQuality = index == 0;
            if (index > 0) settings.quality = static_cast<Quality>(index - 1);
        });
    });
    return box;
}

QWidget* ViewSettingsPanel::makeOverlays() {
    auto* group = new QGroupBox(tr("For the selected creature"));
    auto* column = new QVBoxLayout(group);
    const std::array<QString, kOverlayCount> help{tr("Its path over the last minute"),
                                                  tr("How far it sees its school, its hunters and its prey"),
                                                  tr("A line to each neighbor that it perceives"),
                                                  tr("A dashed line to whom it is chasing"),
                                                  tr("The wake in which others save effort"),
                                                  tr("An arrow for each pull on it")};
    for (int index = 0; index < kOverlayCount; ++index) {
        const auto overlay = static_cast<Overlay>(index);
        column->addWidget(
            makeSwitch(overlayName(overlay), help.at(index),
                       [=](ViewSettings& settings) -> bool& { return settings.overlay(overlay); }));
    }
    return group;
}

QWidget* ViewSettingsPanel::makeEffects() {
    auto* group = new QGroupBox(tr("Water"));
    auto* form = new QFormLayout(group);
    const std::array<QString, kEffectCount> help{tr("The net of sunlight on the floor and the animals"),
                                                 tr("Far things fade into the water"),
                                                 tr("The whole picture ripples"),
                                                 tr("Sunbeams from the surface"),
                                                 tr("Sand ripples and stones, in no animal's way"),
                                                 tr("The surface moves, for the eye only"),
                                                 tr("The plants move, for the eye only"),
                                                 tr("Specks, thicker where there is more plankton"),
                                                 tr("Bubbles and splashes at breaths and breaches"),
                                                 tr("Shadows of animals and kelp on the floor")};
    for (int index = 0; index < kEffectCount; ++index) {
        const auto effect = static_cast<Effect>(index);
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setRange(0, static_cast<int>(100 * kMaxEffectStrength));
        slider->setSingleStep(5);
        slider->setPageStep(25);
        slider->setAccessibleName(tr("%1: strength in percent").arg(effectName(effect)));
        watch([=](ViewSettings settings) {
            const QSignalBlocker quiet(slider);
            slider->setValue(qRound(100 * settings.effect(effect).strength));
            slider->setEnabled(settings.effect(effect).on);
            slider->setToolTip(
                tr("%1: %2% of the usual strength").arg(effectName(effect)).arg(slider->value()));
        });
        connect(slider, &QSlider::valueChanged, this, [this, effect](int percent) {
            change([=](ViewSettings& settings) {
                settings.effect(effect).strength = static_cast<float>(percent) / 100;
            });
        });
        form->addRow(makeSwitch(effectName(effect), help.at(index),
                                [=](ViewSettings& settings) -> bool& { return settings.effect(effect).on; }),
                     slider);
    }
    auto* note = new QLabel(tr("Shimmer and light shafts need High quality."));
    note->setWordWrap(true);
    form->addRow(note);
    const auto showNote = [this, note] { note->setVisible(!presetOf(view_.quality()).waterPass); };
    showNote();
    connect(&view_, &SceneView::qualityChanged, note, showNote);
    watch([group](const ViewSettings& settings) { group->setEnabled(!settings.science); });
    return group;
}

QCheckBox* ViewSettingsPanel::makeSwitch(const QString& text, const QString& help,
                                         const std::function<bool&(ViewSettings&)>& field) {
    auto* box = new QCheckBox(text);
    box->setToolTip(help);
    watch([=](ViewSettings settings) { box->setChecked(field(settings)); });
    connect(box, &QCheckBox::clicked, this,
            [this, field](bool on) { change([&](ViewSettings& settings) { field(settings) = on; }); });
    return box;
}

void ViewSettingsPanel::watch(const std::function<void(ViewSettings)>& show) {
    show(view_.settings());
    connect(&view_, &SceneView::settingsChanged, this, [this, show] { show(view_.settings()); });
}

void ViewSettingsPanel::change(const std::function<void(ViewSettings&)>& edit) {
    ViewSettings settings = view_.settings();
    edit(settings);
    view_.setSettings(settings);
}

}  // namespace shoal::ui
