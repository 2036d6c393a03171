#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "core/base/math.h"
#include "core/scenario/schema/parameter_table.h"

namespace shoal {

inline Vec3 toVec3(const Triple& value) {
    return {value[0], value[1], value[2]};
}

inline Triple toTriple(Vec3 value) {
    return {value.x, value.y, value.z};
}

struct Ball {
    Vec3 center{};
    float radius = 0;
};

/// The box of water, or the upright cylinder within it. It answers whatever asks for a distance, a wall or an
/// inside; World adds the ground. Each axis wraps around, or has walls, by itself.
struct Space {
    /// The distance to a wall that is not there.
    static constexpr float kNoWall = 1e9F;

    Vec3 size{};
    Vec3 low{};
    Vec3 high{};
    glm::bvec3 wraps{};
    bool periodic = false;  ///< on any axis
    bool planar = false;
    float radius = 0;  ///< of a cylinder

    Space() = default;
    explicit Space(const WorldParams& world)
        : size(toVec3(world.size)),
          low(-size.x / 2, -size.y, -size.z / 2),
          high(size.x / 2, 0, size.z / 2),
          wraps(glm::bvec3(world.boundary == Boundary::Periodic) ||
                glm::bvec3(world.boundary == Boundary::Open, false, world.boundary == Boundary::Open)),
          periodic(glm::any(wraps)),
          planar(world.planar),
          radius(world.boundary == Boundary::Cylinder ? std::min(size.x, size.z) / 2 : 0) {}

    /// And so a surface.
    bool hasFloor() const { return !wraps.y; }

    /// The shortest way around the world, or kNoWall. A search that is wider meets a creature twice.
    float shortestLap() const {
        const Vec3 laps = glm::mix(Vec3(kNoWall), size, wraps);
        return std::min({laps.x, laps.y, laps.z});
    }

    /// The whole turns around the world in a way, in meters.
    template <class Vector>
    Vector laps(Vector way) const {
        return periodic ? Vector(wraps) * Vector(size) * glm::round(way / Vector(size)) : Vector(0);
    }

    /// The shortest way from one point to another.
    template <class Vector = Vec3>
    Vector offset(Vector from, Vector to) const {
        return to - from - laps(to - from);
    }

    /// The high corner of the least box around the water.
    Vec3 corner() const { return radius > 0 ? Vec3(radius, 0, radius) : high; }

    /// A point past a seam comes in on the other side, and one past a wall stops at it.
    Vec3 nearestInWater(Vec3 point) const {
        for (int axis = 0; periodic && axis < 3; ++axis) {
            if (wraps[axis] && (point[axis] < low[axis] || point[axis] > high[axis]))
                point[axis] -= size[axis] * std::floor((point[axis] - low[axis]) / size[axis]);
        }
        const float fromAxis = radius > 0 ? std::sqrt(point.x * point.x + point.z * point.z) : 0;
        if (fromAxis > radius + slack()) point *= Vec3(radius / fromAxis, 1, radius / fromAxis);
        return glm::clamp(point, low, high);
    }

    bool holds(Vec3 point) const { return nearestInWater(point) == point; }

    /// To the nearest upright wall; negative beyond it.
    float distanceToSide(Vec3 point) const {
        if (radius > 0) return radius - glm::length(math::level(point));
        const Vec3 gaps = glm::mix(high - glm::abs(point), Vec3(kNoWall), wraps);
        return std::min(gaps.x, gaps.z);
    }

    /// The sum of the upright walls' normals, each fading from 1 at its wall to 0 at `range` from it.
    Vec3 awayFromSides(Vec3 point, float range) const {
        const auto nearness = [&](auto gap) { return glm::max(1.0F - gap / range, 0.0F); };
        if (radius > 0)
            return math::directionOr(-math::level(point), Vec3(0)) * nearness(distanceToSide(point));
        return math::level(glm::mix(nearness(point - low) - nearness(high - point), Vec3(0), wraps));
    }

    /// More than rounding can move a coordinate; searches widen by it so that they miss nothing.
    float slack() const { return std::max({size.x, size.y, size.z}) * 1e-6F; }
};

}  // namespace shoal
