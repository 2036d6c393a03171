#include "core/experiments/training/learner.h"

#include <algorithm>

#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/species_edit.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

void listBeside(Names& names, const std::string& original, const std::string& twin) {
    if (std::ranges::any_of(names,
                            [&](const std::string& name) { return lowerCase(name) == lowerCase(original); }))
        names.push_back(twin);
}

/// The schedule, with whatever befalls each of a species befalling its twin too.
std::vector<ScheduledCommand> scheduleWithTwin(const Scenario& scenario, SpeciesIndex original,
                                               SpeciesIndex twin) {
    const std::string& name = scenario.species[original].name;
    const std::string& twinName = scenario.species[twin].name;
    std::vector<ScheduledCommand> schedule;
    for (ScheduledCommand entry : scenario.schedule) {
        Command& command = entry.command;
        if (command.action != Action::Set) {
            schedule.push_back(entry);
            if (command.species != name || command.action == Action::Add || command.count) continue;
            command.species = twinName;
        } else {
            ParameterRef ref = findParameter(scenario, command.key);
            if (ref.parameter->type == ValueType::NameList && ref.table->name != "life" &&
                ref.parameter->entry == nullptr) {
                auto names = std::get<Names>(parseValue(*ref.parameter, command.value));
                listBeside(names, name, twinName);
                command.value = formatValue(names);
            }
            schedule.push_back(entry);
            if (!ref.table->perSpecies || ref.species != original) continue;
            ref.species = twin;
            command.key = keyOf(scenario, ref);
        }
        schedule.push_back(entry);
    }
    return schedule;
}

}  // namespace

SpeciesIndex learnerOf(const Scenario& scenario, const std::string& name) {
    const std::optional<SpeciesIndex> species = speciesNamed(scenario, name);
    if (!species) throw InputError(unknownSpeciesMessage(scenario, name));
    const Species& found = scenario.species[*species];
    if (startingCount(scenario, found) == 0)
        throw InputError(cited(found.name) + " has no creatures at the start to learn from; raise its count");
    return *species;
}

std::size_t startingCount(const Scenario& scenario, const Species& species) {
    return species.count + std::ranges::count(scenario.place, species.name, &Placement::species);
}

double defaultEpisode(const Species& species) {
    const double drain = active(species.oxygen) ? species.oxygen->use(0, species.swim.speed) : 0;
    return drain > 0 ? std::clamp(std::round(2 / drain), 60.0, 600.0) : 60;
}

Policy idlePolicy(const Scenario& scenario, const Species& species) {
    Policy policy;
    for (std::size_t index = 0; index < kObservations.size(); ++index) {
        if (kObservations[index].appliesTo(scenario, species))
            policy.inputs.push_back(static_cast<Observed>(index));
    }
    for (std::size_t index = 0; index < kActions.size(); ++index) {
        if (kActions[index].appliesTo(scenario, species))
            policy.outputs.push_back(static_cast<Chosen>(index));
    }
    policy.layers = {{std::vector<float>(policy.inputs.size() * policy.outputs.size()),
                      std::vector<float>(policy.outputs.size())}};
    return policy;
}

void dropPolicyChanges(Scenario& scenario, SpeciesIndex learner) {
    std::erase_if(scenario.schedule, [&](const ScheduledCommand& entry) {
        return isPolicyKey(entry.command.key) &&
               findParameter(scenario, entry.command.key).species == learner;
    });
}

SpeciesIndex singleOut(Scenario& scenario, SpeciesIndex original) {
    const std::string name = scenario.species[original].name;
    const std::string twinName = unusedSpeciesName(scenario, "learner");
    const SpeciesIndex twin = duplicateSpecies(scenario, original, twinName);
    Species& others = scenario.species[original];
    Species& one = scenario.species[twin];
    const auto placed = std::ranges::find(scenario.place, name, &Placement::species);
    if (placed != scenario.place.end()) placed->species = twinName;
    one.count = placed != scenario.place.end() ? 0 : 1;
    others.count -= one.count;

    for (Species& species : scenario.species) {
        if (species.flock) listBeside(species.flock->with, name, twinName);
        if (species.flee) listBeside(species.flee->from, name, twinName);
        if (species.hunt) listBeside(species.hunt->prey, name, twinName);
    }
    const auto schoolWith = [](Species& species, const std::string& mate) {
        if (species.flock && std::ranges::count(species.flock->with, mate) == 0)
            species.flock->with.push_back(mate);
    };
    schoolWith(others, twinName);
    schoolWith(one, name);
    scenario.schedule = scheduleWithTwin(scenario, original, twin);
    return twin;
}

}  // namespace shoal
