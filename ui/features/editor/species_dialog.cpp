#include "ui/features/editor/species_dialog.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

#include "core/scenario/species_edit.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

struct SpeciesTemplate {
    Q_DECLARE_TR_FUNCTIONS(SpeciesDialog)

public:
    QString text;
    Species species;
};

/// A dolphin's habits, but it has gills, keeps to itself and stays deep.
Species sharkLike(Species dolphin) {
    Species shark = std::move(dolphin);
    shark.name = "shark";
    shark.count = 3;
    shark.model = "shark";
    shark.body.mass = 90;
    shark.body.area = 0.12;
    shark.swim.speed = 2;
    shark.swim.coast = {0.1, 0.3};
    shark.swim.can_breach = false;
    shark.brain.depth = 9;
    shark.oxygen.reset();
    shark.flock.reset();
    return shark;
}

std::vector<SpeciesTemplate> speciesTemplates(const Scenario& open) {
    const auto builtIn = [](const char* name, const char* species) {
        const Scenario scenario = loadScenario(name).scenario;
        return scenario.species.at(scenario.findSpecies(species).value_or(0));
    };
    std::vector<SpeciesTemplate> all{
        {SpeciesTemplate::tr("Reef fish: schools, eats plankton, breeds"), builtIn("reef", "fish")},
        {SpeciesTemplate::tr("Dolphin: hunts when hungry, breathes air, breeds"), builtIn("reef", "dolphin")},
        {SpeciesTemplate::tr("Manatee: grazes kelp, breeds"), builtIn("reef", "manatee")},
        {SpeciesTemplate::tr("Narwhal: chases, but never kills"), builtIn("narwhals", "narwhal")},
        {SpeciesTemplate::tr("Shark: hunts alone, needs no air, breeds"),
         sharkLike(builtIn("reef", "dolphin"))},
        {SpeciesTemplate::tr("Plain swimmer: only wanders"), {.name = "swimmer", .count = 20}}};
    for (const Species& species : open.species)
        all.push_back({SpeciesTemplate::tr("Like this scenario's %1").arg(toQt(species.name)), species});
    return all;
}

/// A prey that flees as fast as its hunter swims is hardly ever caught.
constexpr double kHuntersLead = 1.1;

double& paceOf(Species& species) {
    return species.swim.gait == Gait::Continuous ? species.swim.max_speed : species.swim.speed;
}

double paceToCatch(Species& prey) {
    return std::ceil(10 * kHuntersLead * paceOf(prey) * (prey.flee ? prey.flee->speed_boost : 1)) / 10;
}

/// Adds the species, fast enough to catch its prey. Returns what the user should know of its hunts.
QStringList addHunter(Scenario& scenario, const Species& pattern, const std::string& name, const Names& prey,
                      const Names& predators) {
    const std::vector<Species> before = scenario.species;
    Species& added = scenario.species[addSpecies(scenario, pattern, name, prey, predators)];
    const double ownPace = paceOf(added);
    QStringList notes;
    for (std::size_t index = 0; index < before.size(); ++index) {
        Species& other = scenario.species[index];
        if (std::ranges::count(prey, other.name) == 0 || !added.hunt || !added.hunt->lethal) continue;
        // The usual panic is a small fish's, so one that had no enemy gets no more than the hunter can match.
        if (other.flee && !before[index].flee && paceToCatch(other) > ownPace)
            other.flee->speed_boost = kHuntersLead;
        paceOf(added) = std::max(paceOf(added), std::min(paceToCatch(other), 100.0));
    }
    if (paceOf(added) > ownPace)
        notes << SpeciesTemplate::tr("To catch its prey, it will swim at %1 m/s in place of %2.")
                     .arg(paceOf(added))
                     .arg(ownPace);
    if (added.hunt && !added.hunt->lethal)
        notes << SpeciesTemplate::tr("It will catch nothing, because this template only chases.");
    for (Species& other : scenario.species) {
        if (std::ranges::count(predators, other.name) == 0 || !other.hunt) continue;
        if (std::ranges::count(prey, other.name) > 0) {
            notes << SpeciesTemplate::tr("It will hardly catch “%1”, because it also flees from that.")
                         .arg(toQt(other.name));
        } else if (!other.hunt->lethal) {
            notes << SpeciesTemplate::tr("“%1” only chases, and will never catch it.").arg(toQt(other.name));
        } else if (kHuntersLead * paceOf(other) < paceToCatch(added) - 0.1) {
            notes << SpeciesTemplate::tr(
                         "“%1” will seldom catch it, because it flees faster than that swims.")
                         .arg(toQt(other.name));
        }
    }
    return notes;
}

}  // namespace

