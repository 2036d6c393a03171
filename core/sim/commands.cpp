#include "core/sim/commands.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/scenario/edit.h"
#include "core/scenario/validation/rules.h"
#include "core/world/selection.h"
#include "core/world/spawning.h"

namespace shoal {
namespace {

void requireRoom(const World& world, const Command& command) {
    if (const auto cause = tooManyToAdd(world.headCount(), command.count.value_or(1))) {
        throw InputError(fmt::format("at {:.10g} s, {}", world.scenario->seconds(world.tick), *cause));
    }
}

void addCreatures(World& world, const Command& command) {
    Population& population = world.populations[world.scenario->findSpecies(command.species).value()];
    const std::size_t first = population.size();
    spawnAtRandom(world, population, command.count.value_or(1), ballOf(command));
    // Births without a parent, so that births less deaths is always the change in count.
    for (std::size_t row = first; row < population.size(); ++row) {
        world.records.events.push_back({.tick = world.tick,
                                        .kind = EventKind::Birth,
                                        .id = population.id[row],
                                        .species = population.index});
    }
}

void removeCreatures(World& world, const Command& command) {
    auto named = creaturesNamedBy(world, command);
    keepChosen(world, command, named);
    for (const auto& [population, row] : named) world.kill(*population, row, DeathCause::Removed);
}

}  // namespace

void applyCommand(World& world, const Command& command, const std::string& words) {
    if (command.action == Action::Add) requireRoom(world, command);
    if (!words.empty()) {
        world.records.events.push_back(
            {.tick = world.tick,
             .kind = EventKind::Intervention,
             .id = command.id,
             .species = world.scenario->findSpecies(command.species).value_or(kNoSpecies),
             .detail = words});
    }
    if (command.action == Action::Set) world.edit(command.key, valueToSet(*world.scenario, command));
    if (command.action == Action::Add) addCreatures(world, command);
    if (command.action == Action::Remove) removeCreatures(world, command);
    for (const Mechanism& mechanism : world.mechanisms) {
        for (const auto& [action, apply] : mechanism.commands) {
            if (action == command.action) apply(world, command);
        }
    }
    ++world.commandsApplied;
}

}  // namespace shoal
