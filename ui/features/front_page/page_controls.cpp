#include "ui/features/front_page/page_controls.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QWheelEvent>

#include "core/scenario/edit.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/document.h"
#include "ui/document/page_edits.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

/// A slider over a range of numbers, whose stops between its ends are round.
class RoundSlider : public QSlider {
public:
    RoundSlider(Pair range, bool whole) : QSlider(Qt::Horizontal), range_(range) {
        const double span = std::max(range[1] - range[0], 1e-9 * std::max({1e-9, -range[0], range[1]}));
        step_ = std::max(whole ? 1.0 : 0.0, std::pow(10.0, std::floor(std::log10(span / 50))));
        first_ = std::floor(range[0] / step_);
        setRange(0, static_cast<int>(std::ceil(range[1] / step_) - first_));
        setSingleStep(maximum() > 250 ? 10 : maximum() > 100 ? 5 : 1);
        setPageStep(std::max(1, maximum() / 10));
        setTracking(false);  // so that a drag is one change to the world
    }

    QString textAt(int position) const {
        return QString::number(std::clamp((first_ + position) * step_, range_[0], range_[1]), 'g', 12);
    }

    void showNumber(double number) {
        const QSignalBlocker quiet(this);
        setValue(qRound(std::clamp(number, range_[0], range_[1]) / step_ - first_));
    }

protected:
    /// Scrolling the page must not change the world.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    Pair range_;
    double step_ = 1;
    double first_ = 0;
};

/// Each time that the text says to run to, as in "run to 20:00".
QStringList timesToRunTo(const std::string& about) {
    constexpr qsizetype kMostRunButtons = 4;
    static const QRegularExpression phrase(R"((?i)\brun\s+to\s+[`*]*(\d{1,3}(:\d\d){1,2})\b)");
    QStringList times;
    for (const QRegularExpressionMatch& match : phrase.globalMatch(toQt(about))) {
        if (!times.contains(match.captured(1)) && times.size() < kMostRunButtons) times << match.captured(1);
    }
    return times;
}

/// A number that is never cut off, and that keeps its room while a slider is dragged.
class SliderValue : public QLabel {
public:
    explicit SliderValue(QString usual) : usual_(std::move(usual)) {
        setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    }

    QSize sizeHint() const override {
        return QLabel::sizeHint().expandedTo({fontMetrics().horizontalAdvance(usual_), 0});
    }

private:
    QString usual_;
};

/// Why the world cannot take the command; empty when it can.
QString whyRefused(const Scenario& world, const Command& command) {
    try {
        validateCommand(world, command);
        return {};
    } catch (const InputError& error) {
        return toQt(error.what());
    }
}

/// The same parameter in the running world, if a change reaches it at once.
std::optional<ParameterRef> liveIn(const Scenario& world, const Scenario& draft, const ParameterRef& ref) {
    const auto there = counterpart(draft, ref, world);
    return ref.parameter->live && there && isPresent(world, *there) ? there : std::nullopt;
}

/// A button that holds a species' breath is for one animal: the selected one, else the first, which is then
/// followed.
Command forOneAnimal(Document& document, Command command) {
    if (command.action != Action::HoldBreath || command.id != kNoCreature || command.position) return command;
    const auto species = document.scenario().findSpecies(command.species);
    if (!species) return command;
    const auto& ids = document.snapshot()->species[*species].id;
    if (ids.empty()) return command;
    if (std::ranges::count(ids, document.selection()) == 0) {
        document.select(std::ranges::min(ids));
        document.setFollowing(true);
    }
    command.id = document.selection();
    return command;
}

}  // namespace

PageControls::PageControls(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), grid_(new QGridLayout), refusal_(wrappedLabel({}, "hint")) {
    QAction* restart = explained(makeAction(this, "restartForControls", tr("Restart"), "restart"),
                                 tr("Start afresh, with the change"));
    connect(restart, &QAction::triggered, &document, &Document::restartRequested);
    restart_ = new Banner(restart, Qt::ToolButtonTextBesideIcon);
    refusal_->setObjectName("controlRefusal");
    grid_->setVerticalSpacing(4);
    grid_->setColumnStretch(1, 1);
    layOut(this, {}, inColumn({grid_, refusal_, restart_}));
    refusal_->hide();

    connect(&document.draft(), &ScenarioDraft::replaced, this, &PageControls::rebuild);
    connect(&document.draft(), &ScenarioDraft::edited, this, [this](const Scenario& before) {
        before.front == document_.draft().scenario().front ? showValues(false) : rebuild();
    });
    connect(&document, &Document::snapshotChanged, this, [this] {
        if (shownWorld_ != document_.snapshot()->scenario) showValues(true);
    });
    rebuild();
}

