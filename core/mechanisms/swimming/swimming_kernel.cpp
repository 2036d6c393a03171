#include "core/mechanisms/collisions/collisions.h"
#include "core/mechanisms/drafting/drafting.h"
#include "core/mechanisms/fleeing/fleeing.h"
#include "core/mechanisms/life/life.h"
#include "core/mechanisms/swimming/remainders.h"
#include "core/mechanisms/swimming/swimmer.h"
#include "core/mechanisms/swimming/swimming.h"
#include "core/world/simd/dispatch.h"
#include "core/world/stroke.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanisms/swimming/swimming_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// The sum, with what rounding left out of the earlier ones if there is a column to keep that in.
HWY_INLINE Vectors plusKept(const Vectors& value, const Vectors& change, Vec3Column* rest, std::size_t row) {
    if (rest == nullptr) return plus(value, change);
    const Vectors owed = plus(change, load(*rest, row));
    const Vectors sum = plus(value, owed);
    store(minus(owed, minus(sum, value)), *rest, row);
    return sum;
}

HWY_INLINE Floats penetrationCubed(Floats distance, Floats perMargin) {
    const Floats penetration = clamp(all(1.0F) - distance * perMargin, zeros(), all(1.0F));
    return penetration * penetration * penetration;
}

HWY_INLINE Mask needsAir(const Population& population, std::size_t row) {
    if (!population.breathesAir) return hn::FirstN(FloatTag(), 0);
    std::array<float, kLanes> flags;
    for (std::size_t lane = 0; lane < kLanes; ++lane) flags[lane] = population.needsAir(row + lane) ? 1 : 0;
    return hn::LoadU(FloatTag(), flags.data()) > zeros();
}

HWY_INLINE Vectors wallForce(const Swimmer& swimmer, const Vectors& position, Mask surfacing) {
    const glm::bvec3 wraps = swimmer.space.wraps;
    if (glm::all(wraps)) return zeroVectors();
    const Floats perMargin = all(swimmer.perWallMargin);
    const Vectors above = minus(position, all(swimmer.space.low));
    const Vectors below = minus(all(swimmer.space.high), position);
    const Floats surface =
        swimmer.openSurface ? zeros() : hn::IfThenZeroElse(surfacing, penetrationCubed(below.y, perMargin));
    Vectors push{penetrationCubed(above.x, perMargin) - penetrationCubed(below.x, perMargin),
                 penetrationCubed(above.y, perMargin) - surface,
                 penetrationCubed(above.z, perMargin) - penetrationCubed(below.z, perMargin)};
    if (swimmer.space.radius > 0) {
        const Vectors level{position.x, zeros(), position.z};
        const Floats inward = hn::Neg(penetrationCubed(all(swimmer.space.radius) - length(level), perMargin));
        const Vectors radial = times(directionOr(level, zeroVectors()), inward);
        push = {radial.x, push.y, radial.z};
    }
    const Vectors peak = all(glm::mix(Vec3(swimmer.wallPeak), Vec3(0), wraps));
    return {push.x * peak.x, push.y * peak.y, push.z * peak.z};
}

/// Turns toward a direction at a limited rate, and never past it.
HWY_INLINE Vectors turnToward(const Swimmer& swimmer, std::size_t row, const Vectors& heading,
                              const Vectors& wanted) {
    const Floats cos = dot(heading, wanted);
    const Vectors across = minus(wanted, times(heading, cos));
    const Floats sin = length(across);
    // Straight behind, either way around will do: take a level one.
    const Vectors sideways = directionOr({heading.z, zeros(), hn::Neg(heading.x)}, all(Vec3(1, 0, 0)));
    const Vectors aside =
        pick(sin > all(1e-4F), times(across, all(1.0F) / greater(sin, all(1e-4F))), sideways);
    const Floats most = load(swimmer.turnSine, row);
    const Floats eased = lesser(lesser(most, sin), most * sin * all(swimmer.turnEagerness));
    const Floats turn = pick(cos > zeros(), pick(sin > all(1e-4F), eased, zeros()), most);
    return directionOr(plus(times(heading, hn::Sqrt(all(1.0F) - turn * turn)), times(aside, turn)), heading);
}

/// One block of creatures, as the gaits see it.
struct Motion {
    Vectors velocity, heading, steering;
    Floats steeringWeight, throttle, speedBoost, accelerationBoost, drag;
};

