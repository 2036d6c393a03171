#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// The cosine between the goal and the way that the group's center takes in the last tenth of a run.
double leadersAccuracy(int fish, int informed, int seeds) {
    constexpr double kSeconds = 300;
    const Scenario scenario = builtIn(
        "leaders",
        {{"species.fish.count", fmt::to_string(fish)},
         {"species.fish.spawn.radius", fmt::to_string(0.86 * std::cbrt(fish))},
         {"species.fish.rules.constants.share", fmt::to_string(static_cast<double>(informed) / fish)}});
    const auto accuracy = [&](std::uint64_t seed) {
        Simulation simulation = startRun(scenario, seed);
        runFor(simulation, 0.9 * kSeconds);
        const Vec3 before = centroid(simulation.snapshot().species[0]);
        runFor(simulation, 0.1 * kSeconds);
        return math::directionOr(centroid(simulation.snapshot().species[0]) - before, Vec3(0)).x;
    };
    return meanOf(overSeeds(seeds, accuracy));
}

}  // namespace

Report checkLeaders(Effort effort) {
    const int seeds = byEffort(effort, 8, 40);
    Report report{.method = fmt::format("`leaders`, {}, 300 s. Accuracy is the cosine between the goal and "
                                        "the way that the group's center takes in "
                                        "the last 30 s, as a mean over the seeds. The needed share is where "
                                        "it reaches 0.95, between the numbers "
                                        "of informed fish that were tried.",
                                        seedRange(seeds))};
    constexpr double kAccurate = 0.95;
    Rows curves;
    double smallerGroupsShare = 1;
    for (const int fish : {10, 30, 100}) {
        double needed = 1;
        std::vector<double> last{0, 0};
        for (const int informed : {1, 2, 3, 4, 6, 10}) {
            if (effort == Effort::Quick && needed < 1) break;
            const std::vector<double> point{static_cast<double>(informed) / fish,
                                            leadersAccuracy(fish, informed, seeds),
                                            static_cast<double>(fish)};
            if (needed == 1 && point[1] >= kAccurate)
                needed = std::lerp(last[0], point[0], (kAccurate - last[1]) / (point[1] - last[1]));
            curves.push_back(last = point);
        }
        report.findings.push_back(
            below(fmt::format("share needed to lead {} fish", fish), needed, smallerGroupsShare, kPercent));
        smallerGroupsShare = needed;
    }
    report.findings.push_back(
        within("accuracy of 30 fish with none informed", leadersAccuracy(30, 0, 4 * seeds), 0, 0.3));
    report.figure = dataBlock("curves", curves) + R"(
set title 'Leadership by an informed few'; set xlabel 'informed share'; set ylabel 'accuracy'
set key inside bottom right vertical
plot [0:0.4][0.5:1.01] for [n in '10 30 100'] $curves using ($3 == n + 0 ? $1 : NaN):2 with linespoints lw 2 pt 7 title n.' fish')";
    return report;
}

}  // namespace shoal::validation