void PageControls::changeEvent(QEvent* event) {
    // Widths were measured in the old font.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &PageControls::rebuild, Qt::QueuedConnection);
}

void PageControls::rebuild() {
    displays_.clear();
    buttons_.clear();
    refusal_->hide();
    while (const std::unique_ptr<QLayoutItem> item{grid_->takeAt(0)}) delete item->widget();
    const Scenario& draft = document_.draft().scenario();
    controls_ = draft.front.controls;

    int row = 0;
    QList<QWidget*> tabOrder;
    for (const PageControl& control : controls_) {
        if (control.isButton()) continue;
        const Parameter parameter = describedBy(findParameter(draft, control.command.key));
        const bool number = parameter.type == ValueType::Real || parameter.type == ValueType::Integer;
        const QString label = Wording(draft).control(control);
        QLabel* caption =
            plainLabel(fontMetrics().elidedText(label, Qt::ElideRight, 12 * fontMetrics().height()));
        caption->setMinimumWidth(1);  // in a narrow page it gives way, and the value does not
        grid_->addWidget(caption, row, 0);
        QWidget* field = number ? addSlider(control, row) : addChoice(control, row);
        field->setObjectName(toQt(control.command.key));
        field->setAccessibleName(label);
        field->setAccessibleDescription(toQt(parameter.help));
        for (QWidget* widget : {field, static_cast<QWidget*>(caption)})
            widget->setToolTip(
                plainToolTip(label + '\n' + toQt(control.command.key) + '\n' + toQt(parameter.help)));
        tabOrder.append(field);
        ++row;
    }
    QList<QWidget*> buttons;
    for (const QString& time : timesToRunTo(draft.front.about)) buttons << makeRunButton(time);
    for (const PageControl& control : controls_) {
        if (control.isButton()) buttons << makeButton(control);
    }
    if (!buttons.isEmpty()) {
        auto* block = new QWidget;
        auto* rows = new QGridLayout(block);
        rows->setContentsMargins(0, 2, 0, 0);
        for (QWidget* button : buttons) rows->addWidget(button, rows->count() / 2, rows->count() % 2);
        grid_->addWidget(block, row, 0, 1, 3);
        tabOrder += buttons;
    }
    // New widgets join the Tab order at the window's end.
    QWidget* previous = previousInFocusChain();
    while (previous != this && (previous->focusPolicy() == Qt::NoFocus || isAncestorOf(previous)))
        previous = previous->previousInFocusChain();
    for (QWidget* field : tabOrder) {
        if (previous->window() == field->window()) setTabOrder(previous, field);
        previous = field;
    }
    showValues(true);
    // The layout would show them later, and until then ask for too little room.
    for (int index = 0; index < grid_->count(); ++index) grid_->itemAt(index)->widget()->show();
}

QWidget* PageControls::addSlider(const PageControl& control, int row) {
    const Scenario& draft = document_.draft().scenario();
    const std::string& key = control.command.key;
    const Parameter parameter = describedBy(findParameter(draft, key));
    auto* slider = new RoundSlider(sliderRange(draft, control), parameter.type == ValueType::Integer);
    const QString unit = toQt(parameter.unit).replace("1/", "/");
    const auto withUnit = [unit](const QString& number) { return (number + ' ' + unit).trimmed(); };
    auto* value = new SliderValue(withUnit("0.0000"));
    slider->setMinimumWidth(4 * fontMetrics().height());
    grid_->addWidget(slider, row, 1);
    grid_->addWidget(value, row, 2, Qt::AlignRight);

    connect(slider, &QSlider::sliderMoved, value,
            [slider, value, withUnit](int position) { value->setText(withUnit(slider->textAt(position))); });
    connect(slider, &QSlider::valueChanged, this, [this, slider, key](int position) {
        use({.key = key, .value = slider->textAt(position).toStdString()});
    });
    // A drag that ends where it began changes nothing.
    connect(slider, &QSlider::sliderReleased, this, [this, slider] {
        if (slider->sliderPosition() == slider->value()) showValues(true);
    });
    displays_.push_back({key, [slider, value, withUnit](double number, const QString& text) {
                             if (slider->isSliderDown()) return;
                             slider->showNumber(number);
                             value->setText(withUnit(text.size() > 10 ? QString::number(number) : text));
                         }});
    return slider;
}