HWY_INLINE void burstAndCoast(const Swimmer& swimmer, std::size_t row, Motion& motion) {
    const Vectors wanted = plusTimes(motion.steering, motion.heading, load(swimmer.headingInertia, row));
    motion.heading = turnToward(swimmer, row, motion.heading, directionOr(wanted, motion.heading));
    const Floats strength = load(swimmer.strength, row);
    const Vectors target = times(
        motion.heading, load(swimmer.cruise, row) * greater(motion.throttle, motion.speedBoost) * strength);
    const Floats most =
        load(swimmer.burnAcceleration, row) * all(swimmer.dt) * motion.accelerationBoost * strength;
    const Vectors gained = cappedAt(minus(target, motion.velocity), most);
    const Floats braking = motion.drag * all(swimmer.dt);
    const Mask burns = motion.throttle > zeros();
    if (swimmer.velocityRest == nullptr) {
        motion.velocity = pick(burns, plus(motion.velocity, gained), times(motion.velocity, decay(braking)));
    } else {
        const Vectors lost = times(motion.velocity, hn::Neg(braking * meanDecay(braking)));
        motion.velocity = plusKept(motion.velocity, pick(burns, gained, lost), swimmer.velocityRest, row);
    }
}

HWY_INLINE void atConstantSpeed(const Swimmer& swimmer, std::size_t row, Motion& motion) {
    motion.heading = turnToward(swimmer, row, motion.heading, directionOr(motion.steering, motion.heading));
    motion.velocity =
        times(motion.heading, load(swimmer.cruise, row) * greater(motion.throttle, motion.speedBoost));
}

/// A step's change of velocity, however large the rates: the force stays at its cap until the creature is
/// near enough to its goals, and then fades exponentially.
HWY_INLINE Vectors exactChange(const Motion& motion, const Vectors& force, Floats cap, Floats dt) {
    const auto changeIn = [&](Floats time, const Vectors& push, const Vectors& velocity,
                              Floats rate) HWY_ATTR {
        return times(minus(cappedAt(push, cap), times(velocity, motion.drag)), time * meanDecay(rate * time));
    };
    const Floats weight = motion.steeringWeight;
    const Floats atCap =
        lesser(greater(length(force) - cap, zeros()) / greater(cap * weight, all(1e-20F)), dt);
    const Vectors first = changeIn(atCap, force, motion.velocity, motion.drag);
    return plus(first, changeIn(dt - atCap, minus(force, times(first, weight)), plus(motion.velocity, first),
                                weight + motion.drag));
}

HWY_INLINE void continuously(const Swimmer& swimmer, std::size_t row, Motion& motion) {
    Vectors force = minus(motion.steering, times(motion.velocity, motion.steeringWeight));
    force = plusTimes(force, motion.heading, load(swimmer.propulsion, row));
    const Floats cap = load(swimmer.maxAcceleration, row) * motion.accelerationBoost;
    const Floats dt = all(swimmer.dt);
    Vectors free = times(plusTimes(motion.velocity, cappedAt(force, cap), dt), decay(motion.drag * dt));
    // That step lowers a steady speed by half of drag × dt.
    constexpr float kMostExplicitDrag = 0.015F;
    const Mask stiff = hn::Or(motion.steeringWeight * dt > all(kMostExplicitPull),
                              motion.drag * dt > all(kMostExplicitDrag));
    if (swimmer.velocityRest != nullptr || !none(stiff)) {
        const Vectors exact =
            plusKept(motion.velocity, exactChange(motion, force, cap, dt), swimmer.velocityRest, row);
        free = swimmer.velocityRest != nullptr ? exact : pick(stiff, exact, free);
    }
    const Floats speed = length(free);
    const Floats allowed = clamp(speed, load(swimmer.minSpeed, row),
                                 load(swimmer.maxSpeed, row) * greater(motion.throttle, motion.speedBoost));
    motion.heading = directionOr(free, motion.heading);
    motion.velocity = pick(allowed == speed, free, times(motion.heading, allowed));
}

