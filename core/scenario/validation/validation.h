#pragma once

#include <cstddef>
#include <vector>

#include "core/base/error.h"
#include "core/scenario/scenario.h"

namespace shoal {

inline constexpr std::size_t kMaxSpecies = 64;
inline constexpr std::size_t kMaxCreatures = 5'000'000;

inline constexpr std::size_t kMaxSpeciesNameBytes = 200;
inline constexpr double kMaxAltitude = 100;  ///< m above the surface at which a creature may be placed
inline constexpr double kMaxSeconds = 1e9;   ///< of simulated time

/// Everything that makes the scenario invalid, each with its key. No release may add to what these refuse,
/// since a saved run holds a valid scenario.
std::vector<Diagnostic> findErrors(const Scenario& scenario);

/// What would make the result of a valid scenario wrong, for any creature and at any time of its schedule.
/// It may be edited and saved, but no run of it may start.
std::vector<Diagnostic> findRefusals(const Scenario& scenario);

/// What keeps a run from starting: the errors, or else the refusals.
std::vector<Diagnostic> findObstacles(const Scenario& scenario);

/// Throws InputError with all of findObstacles().
void validate(const Scenario& scenario);

/// What is legal but doomed or without effect, in a valid scenario.
std::vector<Diagnostic> findWarnings(const Scenario& scenario);

}  // namespace shoal
