// Recovery at the surface, and the best level to dive at.

#include "core/records/surface_times.h"
#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// Pearson's r of the first two columns.
double correlation(const Rows& points) {
    const double x = meanOf(points, [](const auto& point) { return point[0]; });
    const double y = meanOf(points, [](const auto& point) { return point[1]; });
    return meanOf(points, [&](const auto& point) { return (point[0] - x) * (point[1] - y); }) /
           std::sqrt(meanOf(points, [&](const auto& point) { return std::pow(point[0] - x, 2); }) *
                     meanOf(points, [&](const auto& point) { return std::pow(point[1] - y, 2); }));
}

/// Houston and Carbone's diver, from a species' parameters alone. It swims at its cruise speed between the
/// surface and prey at its preferred depth.
struct IdealDiver {
    OxygenParams oxygen;
    double use;     ///< of a tank a second
    double travel;  ///< seconds, straight down

    explicit IdealDiver(const Species& species)
        : oxygen(species.oxygen.value_or(OxygenParams{})),
          use(oxygen.drain * (1 + oxygen.effort_cost)),
          travel(species.brain.depth / species.swim.speed) {}

    double onArrival() const { return oxygen.urgent + (oxygen.foresight - 1) * use * travel; }
    double roundTrip() const { return travel * (1 + oxygen.wayUp(std::identity())); }
    double surfaceSeconds(double resume) const {
        return std::log((1 - onArrival()) / (1 - resume)) / oxygen.refill;
    }
    double shareAtPrey(double resume) const {
        const double dive = (resume - onArrival()) / use;
        return std::max(0.0, dive - roundTrip()) / (dive + surfaceSeconds(resume));
    }
};

constexpr double kPodSeconds = 1200;

/// Of each species, for one animal and minute.
std::vector<double> catchRates(const Scenario& scenario, std::uint64_t seed) {
    Simulation simulation = startRun(scenario, seed);
    runFor(simulation, kPodSeconds);
    std::vector<double> rates(scenario.species.size());
    for (const HuntRecord& hunt : simulation.records().hunts) {
        if (hunt.outcome == HuntOutcome::Caught)
            rates[hunt.hunterSpecies] += 60 / kPodSeconds / scenario.species[hunt.hunterSpecies].count;
    }
    return rates;
}

}  // namespace

Report checkRecovery(Effort effort) {
    const int seeds = byEffort(effort, 1, 5);
    const Scenario lagoon = builtIn("lagoon");
    std::vector<Rows> dives(lagoon.species.size());
    for (const auto& timed : overSeeds(seeds, [&](std::uint64_t seed) {
             Simulation simulation = startRun(lagoon, seed);
             runFor(simulation, 900);
             return SurfaceTimes(lagoon).add(simulation.records());
         })) {
        for (const DiveRecord& dive : timed) {
            // The first dive began before the run did.
            if (dive.start > 0 && !std::isnan(dive.surface))
                dives[dive.species].push_back({lagoon.seconds(dive.tick - dive.start), dive.surface});
        }
    }
    Report report{.method = "`lagoon` for 15 minutes, " + seedRange(seeds) + "."};
    for (std::size_t species = 0; species < dives.size(); ++species) {
        if (!active(lagoon.species[species].oxygen)) continue;
        const std::string& name = lagoon.species[species].name;
        report.findings.push_back(above(name + "s: r of a dive's length and the surface time after it",
                                        correlation(dives[species]), 0.5));
        report.findings.back().measured += fmt::format(" ({} dives)", dives[species].size());
        report.figure += dataBlock(name, dives[species]);
    }
    report.figure += R"(set multiplot layout 1,2; unset key
set xlabel 'dive (s)'; set ylabel 'at the surface after it (s)'
set title 'Dolphins'; plot $dolphin pt 7 ps 0.4 lt 2
set title 'Manatees'; plot $manatee pt 7 ps 0.4 lt 3)";
    return report;
}

Report checkSurfaceTime(Effort effort) {
    enum Pod : std::uint8_t { Hasty = 1, Steady, Thorough };
    const int seeds = byEffort(effort, 1, 20);
    const Scenario lesson = builtIn("surface-time");
    const auto pods = overSeeds(seeds, [&](std::uint64_t seed) { return catchRates(lesson, seed); });
    const auto outdoes = [&](std::string quantity, Pod other) {
        Finding finding = inSeeds(
            std::move(quantity),
            std::ranges::count_if(pods, [&](const auto& rates) { return rates[Steady] > rates[other]; }),
            seeds, seeds);
        finding.measured += fmt::format(" ({:.2f} against {:.2f})",
                                        meanOf(pods, [](const auto& rates) { return rates[Steady]; }),
                                        meanOf(pods, [&](const auto& rates) { return rates[other]; }));
        return finding;
    };

    // One pod for each level, all in one sea, so that all meet the same prey.
    constexpr std::array kLevels{0.55, 0.65, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99, 0.9999};
    Scenario ladder = lesson;
    ladder.front = {};
    ladder.species.resize(1);
    for (const double level : kLevels) {
        Species& pod = ladder.species.emplace_back(lesson.species[Steady]);
        pod.name = fmt::format("pod{}", ladder.species.size());
        pod.count = 1;
        if (pod.oxygen) pod.oxygen->resume = level;
    }
    const int ladderSeeds = byEffort(effort, 4, 40);
    const auto rungs = overSeeds(ladderSeeds, [&](std::uint64_t seed) { return catchRates(ladder, seed); });
    const IdealDiver diver(lesson.species[Steady]);
    Rows measured;
    for (const double level : kLevels) {
        measured.push_back({level,
                            meanOf(rungs, [&](const auto& rates) { return rates[measured.size() + 1]; }),
                            diver.shareAtPrey(level)});
    }
    Rows theory;
    for (int step = 500; step < 1000; ++step)
        theory.push_back({step / 1000.0, diver.shareAtPrey(step / 1000.0)});
    const auto peakOf = [](const Rows& rows) {
        return *std::ranges::max_element(rows, {}, [](const auto& row) { return row[1]; });
    };
    const std::vector<double> best = peakOf(measured);
    const std::vector<double> ideal = peakOf(theory);
    Rows paired;
    for (const auto& row : measured) paired.push_back({row[1], row[2]});
    return {
        .method = fmt::format(
            "`surface-time` for 20 minutes, {}; rates are catches per dolphin and minute. Then the same sea "
            "with one dolphin at each of nine levels from 0.55 to 0.9999, {}.",
            seedRange(seeds), seedRange(ladderSeeds)),
        .findings = {outdoes("the steady pod catches more than the hasty one", Hasty),
                     outdoes("the steady pod catches more than the thorough one", Thorough),
                     within("the level with the most catches, against the theorem's", best[0], ideal[0], 0.1),
                     above("r of the catch rate and the theorem's share of time at the prey",
                           correlation(paired), 0.8)},
        .figure = dataBlock("measured", measured) + dataBlock("theory", theory) +
                  fmt::format("scale = {:f}\n", best[1] / ideal[1]) + R"(set multiplot
set xlabel 'oxygen at which it dives'; set ylabel 'catches per dolphin per minute'
plot [0.5:1][0:*] $measured pt 7 lt 2 title 'measured', \
    $theory using 1:($2*scale) with lines lc 'black' title 'marginal value theorem, scaled to the same peak')"};
}

}  // namespace shoal::validation
