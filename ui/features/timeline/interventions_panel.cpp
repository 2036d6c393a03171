#include "ui/features/timeline/interventions_panel.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <QTreeWidget>

#include "ui/document/creature_report.h"
#include "ui/document/document.h"
#include "ui/document/page_edits.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

template <class Box, class Number>
Box* interventionNumber(Number least, Number most, Number value, const QString& unit = {}) {
    auto* box = new Box;
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(unit);
    return box;
}

}  // namespace

InterventionsPanel::InterventionsPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      action_(named(new QComboBox, "interventionAction", tr("Intervention"),
                    tr("What to do to the running world"))),
      species_(named(new QComboBox, "interventionSpecies", tr("Species"), tr("Whom to add or remove"))),
      count_(named(interventionNumber<QSpinBox>(1, 100'000, 10), "interventionCount", tr("How many"),
                   tr("How many to add"))),
      share_(named(interventionNumber<QSpinBox>(1, 100, 100, " %"), "interventionShare", tr("Share"),
                   tr("The share to take away"))),
      amount_(named(interventionNumber<QDoubleSpinBox>(0.1, 1e6, 50.0), "interventionAmount", tr("Plankton"),
                    tr("How much plankton to drop"))),
      radius_(named(interventionNumber<QDoubleSpinBox>(0.1, kWidestWorld, 4.0, " m"), "interventionRadius",
                    tr("Radius"), tr("How far it reaches from a spot"))),
      atSpot_(new QPushButton(icon("target"), tr("At a Spot…"))),
      everywhere_(new QPushButton(tr("Everywhere"))),
      note_(wrappedLabel({}, "hint")),
      animal_(wrappedLabel({}, "heading")),
      oxygen_(named(interventionNumber<QSpinBox>(0, 100, 35, " %"), "interventionOxygen", tr("Oxygen"),
                    tr("The oxygen to give the selected animal"))),
      setOxygen_(new QPushButton(tr("Set Oxygen"))),
      removeAnimal_(new QPushButton(tr("Remove"))),
      journal_(named(new QTreeWidget, "journal", tr("Changes made on this branch"))) {
    journal_->setHeaderLabels({tr("Time"), tr("Changes on this branch")});
    journal_->setRootIsDecorated(false);
    journal_->setUniformRowHeights(true);
    journal_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    letShrink(*journal_, 4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 8, 2);
    layout->addWidget(buildWorldCard());
    layout->addWidget(buildAnimalCard());
    layout->addWidget(journal_, 1);

    connect(journal_, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { document_.seek(item->data(0, Qt::UserRole).toLongLong()); });
    connect(&document, &Document::runStarted, this, [this] {
        const QString chosen = species_->currentText();
        species_->clear();
        for (const Species& species : document_.scenario().species) species_->addItem(toQt(species.name));
        species_->setCurrentText(chosen);
        cancelPicking();
    });
    connect(&document, &Document::branchesChanged, journal_, &QTreeWidget::clear);
    connect(&document, &Document::branchesChanged, this, &InterventionsPanel::showJournal);
    connect(&document, &Document::snapshotChanged, this, &InterventionsPanel::showWorld);
    connect(&document, &Document::recordsChanged, this, &InterventionsPanel::showJournal);
    showFields();
}

QWidget* InterventionsPanel::buildWorldCard() {
    for (const auto& [text, action] : {std::pair{tr("Add creatures"), Action::Add},
                                       {tr("Remove creatures"), Action::Remove},
                                       {tr("Drop food"), Action::DropFood},
                                       {tr("Plant kelp"), Action::PlantKelp},
                                       {tr("Clear kelp"), Action::ClearKelp}}) {
        action_->addItem(text, static_cast<int>(action));
    }
    species_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    amount_->setDecimals(1);
    radius_->setDecimals(1);
    atSpot_->setToolTip(tr("Do this where you next click in the view"));
    everywhere_->setToolTip(tr("Do this all over the sea"));
    atSpot_->setObjectName("interveneAtSpot");
    atSpot_->setCheckable(true);
    everywhere_->setObjectName("interveneEverywhere");
    connect(action_, &QComboBox::currentIndexChanged, this, &InterventionsPanel::showFields);
    connect(atSpot_, &QPushButton::toggled, this, [this](bool picking) {
        showWorld();
        Q_EMIT pickingSpot(picking);
    });
    connect(everywhere_, &QPushButton::clicked, this, [this] {
        cancelPicking();
        send(command());
    });

    auto* card = new QFrame;
    card->setProperty("role", "card");
    form_ = new QFormLayout(card);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (QWidget* field :
         std::initializer_list<QWidget*>{action_, species_, count_, share_, amount_, radius_}) {
        form_->addRow(field->accessibleName(), field);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(atSpot_);
    buttons->addWidget(everywhere_);
    QAction* pin = makeAction(this, "pinIntervention", tr("Pin"), "pin");
    pin->setToolTip(tr("Put a button on the front page that does this everywhere"));
    connect(pin, &QAction::triggered, this, [this] {
        if (attempt(this, tr("The front page was not changed."),
                    [&] { pinButton(document_.draft(), command()); }))
            Q_EMIT pinned();
    });
    buttons->addWidget(actionButton(pin, Qt::ToolButtonTextBesideIcon));
    form_->addRow(buttons);
    form_->addRow(note_);
    return card;
}

QWidget* InterventionsPanel::buildAnimalCard() {
    setOxygen_->setToolTip(tr("Give the selected animal this much oxygen"));
    removeAnimal_->setToolTip(tr("Take the selected animal out of the sea"));
    setOxygen_->setObjectName("setOxygen");
    removeAnimal_->setObjectName("removeAnimal");
    connect(setOxygen_, &QPushButton::clicked, this, [this] {
        send({.action = Action::SetOxygen, .id = document_.selection(), .amount = oxygen_->value() / 100.0});
    });
    connect(removeAnimal_, &QPushButton::clicked, this,
            [this] { send({.action = Action::Remove, .id = document_.selection()}); });
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* layout = new QGridLayout(card);
    layout->addWidget(animal_, 0, 0, 1, 3);
    layout->addWidget(oxygen_, 1, 0);
    layout->addWidget(setOxygen_, 1, 1);
    layout->addWidget(removeAnimal_, 1, 2);
    return card;
}

Action InterventionsPanel::action() const {
    return static_cast<Action>(action_->currentData().toInt());
}

Command InterventionsPanel::command() const {
    Command command{.action = action()};
    if (form_->isRowVisible(species_)) command.species = species_->currentText().toStdString();
    if (form_->isRowVisible(count_)) command.count = count_->value();
    if (form_->isRowVisible(share_)) command.fraction = share_->value() / 100.0;
    if (form_->isRowVisible(amount_)) command.amount = amount_->value();
    return command;
}

void InterventionsPanel::applyAt(Vec3 spot) {
    cancelPicking();
    Command placed = command();
    // Whole centimeters read well in the journal, and cutting toward 0 keeps the spot in the water.
    const auto tidy = [](float meters) { return std::trunc(meters * 100.0) / 100; };
    placed.position = {tidy(spot.x), tidy(spot.y), tidy(spot.z)};
    placed.radius = radius_->value();
    send(placed);
}

void InterventionsPanel::cancelPicking() {
    atSpot_->setChecked(false);
}

void InterventionsPanel::send(const Command& command) {
    attempt(this, tr("Nothing was changed."), [&] { document_.intervene(command); });
}

void InterventionsPanel::showEvent(QShowEvent* /*event*/) {
    showWorld();
}

void InterventionsPanel::showFields() {
    const Action chosen = action();
    form_->setRowVisible(species_, chosen == Action::Add || chosen == Action::Remove);
    form_->setRowVisible(count_, chosen == Action::Add || chosen == Action::PlantKelp);
    form_->setRowVisible(share_, chosen == Action::Remove || chosen == Action::ClearKelp);
    form_->setRowVisible(amount_, chosen == Action::DropFood);
    cancelPicking();
    showWorld();
}

void InterventionsPanel::showWorld() {
    if (!document_.hasRun() || !isVisible()) return;
    const Scenario& scenario = document_.scenario();
    const bool noKelp =
        (action() == Action::PlantKelp || action() == Action::ClearKelp) && !active(scenario.kelp);
    const bool noFood = action() == Action::DropFood && !active(scenario.plankton);
    atSpot_->setEnabled(!noKelp && !noFood);
    everywhere_->setEnabled(!noKelp && !noFood);
    if (noKelp || noFood) {
        note_->setText(noKelp ? tr("This scenario has no kelp.") : tr("This scenario has no plankton."));
    } else if (atSpot_->isChecked()) {
        note_->setText(tr("Click in the view. Escape cancels."));
    } else {
        note_->setText(document_.state()->inPast() ? tr("This is the past: a change starts a branch.")
                                                   : tr("A change is marked on the charts."));
    }

    const auto& focus = document_.snapshot()->focus;
    animal_->setText(focus ? creatureName(scenario, focus->creature.species, focus->id)
                           : tr("No living animal is selected"));
    const bool breathes = focus && active(scenario.species[focus->creature.species].oxygen);
    oxygen_->setEnabled(breathes);
    setOxygen_->setEnabled(breathes);
    removeAnimal_->setEnabled(focus.has_value());
}

void InterventionsPanel::showJournal() {
    const auto entries = document_.state()->current().journal.items();
    const auto shown = std::min<std::size_t>(entries.size(), journal_->topLevelItemCount());
    for (const JournalEntry& entry : entries.subspan(shown)) {
        const QString text =
            Wording(document_.scenario(), document_.draft().scenario().front.controls).command(entry.command);
        auto* item =
            new QTreeWidgetItem(journal_, {clockText(document_.scenario().seconds(entry.tick)), text});
        item->setData(0, Qt::UserRole, static_cast<qlonglong>(entry.tick));
        item->setToolTip(1, plainToolTip(text));
        journal_->scrollToItem(item);
    }
}

}  // namespace shoal::ui