QWidget* PageControls::addChoice(const PageControl& control, int row) {
    const std::string& key = control.command.key;
    const Parameter& parameter = *findParameter(document_.draft().scenario(), key).parameter;
    if (parameter.type == ValueType::Flag) {
        auto* box = new QCheckBox;
        grid_->addWidget(box, row, 1, 1, 2);
        connect(box, &QCheckBox::toggled, box, [box](bool on) { box->setText(on ? tr("On") : tr("Off")); });
        connect(box, &QCheckBox::clicked, this,
                [this, key](bool on) { use({.key = key, .value = formatValue(on)}); });
        box->setText(tr("Off"));
        displays_.push_back({key, [box](double, const QString& text) { box->setChecked(text == "true"); }});
        return box;
    }
    auto* list = new QComboBox;
    grid_->addWidget(list, row, 1, 1, 2);
    for (const std::string_view choice : parameter.choices) list->addItem(toQt(choice));
    connect(list, &QComboBox::textActivated, this,
            [this, key](const QString& text) { use({.key = key, .value = text.toStdString()}); });
    displays_.push_back({key, [list](double, const QString& text) { list->setCurrentText(text); }});
    return list;
}

QWidget* PageControls::makeButton(const PageControl& control) {
    const QString label = Wording(document_.draft().scenario()).control(control);
    auto* button = new QPushButton(plainMenuText(label));
    button->setObjectName(label);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);  // a long label must not widen the page
    connect(button, &QPushButton::clicked, this, [this, command = control.command] { use(command); });
    buttons_.emplace_back(button, control.command);
    return button;
}

QWidget* PageControls::makeRunButton(const QString& time) {
    auto* button = named(new QPushButton(tr("Run to %1").arg(time)), "runToTime", {});
    button->setProperty("role", "primary");
    button->setToolTip(tr("Simulate as fast as possible, and pause at this time"));
    connect(button, &QPushButton::clicked, this, [this, seconds = parseClock(time).value_or(0)] {
        if (document_.hasRun())
            document_.runTo(document_.scenario().nearestTick(std::min(seconds, kMaxSeconds)));
    });
    return button;
}

void PageControls::use(const Command& command) {
    if (!document_.hasRun()) return;
    try {
        command.action == Action::Set ? set(command.key, command.value)
                                      : document_.intervene(forOneAnimal(document_, command));
        refusal_->hide();
    } catch (const InputError& error) {
        refusal_->setText(tr("Not changed: %1").arg(toQt(error.what())));
        refusal_->show();
        showValues(true);
    }
}

void PageControls::set(const std::string& key, const std::string& value) {
    ScenarioDraft& draft = document_.draft();
    const ParameterRef ref = findParameter(draft.scenario(), key);
    const Command command{.key = key, .value = value};
    if (liveIn(document_.scenario(), draft.scenario(), ref)) {
        validateCommand(document_.scenario(), command);
        // After a rewind, the draft may have the value already and the world not.
        if (writtenValueOf(draft.scenario(), ref) == parseWritten(ref, value))
            return document_.intervene(command);
    }
    draft.set(key, value);
}

void PageControls::showValues(bool liveToo) {
    if (!document_.hasRun()) return;
    const Scenario& draft = document_.draft().scenario();
    const Scenario& world = document_.scenario();
    if (liveToo) shownWorld_ = document_.snapshot()->scenario;

    for (const Display& display : displays_) {
        const ParameterRef ref = findParameter(draft, display.key);
        const auto live = liveIn(world, draft, ref);
        if (live && !liveToo) continue;
        const QString text = toQt(formatValue(live ? valueOf(world, *live) : valueOf(draft, ref)));
        display.show(text.toDouble(), text);
    }
    for (const auto& [button, command] : buttons_) {
        const QString cause = command.action == Action::Set ? QString() : whyRefused(world, command);
        button->setEnabled(cause.isEmpty());
        button->setToolTip(plainToolTip(cause.isEmpty() ? Wording(draft, {}).command(command) : cause));
    }
    const bool waiting = std::ranges::any_of(controls_, [&](const PageControl& control) {
        if (control.command.action != Action::Set) return false;
        const ParameterRef ref = findParameter(draft, control.command.key);
        const auto there = counterpart(draft, ref, world);
        return !liveIn(world, draft, ref) && (!there || valueOf(world, *there) != valueOf(draft, ref));
    });
    restart_->setText(waiting ? tr("This change needs a restart.") : QString());
}

}  // namespace shoal::ui
