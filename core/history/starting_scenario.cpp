#include "core/history/starting_scenario.h"

#include <fmt/format.h>

#include <cmath>

#include "core/history/saved_run.h"
#include "core/scenario/text.h"
#include "core/world/world.h"

namespace shoal {

ScenarioFile loadStartingScenario(const std::filesystem::path& nameOrPath, std::span<const Setting> settings,
                                  ReadFor use) {
    if (!isSavedRunPath(nameOrPath)) return loadScenario(nameOrPath, settings, use);
    const History history = loadRun(nameOrPath);
    const Scenario scenario = scenarioWithJournal(history.scenario, history.branches.at(history.branch));
    return parseScenario(toToml(scenario), pathToUtf8(nameOrPath), scenario.directory, settings, use);
}

void checkDuration(const Scenario& scenario, double seconds, const std::string& key, Tick from) {
    if (scenario.nearestTick(seconds) <= World::kLastTick - from) return;
    throw InputError(
        {{.key = key,
          .message = fmt::format(
              "{} s is past the limit of {} steps in a run; at {} steps a second, use at most {} s", seconds,
              World::kLastTick, scenario.world.steps_per_second,
              std::floor(scenario.seconds(World::kLastTick - from)))}});
}

}  // namespace shoal
