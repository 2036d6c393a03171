#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

struct Order {
    double polarization = 0;
    double milling = 0;
};

/// The figures are a separate brute-force implementation's, not the paper's.
struct ZonalGroup {
    const char* name;
    double orientationWidth;
    double attractionWidth;
    Order reference;
};
constexpr std::array<ZonalGroup, 4> kZonalGroups{{{"swarm", 0, 13, {0.17, 0.23}},
                                                  {"torus", 1, 12, {0.11, 0.89}},
                                                  {"dynamic parallel", 5, 10, {0.90, 0.03}},
                                                  {"highly parallel", 12, 10, {1.00, 0.04}}}};
constexpr double kOrderTolerance = 0.15;

void setZones(Simulation& simulation, double orientationWidth, double attractionWidth) {
    simulation.apply(
        {.key = "species.fish.flock.orientation_width", .value = fmt::to_string(orientationWidth)});
    simulation.apply(
        {.key = "species.fish.flock.attraction_width", .value = fmt::to_string(attractionWidth)});
}

/// Runs on, and gives the largest group's mean over the second half.
Order settledOrder(Simulation& simulation, int seconds) {
    constexpr int kEvery = 5;
    runFor(simulation, seconds / 2.0);
    std::vector<SchoolSample> samples;
    for (int time = 0; time < seconds / 2; time += kEvery) {
        runFor(simulation, kEvery);
        samples.push_back(largestSchool(simulation, 0));
    }
    return {meanOf(samples, &SchoolSample::polarization), meanOf(samples, &SchoolSample::milling)};
}

Order meanOrder(const std::vector<Order>& orders) {
    return {meanOf(orders, &Order::polarization), meanOf(orders, &Order::milling)};
}

/// Polarized, milling and swarm after Tunstrøm et al. (2013).
std::string_view stateOf(Order order) {
    constexpr double kHigh = 0.65;
    constexpr double kLow = 0.35;
    if (order.milling < kLow && order.polarization > kHigh) return "polarized";
    if (order.polarization < kLow && order.milling > kHigh) return "milling";
    return order.polarization < kLow && order.milling < kLow ? "swarm" : "in transition";
}

Finding agreement(std::string quantity, Order measured, Order reference) {
    const auto text = [](Order order) {
        return fmt::format("{} ({:.2f}, {:.2f})", stateOf(order), order.polarization, order.milling);
    };
    const bool close = std::abs(measured.polarization - reference.polarization) <= kOrderTolerance &&
                       std::abs(measured.milling - reference.milling) <= kOrderTolerance;
    return {std::move(quantity), text(reference), text(measured),
            close && stateOf(measured) == stateOf(reference)};
}

}  // namespace

Report checkCouzin(Effort effort) {
    const int seeds = byEffort(effort, 4, 16);
    // A parallel group swims kilometers in the longest runs, and must meet no wall.
    const Scenario scenario = builtIn("couzin", {{"world.boundary", "periodic"}});
    Report report{
        .method = fmt::format(
            "`couzin` in a periodic world, {}. Each group is the mean over the second half of 3,000 steps. "
            "For the hysteresis the outer radius stays 14 while the orientation radius goes from 1 to 4 "
            "and back by 0.5, with 2,000 steps at each value. Pairs are (polarization, milling), and must "
            "name the same state as the reference and lie within {} of it.",
            seedRange(seeds), kOrderTolerance)};

    Rows groups;
    Rows references;
    for (const ZonalGroup& group : kZonalGroups) {
        const std::vector<Order> orders = overSeeds(seeds, [&](std::uint64_t seed) {
            Simulation simulation = startRun(scenario, seed, 5);
            setZones(simulation, group.orientationWidth, group.attractionWidth);
            return settledOrder(simulation, 300);
        });
        report.findings.push_back(agreement(
            fmt::format("{}: widths {} and {}", group.name, group.orientationWidth, group.attractionWidth),
            meanOrder(orders), group.reference));
        references.push_back({group.reference.polarization, group.reference.milling});
        for (const Order& order : orders)
            groups.push_back({order.polarization, order.milling, static_cast<double>(references.size())});
    }

    constexpr std::array kRadii{1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 3.5, 3.0, 2.5, 2.0, 1.5, 1.0};
    const auto sweeps = overSeeds(seeds, [&](std::uint64_t seed) {
        Simulation simulation = startRun(scenario, seed, 5);
        std::vector<Order> orders;
        for (const double radius : kRadii) {
            setZones(simulation, radius - 1, 14 - radius);
            orders.push_back(settledOrder(simulation, 200));
        }
        return orders;
    });
    Rows loop;
    for (std::size_t stage = 0; stage < kRadii.size(); ++stage) {
        const Order order{meanOf(sweeps, [&](const auto& sweep) { return sweep[stage].polarization; }),
                          meanOf(sweeps, [&](const auto& sweep) { return sweep[stage].milling; })};
        loop.push_back({kRadii[stage], order.polarization, order.milling});
        if (kRadii[stage] != 2) continue;
        const bool rising = stage < kRadii.size() / 2;
        report.findings.push_back(
            rising ? agreement("orientation radius 2, on the way up", order, kZonalGroups[1].reference)
                   : agreement("orientation radius 2, on the way down", order, {0.90, 0.09}));
    }

    report.figure =
        dataBlock("groups", groups) + dataBlock("references", references) + dataBlock("loop", loop) + R"(
set multiplot layout 1,3
set yrange [0:1]
set title 'The four groups, one dot a seed'; set xlabel 'polarization'; set ylabel 'milling'
set key inside top right vertical
plot [0:1.02] for [k=1:4] $groups using 1:($3 == k ? $2 : NaN) with points pt 7 ps 0.8 lt k \
    title word('swarm torus "dynamic parallel" "highly parallel"', k), \
    $references with points pt 6 ps 2.5 lc 'black' title 'reference'
set key bmargin center horizontal
set xlabel 'orientation radius'; set style data linespoints
do for [k=3:2:-1] {
    set title 'Hysteresis'; set ylabel (k == 3 ? 'milling' : 'polarization')
    plot $loop every ::0::6 using 1:k lt 1 lw 2 pt 9 title 'rising', $loop every ::6 using 1:k lt 2 lw 2 pt 11 title 'falling'
})";
    return report;
}

}  // namespace shoal::validation
