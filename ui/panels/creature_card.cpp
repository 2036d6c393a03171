#include "ui/panels/creature_card.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <glm/geometric.hpp>

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/panels/gauge.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

CreatureCard::CreatureCard(Document& document, QAction* follow, QWidget* parent)
    : QFrame(parent),
      document_(document),
      title_(plainLabel({}, "title")),
      note_(wrappedLabel({}, "hint")),
      values_(new QWidget),
      grid_(new QGridLayout(values_)),
      state_(addValue(tr("State"), "creatureState", 0, 0)),
      age_(addValue(tr("Age"), "creatureAge", 0, 2)),
      speed_(addValue(tr("Speed"), "creatureSpeed", 1, 0)),
      depth_(addValue(tr("Depth"), "creatureDepth", 1, 2)),
      target_(addValue(tr("Target"), "creatureTarget", 2, 0)),
      energy_(addGauge(tr("Energy"), "energyGauge", 3)),
      oxygen_(addGauge(tr("Oxygen"), "oxygenGauge", 4)) {
    setProperty("role", "card");
    title_->setObjectName("creatureTitle");
    title_->setMinimumWidth(1);
    note_->setObjectName("creatureNote");
    note_->setAlignment(Qt::AlignTop);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setHorizontalSpacing(10);

    // The note takes the values' place and size, so that the list below never moves under the mouse.
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    policy.setRetainSizeWhenHidden(true);
    values_->setSizePolicy(policy);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(11, 7, 9, 10);
    layout->addWidget(title_, 0, 0);
    layout->addWidget(actionButton(follow, Qt::ToolButtonTextBesideIcon), 0, 1);
    layout->addWidget(values_, 1, 0, 1, 2);
    layout->addWidget(note_, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setVerticalSpacing(6);

    throttle_.setSingleShot(true);
    throttle_.setInterval(100);
    connect(&throttle_, &QTimer::timeout, this, &CreatureCard::refresh);
    connect(&document, &Document::snapshotChanged, this, [this] {
        if (!document_.isPlaying()) {
            refresh();
        } else if (!throttle_.isActive()) {
            throttle_.start();
        }
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        fate_.reset();
        refresh();
    });
}

QLabel* CreatureCard::addValue(const QString& caption, const char* name, int row, int column) {
    QLabel* value = plainLabel();
    value->setObjectName(name);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* label = plainLabel(caption, "hint");
    label->setBuddy(value);
    grid_->addWidget(label, row, column);
    grid_->addWidget(value, row, column + 1, 1, row < 2 ? 1 : 3);
    grid_->setColumnStretch(column + 1, 1);
    return value;
}

Gauge* CreatureCard::addGauge(const QString& caption, const char* name, int row) {
    Gauge* gauge = named(new Gauge, name, caption);
    grid_->addWidget(plainLabel(caption, "hint"), row, 0);
    grid_->addWidget(gauge, row, 1, 1, 3);
    return gauge;
}

void CreatureCard::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void CreatureCard::refresh() {
    if (!isVisible()) return;
    const CreatureId id = document_.selection();
    if (id == kNoCreature || !document_.hasRun()) {
        title_->setText(tr("No selection"));
        note_->setText(
            tr("Click an animal in the view or in the list below, to see what it is doing. "
               "Double-click to follow it."));
        values_->hide();
        note_->show();
        return;
    }
    const Snapshot& snapshot = *document_.snapshot();
    if (fateJumps_ != document_.state()->jumps) fate_.reset();
    if (snapshot.focus && snapshot.focus->id == id) {
        showLiving(snapshot, *snapshot.focus);
    } else if (fate_ || !snapshot.find(id)) {
        showAbsent();
    }  // Otherwise it lives, and the worker has yet to describe it.
}

void CreatureCard::showLiving(const Snapshot& snapshot, const FocusSnapshot& focus) {
    const Scenario& scenario = *snapshot.scenario;
    const auto [species, row] = focus.creature;
    const SpeciesSnapshot& creatures = snapshot.species[species];
    fate_.reset();
    title_->setText(creatureName(scenario, species, focus.id));
    state_->setText(creatures.throttle[row] > 1 ? tr("%1, dash").arg(stateText(creatures.state[row]))
                                                : stateText(creatures.state[row]));
    age_->setText(tr("%1 s").arg(focus.age, 0, 'f', 0));
    speed_->setText(tr("%1 m/s").arg(glm::length(creatures.velocity[row]), 0, 'f', 2));
    const double depth = -creatures.position.y[row];
    depth_->setText(depth < 0 ? tr("in the air") : tr("%1 m").arg(depth, 0, 'f', 1));

    QString target = tr("none");
    for (const auto& [hunter, prey, start] : snapshot.hunts) {
        if (hunter.species != species || hunter.row != row) continue;
        const SpeciesSnapshot& hunted = snapshot.species[prey.species];
        const double distance = glm::distance(creatures.position[row], hunted.position[prey.row]);
        target = tr("%1, %2 m away")
                     .arg(creatureName(scenario, prey.species, hunted.id[prey.row]),
                          QString::number(distance, 'f', 1));
    }
    target_->setText(target);

    const auto showLevel = [this, row = row](Gauge* gauge, int line, const std::vector<float>& levels,
                                             std::optional<double> alarm) {
        gauge->setVisible(!levels.empty());
        grid_->itemAtPosition(line, 0)->widget()->setVisible(!levels.empty());
        grid_->setRowMinimumHeight(line, gauge->sizeHint().height());
        if (!levels.empty()) gauge->setLevel(levels[row], alarm);
    };
    const auto& lungs = scenario.species[species].oxygen;
    showLevel(energy_, 3, creatures.energy, std::nullopt);
    showLevel(oxygen_, 4, creatures.oxygen, lungs ? std::optional(lungs->urgent) : std::nullopt);
    note_->hide();
    values_->show();
}

void CreatureCard::showAbsent() {
    const CreatureId id = document_.selection();
    if (!fate_) fate_ = CreatureFate::of(id, document_.scenario(), document_.records(), document_.tick());
    fateJumps_ = document_.state()->jumps;
    title_->setText(fate_->species ? creatureName(document_.scenario(), *fate_->species, id)
                                   : tr("Creature %1").arg(id));
    note_->setText(fate_->text);
    // One that is not born yet may live and die between two looks.
    if (!fate_->died) fate_.reset();
    values_->hide();
    note_->show();
}

}  // namespace shoal::ui
