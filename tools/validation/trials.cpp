#include "tools/validation/trials.h"

#include <fmt/ranges.h>

#include "core/base/run_pool.h"

namespace shoal::validation {
namespace {

/// The tests run the quick checks after every change, so tuning has seen their seeds.
constexpr std::uint64_t kQuickSeed = 101;
constexpr std::uint64_t kFullSeed = 401;

int jobsAtOnce = 0;
std::uint64_t seedOfCheck = kQuickSeed;

std::string asMeasured(double value, const Unit& unit) {
    const double places = std::pow(10.0, unit.decimals);
    // Adding 0 turns a rounded -0 into 0.
    const double rounded = std::round(value * unit.scale * places) / places + 0.0;
    return fmt::format("{:.{}f}{}", rounded, unit.decimals, unit.suffix);
}

std::string asLimit(double value, const Unit& unit) {
    return fmt::format("{:.4g}{}", value * unit.scale, unit.suffix);
}

}  // namespace

Report Check::run(Effort effort) const {
    seedOfCheck = byEffort(effort, kQuickSeed, kFullSeed);
    return measure(effort);
}

std::uint64_t firstSeed() {
    return seedOfCheck;
}

std::string seedRange(int seeds) {
    const std::uint64_t first = firstSeed();
    if (seeds == 1) return fmt::format("seed {}", first);
    return fmt::format("seeds {} to {}", first, first + seeds - 1);
}

Scenario builtIn(const std::string& name, const std::vector<Setting>& settings) {
    return loadScenario(name, settings).scenario;
}

Simulation startRun(Scenario scenario, std::uint64_t seed, double sampleSeconds) {
    scenario.seed = seed;
    return Simulation(scenario,
                      {.sampling = {.enabled = sampleSeconds > 0, .seconds = sampleSeconds}, .threads = 1});
}

void runFor(Simulation& simulation, double seconds) {
    for (Tick left = simulation.scenario()->nearestTick(seconds); left > 0; --left) simulation.step();
}

SchoolSample largestSchool(Simulation& simulation, SpeciesIndex species) {
    const std::vector<SchoolSample>& schools = simulation.records().schools;
    SchoolSample largest;
    for (auto school = schools.rbegin(); school != schools.rend() && school->tick == simulation.tick();
         ++school) {
        if (school->species == species && school->size > largest.size) largest = *school;
    }
    return largest;
}

Vec3 centroid(const SpeciesSnapshot& species) {
    glm::dvec3 sum(0);
    for (std::size_t row = 0; row < species.size(); ++row) sum += glm::dvec3(species.position[row]);
    return sum / static_cast<double>(species.size());
}

void setJobs(int jobs) {
    jobsAtOnce = jobs;
}

void onAllCores(int count, const std::function<void(int)>& body) {
    RunPool(jobsAtOnce).forEach(static_cast<std::size_t>(count), [&](std::size_t index, const Progress&) {
        body(static_cast<int>(index));
    });
}

Finding above(std::string quantity, double measured, double limit, Unit unit) {
    return {std::move(quantity), "above " + asLimit(limit, unit), asMeasured(measured, unit),
            measured > limit};
}

Finding below(std::string quantity, double measured, double limit, Unit unit) {
    return {std::move(quantity), "below " + asLimit(limit, unit), asMeasured(measured, unit),
            measured < limit};
}

Finding within(std::string quantity, double measured, double expected, double tolerance, Unit unit) {
    return {std::move(quantity), asMeasured(expected, unit) + " ± " + asMeasured(tolerance, unit),
            asMeasured(measured, unit), std::abs(measured - expected) <= tolerance};
}

Finding inSeeds(std::string quantity, std::ptrdiff_t held, int needed, int seeds) {
    return {std::move(quantity), needed == seeds ? "every seed" : fmt::format("at least {} seeds", needed),
            fmt::format("{} of {}", held, seeds), held >= needed};
}

std::string dataBlock(std::string_view name, const Rows& rows) {
    std::string block = fmt::format("${} << END\n", name);
    for (const std::vector<double>& row : rows) block += fmt::format("{:.6g}\n", fmt::join(row, " "));
    return block + "END\n";
}

}  // namespace shoal::validation
