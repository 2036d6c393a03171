#include "tools/validation/trials.h"

namespace shoal::validation {
namespace {

/// Straight slipstreams 3 m long. Nothing steers but the circler, whose turning circle has the post at its
/// center.
constexpr std::string_view kFlume = R"(format = 1
[drafting]
strength = 1
segments = 15
spacing = 0.2
[species.glider]
swim = { gait = "continuous", min_speed = 0, max_speed = 10, drag = 1 }
brain = { wander = 0 }
[species.pusher]
swim = { gait = "continuous", min_speed = 0, max_speed = 10, drag = 1, propulsion = 2 }
brain = { wander = 0 }
[species.cruiser]
swim = { speed = 2, coast = [0, 0] }
brain = { wander = 0 }
life = { starve_time = 1e9, swim_cost = 0.002, birth_rate = 0 }
[species.circler]
swim = { speed = 1.5, coast = [0, 0], turn_rate = 1 }
brain = { wander = 0, tick = 0.001 }
hunt = { prey = ["post"], lethal = false, duration = 1000, pursuit = 1000 }
[species.post]
swim = { speed = 0 }
brain = { wander = 0 }
)";

Simulation startFlume(std::vector<Placement> place) {
    Scenario scenario = parseScenario(kFlume).scenario;
    scenario.place = std::move(place);
    return startRun(scenario);
}

template <class Field>
auto readCreature(const Simulation& simulation, CreatureId id, Field SpeciesSnapshot::*field) {
    const Snapshot snapshot = simulation.snapshot();
    const CreatureRef creature = snapshot.find(id).value();
    return (snapshot.species[creature.species].*field)[creature.row];
}

double speedOf(const Simulation& simulation, CreatureId id) {
    return glm::length(readCreature(simulation, id, &SpeciesSnapshot::velocity));
}

/// From the speed that a glider loses in one step, not from the draft that the model reports.
double dragRemovedAt(double degrees) {
    const double angle = math::radians(degrees);
    Simulation simulation =
        startFlume({{"glider", {0, -7, 0}, {2, 0, 0}},
                    {"glider", {-1.1, -7, 0}, {2 * std::cos(angle), 0, 2 * std::sin(angle)}}});
    simulation.step();
    return 1 - std::log(speedOf(simulation, 2) / 2) / std::log(speedOf(simulation, 1) / 2);
}

/// A leader, its follower and a loner, with ids 1, 2 and 3.
Simulation runConvoy(const std::string& species, double seconds) {
    Simulation simulation = startFlume({{species, {-20, -7, 0}, {2, 0, 0}},
                                        {species, {-22.5, -7, 0}, {2, 0, 0}},
                                        {species, {-22.5, -7, 10}, {2, 0, 0}}});
    runFor(simulation, seconds);
    return simulation;
}

/// Drops a probe with a random heading for one step; about half of those in a slipstream gain from it.
bool probeDrafts(Simulation& simulation, Vec3 place) {
    simulation.apply({.action = Action::Add,
                      .species = "glider",
                      .count = 1,
                      .position = Triple{place.x, place.y, place.z},
                      .radius = 0.001});
    simulation.step();
    const bool drafts = simulation.snapshot().species[0].draft.at(0) > 0;
    simulation.apply({.action = Action::Remove, .species = "glider"});
    return drafts;
}

void addTurnFindings(Report& report) {
    constexpr int kProbes = 100;
    constexpr float kBehind = 2.4F;
    constexpr std::size_t kStepsBehind = 96;
    Simulation simulation =
        startFlume({{"circler", {1.5, -7, 0}, {0, 0, 1.5}}, {"post", {0, -7, 0}, {0, 0.001, 0}}});
    std::vector<Vec3> path;
    const auto notePlace = [&] { path.push_back(readCreature(simulation, 1, &SpeciesSnapshot::position)); };
    while (path.size() < 2 * kStepsBehind) {
        simulation.step();
        notePlace();
    }
    const std::vector<Vec3> slipstream = simulation.snapshot(1).focus.value().slipstream;
    Rows swum;
    Rows nodes;
    double stray = 0;
    for (const Vec3& place : path) swum.push_back({place.x, place.z});
    for (const Vec3& node : slipstream) {
        nodes.push_back({node.x, node.z});
        const auto distance = [&](const Vec3& place) { return glm::distance(place, node); };
        stray = std::max<double>(stray, distance(std::ranges::min(path, {}, distance)));
    }
    std::vector<int> onPath;
    std::vector<int> astern;
    for (int probe = 0; probe < kProbes; ++probe) {
        onPath.push_back(probeDrafts(simulation, path[path.size() - kStepsBehind]));
        notePlace();
        astern.push_back(probeDrafts(
            simulation, path.back() - readCreature(simulation, 1, &SpeciesSnapshot::heading) * kBehind));
        notePlace();
    }
    report.findings.push_back(
        below("in a turn of radius 1.5 m: the slipstream's largest distance from the path", stray, 0.03,
              {3, " m"}));
    report.findings.push_back(within("randomly headed probes that draft, 2.4 m back along the path",
                                     meanOf(onPath), 0.5, 0.2, kPercent));
    report.findings.push_back(within("the same, 2.4 m straight astern", meanOf(astern), 0, 0, kPercent));
    report.figure += dataBlock("path", swum) + dataBlock("slipstream", nodes);
}

/// The share of 3 m/s that one of the `drafting` scenario's animals loses in a second's glide.
double glideLoss(const std::string& species) {
    Scenario scenario = builtIn("drafting");
    for (Species& each : scenario.species) {
        each.count = 0;
        each.swim.propulsion = 0;
        each.brain = {.wander = 0};
    }
    scenario.place = {{species, {0, -3, 0}, {3, 0, 0}}};
    Simulation simulation = startRun(scenario);
    runFor(simulation, 1);
    return 1 - speedOf(simulation, 1) / 3;
}

struct TankRun {
    std::vector<double> drafts;
    std::array<double, 2> airborne{};  ///< animals seen in the air, summed over the samples
};

void addTankFindings(Report& report, int seeds) {
    const Scenario scenario = builtIn("drafting");
    const std::vector<TankRun> runs = overSeeds(seeds, [&](std::uint64_t seed) {
        Simulation simulation = startRun(scenario, seed);
        Snapshot snapshot;
        TankRun run;
        while (simulation.time() < 120) {
            runFor(simulation, 0.25);
            simulation.snapshot(snapshot);
            run.drafts.push_back(meanOf(snapshot.species[0].draft));
            for (std::size_t species = 0; species < run.airborne.size(); ++species) {
                for (std::size_t row = 0; row < snapshot.species[species].size(); ++row)
                    run.airborne[species] += snapshot.species[species].position[row].y > 0 ? 1 : 0;
            }
        }
        return run;
    });
    const auto secondsInAir = [&](int species) {
        return meanOf(runs, [&](const TankRun& run) { return run.airborne[species] / 4; });
    };
    report.findings.push_back(above("`drafting`: the prey's mean draft",
                                    meanOf(runs, [](const TankRun& run) { return meanOf(run.drafts); }), 0.05,
                                    kPercent));
    report.findings.push_back(above("`drafting`: speed lost in a 1 s glide, predator against prey",
                                    glideLoss("predator") / glideLoss("prey"), 1, kTimes));
    report.findings.push_back(
        above("`drafting`: the prey's summed time in the air, in a run", secondsInAir(0), 0, {1, " s"}));
    report.findings.push_back(
        above("`drafting`: the predators' summed time in the air", secondsInAir(1), 0, {1, " s"}));
    Rows drafts;
    for (const TankRun& run : runs) {
        for (std::size_t sample = 0; sample < run.drafts.size(); ++sample)
            drafts.push_back({static_cast<double>(sample + 1) / 4, run.drafts[sample]});
        drafts.emplace_back();
    }
    report.figure += dataBlock("drafts", drafts);
}

}  // namespace