std::optional<std::string> askAndAddSpecies(QWidget* parent, ScenarioDraft& draft) {
    const Scenario& scenario = draft.scenario();
    const std::vector<SpeciesTemplate> templates = speciesTemplates(scenario);
    FormDialog dialog(SpeciesTemplate::tr("Add Species"), parent);
    auto* name = named(new QLineEdit, "speciesName", SpeciesTemplate::tr("Name"));
    auto* start = named(new QComboBox, "speciesTemplate", SpeciesTemplate::tr("Start from"));
    auto* count = named(new QSpinBox, "speciesCount", SpeciesTemplate::tr("How many"));
    auto* prey = named(new QListWidget, "speciesPrey", SpeciesTemplate::tr("It hunts"));
    auto* predators = named(new QListWidget, "speciesPredators", SpeciesTemplate::tr("It is hunted by"));
    for (QWidget* field : std::initializer_list<QWidget*>{name, start, count, prey, predators})
        dialog.addField(field);
    QLabel* note = named(wrappedLabel({}, "hint"), "speciesNote", {});
    note->setMinimumHeight(2 * dialog.fontMetrics().lineSpacing());
    dialog.form().addRow(note);
    count->setRange(0, static_cast<int>(kMaxCreatures));
    for (QListWidget* list : {prey, predators}) list->setMaximumHeight(6 * dialog.fontMetrics().height());

    const auto add = [&](Scenario& next, const std::string& called) {
        Species pattern = templates.at(start->currentIndex()).species;
        pattern.count = count->value();
        return addHunter(next, pattern, called, tickedNames(*prey), tickedNames(*predators));
    };
    const auto explain = [&] {
        Scenario trial = scenario;
        if (trial.species.size() < kMaxSpecies)
            note->setText(add(trial, unusedSpeciesName(trial, "new")).join(' '));
    };
    for (const QListWidget* list : {prey, predators})
        QObject::connect(list, &QListWidget::itemChanged, &dialog, explain);

    QString suggested;
    QObject::connect(start, &QComboBox::currentIndexChanged, &dialog, [&](int index) {
        const Species& pattern = templates.at(index).species;
        count->setValue(std::max(1, pattern.count));
        if (name->text() == suggested) {
            name->setText(suggested = toQt(unusedSpeciesName(scenario, pattern.name)));
            name->selectAll();
        }
        const auto fill = [&](QListWidget& list, const Names& ticked) {
            list.clear();
            for (const Species& other : scenario.species)
                addTickRow(list, toQt(other.name), other.name, std::ranges::count(ticked, other.name) > 0);
        };
        fill(*prey, active(pattern.hunt) ? pattern.hunt.value_or(HuntParams{}).prey : Names{});
        fill(*predators, active(pattern.flee) ? pattern.flee.value_or(FleeParams{}).from : Names{});
        explain();
    });
    for (const SpeciesTemplate& each : templates) start->addItem(each.text);

    const auto chosenName = [name] { return name->text().trimmed().toStdString(); };
    const bool added = dialog.ask(
        [&] { draft.edit(dialog.windowTitle(), [&](Scenario& next) { add(next, chosenName()); }); });
    return added ? std::optional(chosenName()) : std::nullopt;
}

}  // namespace shoal::ui
