#include "core/scenario/validation/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/mechanisms/all_checks.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/text.h"

namespace shoal {

#define SHOAL_DECLARE_CHECKS(function) Checks function();
SHOAL_ALL_CHECKS(SHOAL_DECLARE_CHECKS)

std::span<const Checks> allChecks() {
#define SHOAL_MAKE_CHECKS(function) function(),
    static const std::array checks {
        SHOAL_ALL_CHECKS(SHOAL_MAKE_CHECKS)
    };
    return checks;
}

void Findings::add(std::string_view key, std::string message) const {
    found.push_back({.key = std::string(key), .message = std::move(message)});
}

void Findings::add(const Species& species, std::string_view key, std::string message) const {
    add(speciesKey(species, key), std::move(message));
}

void Findings::require(bool holds, std::string_view key, std::string message) const {
    if (!holds) add(key, std::move(message));
}

void Findings::requireSpecies(const Species& species, std::string_view key, const Names& names) const {
    for (const std::string& name : names) {
        if (!scenario.findSpecies(name) && found.size() <= kEnoughFaults)
            add(species, key, unknownSpeciesMessage(scenario, name));
    }
}

void Findings::requireOrder(const Pair& pair, std::string_view key) const {
    if (pair[0] > pair[1])
        add(key, fmt::format("{} is above {}; put the smaller number first", pair[0], pair[1]));
}

void Findings::requireRoom(const Species& species, std::string_view key, double radius) const {
    const float side = Space(scenario.world).shortestLap();
    if (static_cast<float>(2 * radius) <= side) return;
    add(species, key,
        fmt::format("a radius of {} m needs a world of at least {} m on every side that wraps, but one "
                    "is {} m; shrink the radius or enlarge world.size",
                    radius, 2 * radius, side));
}

void Findings::requireOnePerStep(const Species& species, std::string_view key, double rate) const {
    if (rate <= scenario.world.steps_per_second) return;
    add(species, key,
        fmt::format(
            "{:.6g} a second is more than one in each step; lower it, or raise world.steps_per_second to {}",
            rate, std::ceil(rate)));
}

void Findings::requireFloor(std::string_view key, std::string_view needed) const {
    if (Space(scenario.world).hasFloor()) return;
    add(key, fmt::format("a periodic world has no {}; turn this off, or set world.boundary to open or walls",
                         needed));
}

void Findings::requireWalls(std::string_view table) const {
    require(!Space(scenario.world).periodic, table,
            "it needs a floor with walls around it; turn this off, or set world.boundary to walls");
}

std::string speciesKey(const Species& species, std::string_view rest) {
    return "species." + tomlKey(species.name) + "." + std::string(rest);
}

bool isScheduled(const Scenario& scenario, Action action, std::string_view species) {
    return std::ranges::any_of(scenario.schedule, [&](const ScheduledCommand& entry) {
        return entry.command.action == action && (species.empty() || entry.command.species == species);
    });
}

bool everLives(const Scenario& scenario, const Species& species) {
    return species.count > 0 || isScheduled(scenario, Action::Add, species.name) ||
           std::ranges::find(scenario.place, species.name, &Placement::species) != scenario.place.end();
}

bool limitsItsSpeed(const Species& species) {
    return species.swim.gait == Gait::Continuous &&
           !(active(species.flock) && species.flock->rule == FlockRule::Couzin);
}

}  // namespace shoal
