// The dolphins of `bay` against tagged wild ones.

#include <map>

#include "core/measures/distribution.h"
#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// Shares and seconds, of 4,957 intervals of five bottlenose dolphins. docs/validation.md has the source.
constexpr std::array<Pair, 13> kTaggedPercentiles{{{0.01, 2.5},
                                                   {0.05, 7.7},
                                                   {0.1, 10.0},
                                                   {0.2, 13.4},
                                                   {0.3, 16.6},
                                                   {0.4, 20.3},
                                                   {0.5, 24.5},
                                                   {0.6, 29.7},
                                                   {0.7, 36.0},
                                                   {0.8, 45.6},
                                                   {0.9, 59.2},
                                                   {0.95, 71.5},
                                                   {0.99, 93.7}}};
constexpr SpeciesIndex kBayDolphin = 1;
constexpr double kSettlingSeconds = 120;
constexpr double kLongInterval = 60;

Simulation startBay(Scenario scenario, std::uint64_t seed, double sampleSeconds) {
    scenario.seed = seed;
    Simulation simulation(scenario, {.sampling = {.seconds = sampleSeconds,
                                                  .schools = false,
                                                  .tracks = true,
                                                  .trackSpecies = kBayDolphin},
                                     .threads = 1});
    runFor(simulation, kSettlingSeconds);
    simulation.records().clear();
    return simulation;
}

struct PodBreaths {
    std::vector<BreathRecord> breaths;  ///< animal by animal, each in order
    double used = 0;                    ///< liters, by the formula from their tracks

    std::vector<float> intervals() const {
        std::vector<float> all;
        for (const BreathRecord& breath : breaths) all.push_back(breath.interval);
        return all;
    }
};

PodBreaths watchPods(const Scenario& bay, int seeds, double seconds) {
    const Species& dolphin = bay.species[kBayDolphin];
    const OxygenParams oxygen = dolphin.oxygen.value_or(OxygenParams{});
    PodBreaths all;
    for (const PodBreaths& pod : overSeeds(seeds, [&](std::uint64_t seed) {
             Simulation simulation = startBay(bay, seed, 1);
             runFor(simulation, seconds);
             PodBreaths seen;
             for (BreathRecord breath : simulation.records().breaths) {
                 breath.id += seed << 32;
                 if (breath.species == kBayDolphin && !std::isnan(breath.interval))
                     seen.breaths.push_back(breath);
             }
             for (const TrackSample& at : simulation.records().tracks) {
                 seen.used +=
                     (oxygen.resting_use + oxygen.swimming_use * glm::dot(at.velocity, at.velocity)) *
                     dolphin.body.mass / 60'000;
             }
             return seen;
         })) {
        all.breaths.insert(all.breaths.end(), pod.breaths.begin(), pod.breaths.end());
        all.used += pod.used;
    }
    std::ranges::stable_sort(all.breaths, {}, &BreathRecord::id);
    return all;
}

/// The geometric mean of the intervals next to a long one, over that of all. `side` is -1 or 1.
double besideLongIntervals(const std::vector<BreathRecord>& breaths, int side) {
    std::vector<BreathRecord> beside;
    for (std::ptrdiff_t index = 1; index + 1 < std::ssize(breaths); ++index) {
        if (breaths[index].interval > kLongInterval && breaths[index + side].id == breaths[index].id)
            beside.push_back(breaths[index + side]);
    }
    const auto logarithm = [](const BreathRecord& breath) { return std::log(breath.interval); };
    return std::exp(meanOf(beside, logarithm) - meanOf(breaths, logarithm));
}

constexpr int kHoldSeconds = 180, kRecoverySeconds = 72, kFollowedSeconds = 360;

struct Holds {
    double usualDeficit = 0;
    Rows deficits;  ///< of each animal, every second from the start of its hold; as shares of the store
};

/// Each of five dolphins at a steady 1.5 m/s holds its breath once, from just after a breath.
Holds holdBreaths(std::uint64_t seed) {
    Scenario bay = builtIn("bay", {{"species.dolphin.count", "5"},
                                   {"species.dolphin.swim.speed", "1.5"},
                                   {"species.dolphin.swim.coast", "[0, 0]"},
                                   {"species.fish.count", "0"},
                                   {"species.manatee.count", "0"}});
    bay.schedule.clear();
    Simulation simulation = startBay(bay, seed, 0);
    RecordBatch& records = simulation.records();
    runFor(simulation, 300);
    Holds holds{1 - meanOf(records.tracks, &TrackSample::oxygen), {}};
    records.clear();
    std::map<CreatureId, Tick> starts;
    std::size_t seen = 0;
    for (Tick left = bay.nearestTick(300 + kFollowedSeconds); left > 0; --left) {
        simulation.step();
        for (; seen < records.breaths.size(); ++seen) {
            const CreatureId id = records.breaths[seen].id;
            if (starts.try_emplace(id, simulation.tick()).second)
                simulation.apply({.action = Action::HoldBreath, .id = id, .duration = kHoldSeconds});
        }
    }
    for (const auto& [id, start] : starts) {
        std::vector<double>& deficit = holds.deficits.emplace_back();
        for (const TrackSample& at : records.tracks) {
            if (at.id == id && at.tick >= start && (at.tick - start) % bay.world.steps_per_second == 0)
                deficit.push_back(1 - at.oxygen);
        }
    }
    return holds;
}

