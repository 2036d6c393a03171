#include "core/bench/workloads.h"

#include "core/base/math.h"
#include "core/scenario/scenario_file.h"

namespace shoal::bench {

Scenario flockingAlone(int fish, double neighbors) {
    Species boids{.name = "fish", .count = fish, .color = "#56b4e9", .flock = FlockParams{}};
    boids.swim = {.gait = Gait::Continuous, .speed = 1.2, .drag = 0, .min_speed = 0.8, .max_speed = 1.6};
    boids.brain.wander = 0;
    // Weak, so that the density stays as stated while it is measured.
    boids.flock->cohesion = 0.1;

    // A ball that reaches through a wall holds fewer; on average it loses 9/8 × radius / side of its volume.
    const double radius = boids.flock->radius;
    const double unwalledSide = std::cbrt(fish * 4 * math::kPi / 3 / neighbors) * radius;
    const double side = unwalledSide * std::cbrt(1 - 1.125 * radius / unwalledSide);
    Scenario scenario{.name = "Flocking alone", .species = {boids}};
    scenario.world.size = {side, side, side};
    scenario.world.wall_margin = 0.3;
    return scenario;
}

RulesParams urgeAsRule() {
    return {
        .constants = {{"wander", 0.03}, {"gather", 0.01}, {"spiral", 80}, {"hold", 0.01}, {"flat", 0.01}},
        .steer =
            "wander * random_direction() + if(hunting, 0, gather * turn(unit(level(-position)), "
            "spiral * pi / 180) + up * (hold * clamp((depth - brain.depth) / 3, -1, 1) - flat * heading.y))"};
}

Scenario everyMechanism(int fish, double neighbors, int hunters) {
    const Scenario plain = flockingAlone(fish, neighbors);
    Scenario scenario = loadScenario("reef").scenario;
    scenario.name = "Every mechanism";
    scenario.world = plain.world;
    scenario.drafting.emplace();
    scenario.collisions.emplace();
    for (Species& species : scenario.species) {
        species.spawn.reset();
        species.brain.depth_pull = 0;
        species.body.drag_coefficient = 0.05;
        if (active(species.hunt)) species.count = hunters;
    }
    scenario.species.front().count = fish;
    scenario.species.front().flock = plain.species.front().flock;
    return scenario;
}

Scenario packedSardines(int fish) {
    constexpr double kPackedNeighbors = 1300;
    Scenario scenario = loadScenario("sardine-run").scenario;
    Species& sardines = scenario.species.front();
    sardines.count = fish;
    SpawnParams& ball = sardines.spawn.value();
    ball.radius = sardines.perceptionRadius() * std::cbrt(fish / kPackedNeighbors);
    // Among them, so that they are afraid before they can spread.
    scenario.species.back().spawn = ball;
    return scenario;
}

}  // namespace shoal::bench
