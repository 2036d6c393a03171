// Schooling evolves under predation, and the controls that show why.

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

constexpr int kEvolutionMinutes = 45;
constexpr double kSchooling = 0.3;

/// At each minute.
struct Lineage {
    std::vector<double> alignment, schooling;

    static double late(const std::vector<double>& values) { return meanOf(std::span(values).last(10)); }
    bool schools() const { return late(schooling) > kSchooling; }
};

Lineage evolve(const Scenario& scenario, std::uint64_t seed, int minutes = kEvolutionMinutes) {
    Simulation simulation = startRun(scenario, seed, 60);
    Lineage lineage;
    for (int minute = 0; minute <= minutes; ++minute) {
        if (minute > 0) runFor(simulation, 60);
        const SpeciesSnapshot fish = simulation.snapshot().species[0];

        lineage.alignment.push_back(meanOf(fish.values("flock.alignment")));
        double members = 0;
        for (const SchoolSample& school : simulation.records().schools)
            members += school.size >= 5 && school.polarization > 0.65 ? school.size : 0;
        lineage.schooling.push_back(members / static_cast<double>(fish.size()));
        simulation.records().clear();
    }
    return lineage;
}

}  // namespace

Report checkEvolution(Effort effort) {
    const int seeds = byEffort(effort, 1, 20);
    const int needed = byEffort(effort, 1, 18);
    Report report{.method = fmt::format("{} minutes, {}", kEvolutionMinutes, seedRange(seeds))};
    const auto treat = [&](std::string_view name, const std::vector<Setting>& settings) {
        const Scenario scenario = builtIn("evolution", settings);
        auto runs = overSeeds(seeds, [&](std::uint64_t seed) { return evolve(scenario, seed); });
        Rows rows;
        for (const Lineage& run : runs) {
            for (int minute = 0; minute <= kEvolutionMinutes; ++minute)
                rows.push_back({1.0 * minute, run.alignment[minute], run.schooling[minute]});
            rows.emplace_back();
        }
        report.figure += dataBlock(name, rows);
        return runs;
    };
    const auto add = [&](std::string quantity, const std::vector<Lineage>& runs, bool schools) {
        const auto late = [&](auto values) {
            return meanOf(runs, [&](const Lineage& run) { return Lineage::late(run.*values); });
        };
        const auto held = std::ranges::count_if(runs, [&](const Lineage& run) {
            return !std::isnan(run.schooling.back()) && run.schools() == schools;
        });
        Finding finding = inSeeds(std::move(quantity), held, needed, seeds);
        finding.measured += fmt::format(" ({:.0f}% schooling, alignment {:.2f})",
                                        100 * late(&Lineage::schooling), late(&Lineage::alignment));
        report.findings.push_back(std::move(finding));
    };
    const auto hunted = treat("hunted", {});
    // The limit is on a mean, and a minute is cheap, so the quick run takes all the seeds too.
    const auto afterAMinute = [scenario = builtIn("evolution")](std::uint64_t seed) {
        return evolve(scenario, seed, 1).schooling.back();
    };
    report.findings.push_back(below("fish in polarized schools, after a minute",
                                    meanOf(overSeeds(20, afterAMinute)), 0.15, kPercent));
    add("with dolphins, schooling evolves", hunted, true);
    add("without dolphins, it does not", treat("safe", {{"species.dolphin.count", "0"}}), false);
    add("with dolphins that no crowd confuses, it does not",
        treat("unconfused",
              {{"species.dolphin.hunt.confusion", "1e9"}, {"species.dolphin.hunt.strike_success", "0.3"}}),
        false);
    report.figure += R"(
set multiplot layout 1,2
set xlabel "minutes"
set ylabel 'mean alignment (1/s)'
set logscale y
plot $hunted using 1:2 with lines lc "#d55e00" title "dolphins", $unconfused using 1:2 with lines lc "#999999" title "no confusion", $safe using 1:2 with lines lc "#0072b2" title "no dolphins"
unset logscale y
set ylabel "share in polarized schools"
plot $hunted using 1:3 with lines lc "#d55e00" notitle, $unconfused using 1:3 with lines lc "#999999" notitle, $safe using 1:3 with lines lc "#0072b2" notitle
)";
    return report;
}

}  // namespace shoal::validation
