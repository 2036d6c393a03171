#pragma once

// The parts of validation that scenarios, commands and edits share.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/scenario/scenario.h"

namespace shoal {

/// A copy without placements and schedule, which may be long.
Scenario parametersOnly(const Scenario& scenario);

/// Faults in the rules that span several parameters.
void checkCombinations(const Scenario& scenario, std::vector<Diagnostic>& faults);

/// Why a point is not in the water or within `altitude` above it; nothing when it is.
std::optional<std::string> outsideWorld(const WorldParams& world, const Triple& point, double altitude = 0);

/// Why a species cannot have this name; nothing when it can.
std::optional<std::string> badSpeciesName(std::string_view name);

/// The same for a zone or a schedule entry, whose names are parts of keys.
std::optional<std::string> badEntryName(std::string_view name);

/// Faults of a command, with keys as in a [[schedule]] entry. A valid Set is applied to `scenario`.
std::vector<Diagnostic> checkAndApply(Scenario& scenario, const Command& command);

/// The same for a valid command, with the reasons why it would make a run's result wrong.
std::vector<Diagnostic> refuseOrApply(Scenario& scenario, const Command& command);

/// Checks a repeat of an entry in the way of those two.
using RepeatCheck = std::vector<Diagnostic> (*)(Scenario&, const ScheduledCommand&, std::int64_t repeat);

/// Has each command of the schedule checked in the scenario as the earlier ones left it.
void checkSchedule(const Scenario& scenario, RepeatCheck check, std::vector<Diagnostic>& faults);

inline constexpr std::size_t kMaxLivingCreatures = 20'000'000;

/// Why a run with `living` creatures cannot take `added` more, if it cannot.
std::optional<std::string> tooManyToAdd(std::size_t living, std::size_t added);

}  // namespace shoal