/// Smoothed values that only the picture uses; they live in the state so that a rewind shows the same pose.
HWY_INLINE void animate(const Swimmer& swimmer, Population& population, std::size_t row,
                        const Vectors& oldHeading, const Vectors& heading, Floats exertion) {
    const auto smooth = [&](Column<float>& column, Floats target) HWY_ATTR {
        const Floats value = load(column, row) + (target - load(column, row)) * all(swimmer.smoothing);
        const Floats flushed = pick(hn::Abs(value) < all(1e-6F), zeros(), value);
        store(flushed, column, row);
        return flushed;
    };
    smooth(population.yawRate, (oldHeading.z * heading.x - oldHeading.x * heading.z) * all(1 / swimmer.dt));
    const Floats effort = smooth(population.effort, exertion);
    const Floats rate = all(kIdleStrokeRate) + all(1 - kIdleStrokeRate) * effort;
    const Floats stroke = load(population.stroke, row) + rate * all(swimmer.dt);
    store(pick(stroke < all(kStrokeWrap), stroke, stroke - all(kStrokeWrap)), population.stroke, row);
}

void swimRows(const Swimmer& swimmer, Population& population, std::size_t first, std::size_t last) {
    const Floats one = all(1.0F);
    const auto* streams = population.find<Slipstreams>();
    const auto* danger = population.find<Danger>();
    auto* life = population.find<Life>();
    for (std::size_t row = first; row < last; row += kLanes) {
        const Vectors position = load(population.position, row);
        const Vectors velocity = load(population.velocity, row);
        const Vectors heading = load(population.heading, row);
        const Mask surfacing = needsAir(population, row);
        const Floats speed = length(velocity);
        Motion motion{velocity,
                      heading,
                      load(population.steering, row),
                      load(population.steeringWeight, row),
                      load(population.throttle, row),
                      one,
                      one,
                      load(swimmer.drag, row) + load(swimmer.formDrag, row) * speed};
        if (streams != nullptr) motion.drag = motion.drag * (one - load(streams->draft, row));
        const auto addPull = [&](const char* name, const Vectors& pull) HWY_ATTR {
            motion.steering = plus(motion.steering, pull);
            if (const std::size_t lane = population.watched - row; lane < kLanes)
                population.notePull(population.watched, name, laneOf(pull, lane));
        };
        addPull("urge", load(population.urge, row));
        addPull("walls", wallForce(swimmer, position, surfacing));
        if (danger != nullptr) {
            const auto boosted = [&](const Coefficient& boost, Floats share) HWY_ATTR {
                return pick(share == one, load(boost, row), one + (load(boost, row) - one) * share);
            };
            const Floats panic = load(danger->panic, row);
            motion.speedBoost = boosted(swimmer.speedBoost, load(danger->effort(), row));
            motion.accelerationBoost = boosted(swimmer.accelerationBoost, panic);
            const Mask flees = hn::AndNot(surfacing, load(danger->threats, row) > zeros());
            const Floats weight = hn::IfThenElseZero(flees, load(swimmer.fleeWeight, row) * panic);
            const Vectors away = directionOr(load(danger->escape, row), heading);
            addPull("flight", times(away, weight * load(swimmer.cruise, row) * motion.speedBoost));
            motion.steeringWeight = motion.steeringWeight + weight;
        }
        // Only a written rule eases the throttle without closing it.
        const Mask eases = hn::And(motion.throttle > zeros(), motion.throttle < one);
        motion.speedBoost = pick(eases, motion.speedBoost * motion.throttle, motion.speedBoost);

        if (swimmer.space.planar) motion.steering.y = zeros();
        if (swimmer.gait == Gait::BurstCoast) {
            burstAndCoast(swimmer, row, motion);
        } else if (swimmer.constantSpeed) {
            atConstantSpeed(swimmer, row, motion);
        } else {
            continuously(swimmer, row, motion);
        }

        const Mask inAir = position.y > zeros();
        if (!none(inAir)) {
            const Vectors falling{velocity.x, velocity.y - all(swimmer.gravity * swimmer.dt), velocity.z};
            motion.velocity = pick(inAir, falling, motion.velocity);
            motion.heading = pick(inAir, directionOr(falling, heading), motion.heading);
            store(hn::IfThenZeroElse(inAir, motion.throttle), population.throttle, row);
        }
        const Mask working = hn::AndNot(inAir, motion.throttle > zeros());
        store(motion.velocity, population.velocity, row);
        store(motion.heading, population.heading, row);
        if (life != nullptr) {
            const Floats power = hn::IfThenElseZero(working, motion.drag * speed * speed);
            const Floats spent =
                (load(swimmer.restingCost, row) + load(swimmer.swimCost, row) * power) * all(swimmer.dt);
            store(spent, life->spent, row);
        }
        animate(swimmer, population, row, heading, motion.heading,
                hn::IfThenElseZero(working, greater(motion.throttle, motion.speedBoost)));
    }
}

