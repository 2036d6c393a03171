#include "core/mechanisms/current/current.h"

#include "core/mechanisms/coral/coral.h"
#include "core/mechanisms/swimming/remainders.h"

namespace shoal {
namespace {

/// The tide has made seconds / period + lead turns.
struct Tide : Component {
    double period = 0;
    double lead = 0;
};

double turnsIn(double seconds, double period) {
    return period > 0 ? seconds / std::max(period, 1e-9) : 0;
}

math::SinCos sinCosOfTurns(double turns) {
    return math::sinCos(2 * math::kPi * (turns - std::floor(turns)));
}

void setUpTide(World& world) {
    if (active(world.scenario->current)) world.keep("tide_lead", world.attach<Tide>().lead);
}

/// A new period takes up the tide where the old one left it.
void retimeTide(World& world, Population&) {
    auto* tide = world.find<Tide>();
    if (tide == nullptr) return;
    const double now = world.scenario->seconds(world.tick);
    const double former = std::exchange(tide->period, world.scenario->current->period);
    tide->lead = tide->period > 0 ? tide->lead + (turnsIn(now, former) - turnsIn(now, tide->period)) : 0;
}

/// A velocity is through the water, so the flow is added to the move. Air and coral are out of the flow.
void drift(const Step& step, Population& population) {
    const World& world = step.world;
    if (!active(world.scenario->current)) return;
    const Space space = world.space;
    const Vec3 shift = currentOver(world, world.dt()) * static_cast<float>(world.dt());
    Vec3Column* rest = population.get<Remainders>().position.get();
    const auto* homes = population.find<Homes>();
    step.forRows(population, [&](std::size_t row) {
        if (population.position.y[row] > 0 || (homes != nullptr && homes->sheltered[row] != 0)) return;
        const Vec3 start = population.position[row];
        const Vec3 owed = rest != nullptr ? shift + (*rest)[row] : shift;
        const Vec3 place = start + owed;
        if (rest != nullptr) rest->set(row, owed - (place - start));
        population.position.set(row, space.nearestInWater(place));
    });
}

}  // namespace

Vec3 currentOver(const World& world, double seconds) {
    const Scenario& scenario = *world.scenario;
    if (!active(scenario.current)) return Vec3(0);
    const double period = scenario.current->period;
    double tide =
        sinCosOfTurns(turnsIn(scenario.seconds(world.tick) - seconds / 2, period) + world.get<Tide>().lead)
            .cos;
    // The mean of a cosine is its middle value times this, which for a short stretch is 1.
    if (const double half = turnsIn(seconds / 2, period); half > 1e-3)
        tide *= sinCosOfTurns(half).sin / (2 * math::kPi * half);
    const Vec3 flow = toVec3(scenario.current->velocity) * static_cast<float>(tide);
    return scenario.world.planar ? math::level(flow) : flow;
}

Mechanism currentMechanism() {
    return {.setUp = setUpTide, .bind = retimeTide, .stages = {{Phase::Move, "move", drift}}};
}

}  // namespace shoal
