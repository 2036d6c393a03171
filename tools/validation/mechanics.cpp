// Collisions and breaches.

#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// Two sizes of body in a crowded periodic box, with no force but their collisions.
constexpr std::string_view kCrowdedBox = R"(format = 1
[world]
size = [4, 4, 4]
boundary = "periodic"
[collisions]
[species.light]
count = 80
body = { radius = 0.15, mass = 1 }
swim = { gait = "continuous", speed = 5, min_speed = 0, max_speed = 100 }
brain = { wander = 0 }
[species.heavy]
count = 12
body = { radius = 0.4, mass = 20 }
swim = { gait = "continuous", speed = 2, min_speed = 0, max_speed = 100 }
brain = { wander = 0 }
)";

struct Totals {
    glm::dvec3 momentum{0};
    double momentumScale = 0;  ///< the sum of the bodies' magnitudes
    double energy = 0;
};

Totals totalsOf(const Snapshot& snapshot) {
    Totals totals;
    for (std::size_t species = 0; species < snapshot.species.size(); ++species) {
        const double mass = snapshot.scenario->species[species].body.mass;
        for (std::size_t row = 0; row < snapshot.species[species].size(); ++row) {
            const glm::dvec3 velocity(snapshot.species[species].velocity[row]);
            totals.momentum += mass * velocity;
            totals.momentumScale += mass * glm::length(velocity);
            totals.energy += mass * glm::dot(velocity, velocity) / 2;
        }
    }
    return totals;
}

/// All as shares of the value at the start.
struct BoxRun {
    double momentumDrift = 0;
    double energyRise = 0;
    std::vector<double> energy{1};
};

BoxRun runBox(const Scenario& scenario, std::uint64_t seed) {
    Simulation simulation = startRun(scenario, seed);
    const Totals start = totalsOf(simulation.snapshot());
    BoxRun run;
    while (simulation.time() < 3) {
        simulation.step();
        const Totals now = totalsOf(simulation.snapshot());
        run.momentumDrift =
            std::max(run.momentumDrift, glm::distance(now.momentum, start.momentum) / start.momentumScale);
        run.energyRise = std::max(run.energyRise, now.energy / start.energy - run.energy.back());
        run.energy.push_back(now.energy / start.energy);
    }
    return run;
}

void addBreachFindings(Report& report) {
    Scenario scenario = builtIn("reef");
    for (Species& species : scenario.species) species.count = 0;
    scenario.place = {{"dolphin", {0, -0.02, 0}, {3, 6, 0}}};
    Simulation simulation = startRun(scenario);
    std::vector<Vec3> flight;
    while (simulation.time() < 1.5) {
        simulation.step();
        const Vec3 place = simulation.snapshot().species[1].position[0];
        if (place.y > 0) flight.push_back(place);
    }
    // The parabola through the first, middle and last points, which must hold all the others.
    const std::size_t half = (flight.size() - 1) / 2;
    const double halfTime = scenario.seconds(static_cast<Tick>(half));
    const glm::dvec3 first = flight.at(0);
    const glm::dvec3 middle = flight.at(half);
    const glm::dvec3 last = flight.at(2 * half);
    const double gravity = -(first.y - 2 * middle.y + last.y) / (halfTime * halfTime);
    const glm::dvec3 velocity = (last - first) / (2 * halfTime);
    double stray = 0;
    Rows points;
    for (std::size_t step = 0; step < flight.size(); ++step) {
        const double time = scenario.seconds(static_cast<Tick>(step)) - halfTime;
        const glm::dvec3 expected = middle + velocity * time - glm::dvec3(0, 9.81 * time * time / 2, 0);
        stray = std::max(stray, glm::distance(expected, glm::dvec3(flight[step])));
        points.push_back({flight[step].x, flight[step].y, expected.x, expected.y});
    }
    report.findings.push_back(within("a breach: downward acceleration", gravity, 9.81, 0.001, {3, " m/s²"}));
    report.findings.push_back(
        below("a breach: largest distance from the parabola", stray, 0.001, {3, " mm", 1000}));
    report.figure += dataBlock("breach", points);
}

}  // namespace

Report checkMechanics(Effort effort) {
    constexpr Unit kPartsPerMillion{3, " ppm", 1e6};
    const int seeds = byEffort(effort, 2, 20);
    Report report{.method =
                      "92 bodies of 1 kg and 20 kg in a 4 m periodic cube for 3 s, " + seedRange(seeds) +
                      ", with restitutions of 0, 0.5 and 1; the limits allow for 32-bit rounding. Then one "
                      "dolphin that leaves the reef's water at 6.7 m/s."};
    double drift = 0;
    double rise = 0;
    double leftInelastic = 0;
    for (const int percent : {0, 50, 100}) {
        Scenario scenario = parseScenario(kCrowdedBox).scenario;
        scenario.collisions.value().restitution = percent / 100.0;
        Rows energies;
        for (const BoxRun& run :
             overSeeds(seeds, [&](std::uint64_t seed) { return runBox(scenario, seed); })) {
            drift = std::max(drift, run.momentumDrift);
            rise = std::max(rise, run.energyRise);
            if (percent == 0) leftInelastic = std::max(leftInelastic, run.energy.back());
            for (std::size_t step = 0; step < run.energy.size(); ++step)
                energies.push_back({scenario.seconds(static_cast<Tick>(step)), run.energy[step]});
            energies.emplace_back();
        }
        report.figure += dataBlock(fmt::format("at{}", percent), energies);
    }
    report.findings = {below("largest drift of the total momentum", drift, 1e-5, kPartsPerMillion),
                       below("largest rise of kinetic energy in a step", rise, 1e-6, kPartsPerMillion),
                       below("most kinetic energy left at restitution 0", leftInelastic, 0.5, kPercent)};
    addBreachFindings(report);
    report.figure += R"(set multiplot layout 1,2
set title 'Collisions, one line a seed'; set xlabel 'time (s)'; set ylabel 'kinetic energy, share of the start'
plot [][0:1] $at0 with lines lc '#900072b2' title 'restitution 0', $at50 with lines lc '#90d55e00' title '0.5', \
    $at100 with lines lc '#90009e73' title '1'
set title 'A breach'; set xlabel 'x (m)'; set ylabel 'height (m)'
plot [][0:2] $breach using 3:4 with lines lc 'black' title 'g = 9.81 m/s²', $breach every 3 pt 7 lt 1 title 'measured')";
    return report;
}

}  // namespace shoal::validation