HWY_INLINE Floats wrapped(Floats coordinate, float low, float high) {
    const Floats size = all(high - low);
    const Floats inside = coordinate - size * hn::Floor((coordinate - all(low)) / size);
    const Mask outside = hn::Or(coordinate < all(low), coordinate >= all(high));
    return pick(outside, clamp(inside, all(low), all(high)), coordinate);
}

/// A wall stops the motion into it.
HWY_INLINE void confine(Floats& coordinate, Floats& speed, Floats low, Floats high) {
    speed = pick(coordinate < low, greater(speed, zeros()),
                 pick(coordinate > high, lesser(speed, zeros()), speed));
    coordinate = clamp(coordinate, low, high);
}

HWY_INLINE void confineToCircle(Vectors& position, Vectors& velocity, Floats radius) {
    const Vectors level{position.x, zeros(), position.z};
    const Mask outside = length(level) > radius;
    const Vectors outward = directionOr(level, zeroVectors());
    position = pick(outside, {outward.x * radius, position.y, outward.z * radius}, position);
    velocity =
        pick(outside, minus(velocity, times(outward, greater(dot(velocity, outward), zeros()))), velocity);
}

void moveRows(const World& world, Population& population, std::size_t first, std::size_t last) {
    const Vec3 low = world.space.low;
    const Vec3 high = world.space.high;
    const auto dt = static_cast<float>(world.dt());
    const auto gravity = static_cast<float>(world.scenario->world.gravity);
    const bool canBreach = population.species().swim.can_breach;
    const auto* contacts = active(world.scenario->collisions) ? population.find<Contacts>() : nullptr;
    Vec3Column* rest = population.get<Remainders>().position.get();
    const glm::bvec3 wraps = world.space.wraps;
    for (std::size_t row = first; row < last; row += kLanes) {
        const Vectors start = load(population.position, row);
        Vectors velocity = load(population.velocity, row);
        Vectors position = plusKept(start, times(velocity, all(dt)), rest, row);
        // The velocity already has the whole step's gravity; half of it gives the exact parabola.
        const Mask inAir = start.y > zeros();
        position.y = pick(inAir, position.y + all(gravity * dt * dt / 2), position.y);
        if (contacts != nullptr) position = plusKept(position, load(contacts->nudge, row), rest, row);
        if (world.space.planar) {
            // Only bodies on one point are pushed out of the plane.
            position.y = start.y;
            velocity.y = zeros();
        }
        if (world.space.radius > 0) confineToCircle(position, velocity, all(world.space.radius));
        const auto bound = [&](int axis, Floats& coordinate, Floats& speed, Floats top) HWY_ATTR {
            if (!wraps[axis]) return confine(coordinate, speed, all(low[axis]), top);
            coordinate = wrapped(coordinate, low[axis], high[axis]);
        };
        const Floats sky = all(1e7F);
        bound(0, position.x, velocity.x, all(high.x));
        bound(1, position.y, velocity.y, canBreach ? sky : pick(inAir, sky, zeros()));
        bound(2, position.z, velocity.z, all(high.z));
        store(velocity, population.velocity, row);
        store(position, population.position, row);
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(swimRows);
HWY_EXPORT(moveRows);

void swim(const Step& step, Population& population) {
    const Swimmer swimmer(step.world, population);
    const auto kernel = SHOAL_KERNEL(swimRows, step.simd);
    step.workers.forChunks(population.size(), [&](std::size_t first, std::size_t last) {
        kernel(swimmer, population, first, last);
    });
}

void move(const Step& step, Population& population) {
    const auto kernel = SHOAL_KERNEL(moveRows, step.simd);
    step.workers.forChunks(population.size(), [&](std::size_t first, std::size_t last) {
        kernel(step.world, population, first, last);
    });
}

}  // namespace shoal
#endif
