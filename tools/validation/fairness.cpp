// No direction and no id is preferred.

#include <complex>
#include <numeric>

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// Four hunters that lock on one prey and strike it in the same step, each without fail.
constexpr std::string_view kContest = R"(format = 1
[species.hunter]
brain = { tick = 0.001 }
hunt = { prey = ["prey"], strike_success = 1 }
[species.prey]
)";
constexpr int kContestants = 4;
constexpr int kSectors = 12;

// What a fair model stays under 999 times in 1,000.
constexpr double kChiSquaredOfSectors = 31.26;
constexpr double kChiSquaredOfContestants = 16.27;
constexpr double kRayleigh = 6.91;

double chiSquared(const std::vector<int>& counts) {
    const double even = meanOf(counts);
    return meanOf(counts, [&](int count) { return (count - even) * (count - even) / even; }) *
           static_cast<double>(counts.size());
}

Rows histogram(const std::vector<int>& counts, double first, double width) {
    Rows rows;
    for (const int count : counts)
        rows.push_back({first + width * static_cast<double>(rows.size()), count / meanOf(counts)});
    return rows;
}

double schoolBearing(const Scenario& scenario, std::uint64_t seed) {
    Simulation simulation = startRun(scenario, seed);
    runFor(simulation, 15);
    const SpeciesSnapshot fish = simulation.snapshot().species[0];
    Vec3 sum(0);
    for (std::size_t row = 0; row < fish.size(); ++row) sum += fish.heading[row];
    return std::atan2(sum.z, sum.x);
}

/// The winner's id, or kNoCreature unless one caught the prey and all the others lost it.
CreatureId contestWinner(const Scenario& scenario, std::uint64_t seed) {
    Simulation simulation = startRun(scenario, seed);
    simulation.step();
    const std::vector<HuntRecord>& hunts = simulation.records().hunts;
    const auto winner = std::ranges::find(hunts, HuntOutcome::Caught, &HuntRecord::outcome);
    const bool othersLost =
        std::ranges::count(hunts, HuntOutcome::TargetGone, &HuntRecord::outcome) == kContestants - 1;
    return winner != hunts.end() && othersLost ? winner->hunter : kNoCreature;
}

}  // namespace

Report checkFairness(Effort effort) {
    const int schools = byEffort(effort, 180, 2400);
    const int contests = byEffort(effort, 1000, 10000);
    Report report{
        .method = fmt::format(
            "The heading of 24 of the reef's fish after 15 s in open water, {}; and four hunters that "
            "strike one prey in the same step, {}. Each limit is the statistic's 99.9th percentile.",
            seedRange(schools), seedRange(contests))};

    const Scenario open = builtIn("reef", {{"world.size", "[200, 14, 200]"},
                                           {"kelp.enabled", "false"},
                                           {"plankton.enabled", "false"},
                                           {"species.fish.count", "24"},
                                           {"species.fish.spawn.radius", "1.5"},
                                           {"species.fish.life.enabled", "false"},
                                           {"species.dolphin.count", "0"},
                                           {"species.manatee.count", "0"}});
    const std::vector<double> bearings =
        overSeeds(schools, [&](std::uint64_t seed) { return schoolBearing(open, seed); });
    std::vector<int> sectors(kSectors);
    for (const double bearing : bearings)
        ++sectors[static_cast<int>((bearing / (2 * math::kPi) + 1) * kSectors) % kSectors];
    report.findings.push_back(
        below("headings: χ² over 12 sectors", chiSquared(sectors), kChiSquaredOfSectors));
    // A bias toward an axis, or toward the grid's four sides, would cancel in the first harmonic.
    for (const int harmonic : {1, 2, 4}) {
        std::complex<double> sum = 0;
        for (const double bearing : bearings) sum += std::polar(1.0, harmonic * bearing);
        report.findings.push_back(below(fmt::format("headings: Rayleigh's z of harmonic {}", harmonic),
                                        std::norm(sum) / schools, kRayleigh));
    }

    Scenario contest = parseScenario(kContest).scenario;
    contest.place = {{"hunter", {0.3, -7, 0}},
                     {"hunter", {0, -7, 0.3}},
                     {"hunter", {-0.3, -7, 0}},
                     {"hunter", {0, -7, -0.3}},
                     {"prey", {0, -7, 0}}};
    std::vector<int> wins(kContestants);
    for (const CreatureId winner :
         overSeeds(contests, [&](std::uint64_t seed) { return contestWinner(contest, seed); })) {
        if (winner != kNoCreature) ++wins.at(winner - 1);
    }
    report.findings.push_back(
        inSeeds("contests: exactly one winner", std::reduce(wins.begin(), wins.end()), contests, contests));
    report.findings.push_back(
        below("contests: χ² over the four ids", chiSquared(wins), kChiSquaredOfContestants));

    report.figure = dataBlock("headings", histogram(sectors, 180.0 / kSectors, 360.0 / kSectors)) +
                    dataBlock("wins", histogram(wins, 1, 1)) + R"(set multiplot layout 1,2; unset key
set style fill solid 0.6; set boxwidth 0.8 relative; set yrange [0:1.5]; set ylabel 'count against an even share'
set xlabel 'heading of the school about the vertical (°)'; set xtics 90; plot [0:360] $headings with boxes lt 1, 1 lc 'black'
set xlabel "the winner's id"; set xtics 1; plot [0.5:4.5] $wins with boxes lt 2, 1 lc 'black')";
    return report;
}

}  // namespace shoal::validation
