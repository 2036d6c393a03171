#include "core/mechanisms/swimming/swimming.h"

#include "core/mechanisms/swimming/readings.h"
#include "core/mechanisms/swimming/remainders.h"
#include "core/world/intent.h"

namespace shoal {
namespace {

bool isUrgent(State state) {
    return state == State::Flee || state == State::Hunt || state == State::Surface;
}

double drawCoast(const Population& population, Random& random) {
    const Pair& coast = population.species().swim.coast;
    return random.between(coast[0], coast[1]);
}

/// Log-normal, with a mean of 1. It is cut at three deviations, which bounds the speed.
double drawFactor(double spread, Random& random) {
    return spread > 0 ? math::exp(spread * (std::clamp(random.normal(), -3.0, 3.0) - spread / 2)) : 1;
}

void bindSwimming(World& world, Population& population) {
    bindRemainders(world, population);
    if (population.species().swim.gait != Gait::BurstCoast || population.find<Strokes>()) return;
    auto& strokes = population.attach<Strokes>();
    population.add("gait_until", strokes.until);
    population.add("burning", strokes.burning);
    if (population.species().swim.strength_spread > 0) population.add("burn_strength", strokes.strength);
}

/// Puts a new creature at a random point of its cycle of burn and coast.
void startGait(const World& world, Population& population, std::size_t row, const Newcomer&, Random& random) {
    population.throttle[row] = 1;
    if (auto* strokes = population.find<Strokes>()) {
        const double coast = drawCoast(population, random);
        const double left = random.between(0, population.traits(row)(&SwimParams::burn) + coast);
        const bool burning = left >= coast;
        strokes->burning[row] = burning ? 1 : 0;
        if (strokes->strength.present()) strokes->strength[row] = 1;
        population.throttle[row] = burning ? 1 : 0;
        strokes->until[row] = world.afterSteps(1 + world.stepsAtLeastOne(burning ? left - coast : left));
    }
    population.effort[row] = population.throttle[row];
}

void clearSteering(const Step&, Population& population) {
    // A schooling rule overwrites it.
    if (active(population.species().flock) && !population.species().followsPolicy()) return;
    population.steering.zero(population.size());
    population.steeringWeight.zero(0, population.size());
}

void switchPhase(const World& world, const Population& population, Strokes& strokes, std::size_t row) {
    const Traits own = population.traits(row);
    Random random = world.random(population.id[row], Purpose::Gait);
    Tick coast = 0;
    if (strokes.burning[row] != 0) {
        coast = world.steps(drawCoast(population, random) *
                            (isUrgent(population.state[row]) ? own(&SwimParams::urgent_coast) : 1));
    }
    strokes.burning[row] = coast == 0 ? 1 : 0;
    if (coast > 0) {
        strokes.until[row] = world.afterSteps(coast);
        return;
    }
    const double burn = own(&SwimParams::burn) * drawFactor(own(&SwimParams::burn_spread), random);
    strokes.until[row] = world.afterSteps(world.stepsAtLeastOne(burn));
    if (strokes.strength.present())
        strokes.strength[row] = static_cast<float>(drawFactor(own(&SwimParams::strength_spread), random));
}

void setThrottle(const Step& step, Population& population) {
    auto* strokes = population.find<Strokes>();
    if (strokes != nullptr) {
        const auto isDue = [until = strokes->until.data(), now = step.world.now()](std::size_t row) {
            return until[row] <= now;
        };
        step.forRowsWhere(population, isDue,
                          [&](std::size_t row) { switchPhase(step.world, population, *strokes, row); });
    }
    step.workers.forChunks(population.size(), [&](std::size_t first, std::size_t last) {
        float* throttle = population.throttle.data();
        if (strokes != nullptr) {
            std::copy(&strokes->burning[first], &strokes->burning[last], throttle + first);
        } else {
            std::fill(throttle + first, throttle + last, 1.0F);
        }
    });
}

PullNames swimmingPulls(const World& world, const Population&) {
    return glm::all(world.space.wraps) ? PullNames{"urge"} : PullNames{"walls", "urge"};
}

void takeUpIntents(const Decided& decided) {
    // Far above any weight in a scenario, and far below where squares overflow.
    constexpr float kStrongestUrge = 1e6F;
    const World& world = decided.world;
    Population& population = decided.population;
    decided.forEach([&](std::size_t row, const Intent& intent) {
        const Traits own = population.traits(row);
        population.nextDecision[row] = world.afterSteps(world.stepsPerDecision(own));
        const bool isNumber = glm::dot(intent.urge, intent.urge) >= 0;
        const Vec3 urge = isNumber ? glm::clamp(intent.urge, -kStrongestUrge, kStrongestUrge) : Vec3(0);
        population.urge.set(row, urge * static_cast<float>(own(&SwimParams::speed)));
        enterState(world, population, row, intent.state);
    });
}

}  // namespace

void enterState(const World& world, Population& population, std::size_t row, State state) {
    const bool hurries = isUrgent(state) && !isUrgent(population.state[row]);
    population.state[row] = state;
    auto* strokes = hurries ? population.find<Strokes>() : nullptr;
    if (strokes == nullptr || strokes->burning[row] != 0) return;
    const double left = -world.secondsSince(strokes->until[row]);
    strokes->until[row] =
        world.after(std::max(0.0, left) * population.traits(row)(&SwimParams::urgent_coast));
}

double distanceToWall(const Senses& it) {
    const float side = it.world.space.distanceToSide(it.position());
    return std::max(0.0F, std::min(side, it.world.gapToFloor(it.position(), side).distance));
}

WallView viewOfWalls(const Senses& it) {
    const World& world = it.world;
    if (!world.space.hasFloor()) return {};
    const auto range = static_cast<float>(2 * world.scenario->world.wall_margin);
    const auto nearnessAt = [&](float distance) { return std::max(1.0F - distance / range, 0.0F); };
    const Vec3 place = it.position();
    const Gap floor = world.gapToFloor(place, range);
    return {std::max(0.0F, it.depth() / -std::min(world.floorAt(place), kShoreline)),
            nearnessAt(std::min(world.space.distanceToSide(place), floor.distance)),
            world.space.awayFromSides(place, range) + floor.away * nearnessAt(floor.distance)};
}

Mechanism swimmingMechanism() {
    return {.bind = bindSwimming,
            .start = startGait,
            .stages = {{Phase::Sense, "flock", clearSteering},
                       {Phase::Steer, "decide", setThrottle},
                       {Phase::Swim, "move", swim},
                       {Phase::Move, "move", move}},
            .pulls = swimmingPulls,
            .carryOut = takeUpIntents};
}

}  // namespace shoal
