#pragma once

#include <optional>

#include "core/measures/track_measures.h"
#include "core/scenario/scenario_file.h"

namespace shoal {

/// The species that stands for the tracked animals: that of their name, or else the most numerous.
SpeciesIndex speciesLike(const Scenario& scenario, const Tracks& real);

/// Films a run as `real` was filmed: at its rate, and from above if it has no depth. The camera starts once
/// the run has settled. The species is by default speciesLike().
Tracks filmRun(const Scenario& scenario, const Tracks& real, double seconds, const Progress& progress = {},
               std::optional<SpeciesIndex> filmed = {});

/// How the scenario's head count and walls differ from the recording's.
std::vector<std::string> mismatches(const Scenario& scenario, SpeciesIndex species, const Tracks& real,
                                    std::uint32_t headCount);

/// The setting that starts a species with this many animals.
Setting headCountSetting(const Scenario& scenario, SpeciesIndex species, std::uint32_t headCount);

/// The settings that give the built-in tank the recording's walls.
std::vector<Setting> tankSettings(const Tracks& real);

}  // namespace shoal
