#include "core/mechanisms/swimming/swimmer.h"

#include "core/mechanisms/swimming/remainders.h"
#include "core/mechanisms/swimming/swimming.h"

namespace shoal {

Swimmer::Swimmer(const World& world, Population& population)
    : space(world.space), velocityRest(population.get<Remainders>().velocity.get()) {
    const WorldParams& water = world.scenario->world;
    const Species& species = population.species();
    const bool zonal = active(species.flock) && species.flock->rule == FlockRule::Couzin;
    const double step = world.dt();
    constexpr double kPoseSeconds = 0.12;

    gait = species.swim.gait;
    constantSpeed = zonal;
    openSurface = species.swim.can_breach || (population.breathesAir && species.followsPolicy());
    dt = step;
    gravity = water.gravity;
    wallPeak = water.wall_peak;
    perWallMargin = 1 / water.wall_margin;
    turnEagerness = zonal ? 1e6F : 2;
    smoothing = step / (step + kPoseSeconds);

    cruise = population.coefficient(&SwimParams::speed);
    drag = population.coefficient(&SwimParams::drag);
    formDrag = population.coefficient([&](const Traits& own) {
        return water.water_density * own(&BodyParams::drag_coefficient) * own(&BodyParams::area) /
               (2 * own(&BodyParams::mass));
    });
    burnAcceleration = population.coefficient([&](const Traits& own) {
        const double topSpeed = own(&SwimParams::speed) * own(&DashParams::multiplier);
        return own(&SwimParams::thrust) * water.acceleration * topSpeed;
    });
    if (const auto* strokes = population.find<Strokes>(); strokes != nullptr && strokes->strength.present())
        strength.each = &strokes->strength;
    turnSine = population.coefficient([&](const Traits& own) {
        const double rate =
            zonal ? math::radians(own(&FlockParams::turn_degrees_per_second)) : own(&SwimParams::turn_rate);
        return std::min(1.0, math::sinCos(std::min(rate * step, math::kPi / 2)).sin);
    });
    if (!zonal) headingInertia = cruise;
    minSpeed = population.coefficient(&SwimParams::min_speed);
    maxSpeed = population.coefficient(&SwimParams::max_speed);
    maxAcceleration = population.coefficient(&SwimParams::max_acceleration);
    propulsion = population.coefficient(&SwimParams::propulsion);
    fleeWeight = population.coefficient([&](const Traits& own) {
        return species.followsPolicy() ? 0 : own(&FleeParams::weight) * own(&FleeParams::force);
    });
    speedBoost = population.coefficient(&FleeParams::speed_boost);
    accelerationBoost = population.coefficient(&FleeParams::acceleration_boost);
    restingCost = population.coefficient([](const Traits& own) { return 1 / own(&LifeParams::starve_time); });
    swimCost = population.coefficient(&LifeParams::swim_cost);
}

}  // namespace shoal