Report checkDrafting(Effort effort) {
    const int seeds = byEffort(effort, 2, 8);
    Report report{.method =
                      "Placed animals at strength 1, with drag measured from the speed lost in a step; then "
                      "`drafting` for 2 minutes, " +
                      seedRange(seeds) + "."};
    for (const int degrees : {0, 45, 89, 90, 135}) {
        report.findings.push_back(within(fmt::format("drag removed at {}°", degrees), dragRemovedAt(degrees),
                                         std::max(0.0, std::cos(math::radians(degrees))), 0.0005, {4}));
    }
    addTurnFindings(report);

    const Simulation pushers = runConvoy("pusher", 1);
    report.findings.push_back(above("a follower's speed against a loner's, after 1 s of equal thrust",
                                    speedOf(pushers, 2) / speedOf(pushers, 3), 1, kTimes));
    const Simulation cruisers = runConvoy("cruiser", 10);
    const auto spent = [&](CreatureId id) {
        return 1 - readCreature(cruisers, id, &SpeciesSnapshot::energy);
    };
    report.findings.push_back(below("a follower's swimming cost against a loner's, at equal speed",
                                    spent(2) / spent(3), 1, kTimes));
    addTankFindings(report, seeds);

    Rows angles;
    for (int degrees = 0; degrees <= 180; degrees += 10)
        angles.push_back({1.0 * degrees, dragRemovedAt(degrees)});
    report.figure += dataBlock("angles", angles) + R"(set multiplot layout 1,3
set xlabel 'angle to the slipstream (°)'; set ylabel 'share of drag removed'; set xtics 45
plot [0:180][-0.05:1.05] (x < 90 ? cos(x*pi/180) : 0) lc 'black' title 'max(0, cos θ)', $angles pt 7 lt 1 title 'measured'
set xtics autofreq; set xlabel 'time (s)'; set ylabel 'mean draft of the prey'
plot [][0:*] $drafts with lines lc '#900072b2' title 'one seed'
set xlabel 'x (m)'; set ylabel 'z (m)'; set size ratio -1
plot [-2:2][-1:2] $path with lines lc 'black' title 'path', $slipstream pt 7 lt 2 title 'slipstream')";
    return report;
}

}  // namespace shoal::validation
