#pragma once

#include "core/scenario/scenario_file.h"

namespace shoal {

/// As loadScenario(), but also takes a saved run: its scenario at time 0, with its live edits scheduled.
ScenarioFile loadStartingScenario(const std::filesystem::path& nameOrPath,
                                  std::span<const Setting> settings = {}, ReadFor use = ReadFor::Running);

/// Throws InputError, naming `key`, when `seconds` more from a tick would pass the limit on a run's steps.
void checkDuration(const Scenario& scenario, double seconds, const std::string& key, Tick from = 0);

}  // namespace shoal