/// Returns the second panel's data.
std::string addRecovery(std::vector<Finding>& findings, double liters) {
    const std::vector<Holds> runs = overSeeds(10, holdBreaths);
    const double usual = meanOf(runs, &Holds::usualDeficit);
    Rows holds;
    for (const Holds& run : runs) holds.insert(holds.end(), run.deficits.begin(), run.deficits.end());
    const auto excessAt = [&](int second) {
        return meanOf(holds, [&](const auto& deficit) { return deficit.at(second); }) - usual;
    };
    const auto secondsToRepay = [&](const std::vector<double>& deficit) {
        const auto end = deficit.begin() + kHoldSeconds;
        const double goal = usual + 0.2 * (*end - usual);
        return std::find_if(end, deficit.end(), [&](double now) { return now <= goal; }) - end;
    };
    findings.push_back(
        above(fmt::format("{} holds of 180 s: the extra deficit that is repaid 72 s later", holds.size()),
              1 - excessAt(kHoldSeconds + kRecoverySeconds) / excessAt(kHoldSeconds), 0.8, kPercent));
    findings.push_back(below("the same: mean time until 80% is first repaid", meanOf(holds, secondsToRepay),
                             kRecoverySeconds, {0, " s"}));
    Rows curve;
    for (int second = 0; second <= kFollowedSeconds; ++second) {
        curve.push_back({1.0 * second, liters * (excessAt(second) + usual), liters * holds.front().at(second),
                         liters * usual});
    }
    return dataBlock("hold", curve);
}

Finding fromTo(std::string quantity, double measured, double low, double high, Unit unit) {
    Finding finding = within(std::move(quantity), measured, (low + high) / 2, (high - low) / 2, unit);
    finding.expected = fmt::format("{:g} to {:g}{}", low * unit.scale, high * unit.scale, unit.suffix);
    return finding;
}

}  // namespace

Report checkBreathing(Effort effort) {
    const int seeds = byEffort(effort, 1, 10);
    const double seconds = 1800;
    Scenario bay = builtIn("bay");
    if (effort == Effort::Quick) {
        // The fish take most of the time, so one large pod among few of them stands in for many runs.
        bay.species[kBayDolphin].count = 60;
        bay.species.front().count = 30;
        bay.schedule.clear();
    }
    const PodBreaths pods = watchPods(bay, seeds, seconds);
    const Distribution intervals(pods.intervals());
    const auto shareUnder = [&](double limit) {
        return static_cast<double>(intervals.count(0, limit)) / static_cast<double>(intervals.size());
    };
    double gap = 0;
    Rows tagged;
    for (const auto& [share, limit] : kTaggedPercentiles) {
        gap = std::max(gap, std::abs(shareUnder(limit) - share));
        tagged.push_back({limit, share});
    }
    Rows simulated;
    for (int limit = 0; limit <= 120; ++limit) simulated.push_back({1.0 * limit, shareUnder(limit)});
    const double uptake = meanOf(pods.breaths, &BreathRecord::uptake);
    constexpr Unit kSeconds{1, " s"};
    std::vector<Finding> findings{
        below("largest gap from the tagged dolphins' 13 percentiles", gap, 0.08, {3}),
        fromTo("median interval (tagged: 24.5 s)", intervals.quantile(0.5), 21, 28, kSeconds),
        fromTo("mean interval (30.2 s)", intervals.mean(), 27, 35, kSeconds),
        fromTo("intervals over 60 s (9.5%)", 1 - shareUnder(kLongInterval), 0.06, 0.16, kPercent),
        fromTo("99th percentile (93.7 s)", intervals.quantile(0.99), 80, 135, kSeconds),
        below("the interval before one of over 60 s, against the geometric mean (0.87)",
              besideLongIntervals(pods.breaths, -1), 0.97),
        below("the interval after it (0.84)", besideLongIntervals(pods.breaths, 1), 0.97),
        below("breaths forced by the alarm", meanOf(pods.breaths, &BreathRecord::forced), 0.03, kPercent),
        fromTo("mean uptake of a breath", uptake, 0.5, 1.1, {2, " L"}),
        within("uptake over use, with use computed from the tracks",
               uptake * static_cast<double>(pods.breaths.size()) / pods.used, 1, 0.01, {3})};
    const Species& dolphin = bay.species[kBayDolphin];
    const std::string hold =
        addRecovery(findings, dolphin.oxygen.value_or(OxygenParams{}).store * dolphin.body.mass / 1000);

    const auto meanAt = [&](int stepsPerSecond) {
        bay.world.steps_per_second = stepsPerSecond;
        return meanOf(watchPods(bay, seeds, seconds).breaths, &BreathRecord::interval);
    };
    const std::array means{meanAt(10), intervals.mean(), meanAt(60)};
    findings.push_back(below("spread of the mean interval at 10, 20 and 60 steps a second",
                             std::ranges::max(means) / std::ranges::min(means) - 1, 0.05, kPercent));
    findings.back().measured += fmt::format(" ({:.1f}, {:.1f} and {:.1f} s)", means[0], means[1], means[2]);
    return {.method = fmt::format(
                "`bay` from minute 2 to 32, {}: {} intervals of dolphins. The holds are at a steady "
                "1.5 m/s, each from just after a breath, {}.",
                seedRange(seeds), intervals.size(), seedRange(10)),
            .findings = std::move(findings),
            .figure = dataBlock("tagged", tagged) + dataBlock("simulated", simulated) + hold +
                      R"(set multiplot layout 1,2
set xlabel 'time between breaths (s)'; set ylabel 'share of intervals that are shorter'
plot [0:120][0:1] $simulated with lines lw 2 lt 2 title 'bay', $tagged pt 7 lc 'black' title 'five tagged dolphins'
set xlabel 'time from the start of a hold of 180 s (s)'; set ylabel 'oxygen deficit (L)'
plot [0:360][0:*] $hold using 1:3 with lines lt 1 title 'one hold', $hold with lines lw 2 lt 2 title 'mean of all', \
    $hold using 1:4 with lines dt 2 lc 'black' title 'usual mean')"};
}

}  // namespace shoal::validation
