#pragma once

#include <fmt/format.h>

#include <functional>
#include <type_traits>

#include "core/base/math.h"
#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tools/validation/checks.h"

namespace shoal::validation {

/// Of the check under way.
std::uint64_t firstSeed();

template <class T>
T byEffort(Effort effort, T quick, T full) {
    return effort == Effort::Quick ? quick : full;
}

/// "seeds 401 to 420"
std::string seedRange(int seeds);

Scenario builtIn(const std::string& name, const std::vector<Setting>& settings = {});

/// A run on one thread that takes no samples, or one every `sampleSeconds`.
Simulation startRun(Scenario scenario, std::uint64_t seed = firstSeed(), double sampleSeconds = 0);
void runFor(Simulation& simulation, double seconds);

/// From the latest sample; of size 0 when the species has no school.
SchoolSample largestSchool(Simulation& simulation, SpeciesIndex species);
Vec3 centroid(const SpeciesSnapshot& species);

void onAllCores(int count, const std::function<void(int)>& body);

/// The results of trial(seed) for each of the seeds, in order.
template <class Trial>
auto overSeeds(int seeds, const Trial& trial) {
    std::vector<std::invoke_result_t<Trial, std::uint64_t>> results(seeds);
    onAllCores(seeds, [&](int index) { results[index] = trial(firstSeed() + index); });
    return results;
}

/// The mean of nothing is NaN, which fails every criterion.
template <class Items, class Measure = std::identity>
double meanOf(const Items& items, const Measure& measure = {}) {
    double sum = 0;
    for (const auto& item : items) sum += static_cast<double>(std::invoke(measure, item));
    return sum / static_cast<double>(std::size(items));
}

/// How a quantity's values are written.
struct Unit {
    int decimals = 2;
    std::string_view suffix{};
    double scale = 1;
};
inline constexpr Unit kPercent{1, "%", 100};
inline constexpr Unit kCount{0};
inline constexpr Unit kTimes{2, "×"};

Finding above(std::string quantity, double measured, double limit, Unit unit = {});
Finding below(std::string quantity, double measured, double limit, Unit unit = {});
Finding within(std::string quantity, double measured, double expected, double tolerance, Unit unit = {});
Finding inSeeds(std::string quantity, std::ptrdiff_t held, int needed, int seeds);

using Rows = std::vector<std::vector<double>>;

/// A gnuplot data block called $name. An empty row breaks a line.
std::string dataBlock(std::string_view name, const Rows& rows);

}  // namespace shoal::validation
