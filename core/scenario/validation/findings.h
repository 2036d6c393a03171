#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/scenario/scenario.h"

namespace shoal {

/// A long generated file with one mistake in every entry is refused as quickly as a short one.
inline constexpr std::size_t kEnoughFaults = 200;

/// Collects errors or warnings about one scenario.
struct Findings {
    const Scenario& scenario;
    std::vector<Diagnostic>& found;

    void add(std::string_view key, std::string message) const;
    /// The key is within the species' table, such as "swim.speed".
    void add(const Species& species, std::string_view key, std::string message) const;
    void require(bool holds, std::string_view key, std::string message) const;

    /// Each name must be a species'.
    void requireSpecies(const Species& species, std::string_view key, const Names& names) const;
    void requireOrder(const Pair& pair, std::string_view key) const;
    /// A world that wraps must hold a search of this radius.
    void requireRoom(const Species& species, std::string_view key, double radius) const;
    /// For a rate of something that a creature can do only once in a step.
    void requireOnePerStep(const Species& species, std::string_view key, double rate) const;
    /// For a key that is switched on, and needs a floor or a surface.
    void requireFloor(std::string_view key, std::string_view needed) const;
    /// For a table that is switched on, and does not go on across a seam.
    void requireWalls(std::string_view table) const;
};

/// What a mechanism checks, all of it optional. core/mechanisms/NAME/checks.cpp returns one from checkNAME().
struct Checks {
    void (*errors)(const Findings&) = nullptr;  ///< in the rules that span several parameters
    /// What would make a run's result wrong. Such a scenario opens, and a saved run of it goes on.
    void (*refusals)(const Findings&) = nullptr;
    void (*warnings)(const Findings&) = nullptr;  ///< of a doomed ecology, or a key without effect
    /// Gets every command, and checks those that are its own. The keys are a [[schedule]] entry's.
    void (*command)(const Findings&, const Command&) = nullptr;
    bool (*bringsDeaths)(const Species&) = nullptr;
};

std::span<const Checks> allChecks();

std::string speciesKey(const Species& species, std::string_view rest);
bool isScheduled(const Scenario& scenario, Action action, std::string_view species = {});
bool everLives(const Scenario& scenario, const Species& species);
/// Whether min_speed and max_speed apply.
bool limitsItsSpeed(const Species& species);

}  // namespace shoal
