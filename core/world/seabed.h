#pragma once

#include <optional>
#include <vector>

#include "core/base/math.h"
#include "core/scenario/space.h"
#include "core/scenario/terrain/height_grid.h"

namespace shoal {

/// Values at evenly spaced points that span the world from wall to wall, and bilinear between them.
struct Relief {
    int pointsX = 0;
    int pointsZ = 0;
    Vec3 low{};                 ///< x and z of the first point
    Vec3 perMeter{};            ///< points to the meter, along x and z
    std::vector<float> values;  ///< [z * pointsX + x]

    Relief() = default;
    /// A point about every half meter, or 513 to a side.
    Relief(const Space& space, float value);
    Relief(const Space& space, float value, int alongX, int alongZ);

    /// A point of the grid, with its value for y.
    Vec3 point(std::size_t index) const;

    struct Sample {
        float value;
        float slopeX, slopeZ;

        Vec3 normal() const { return glm::normalize(Vec3(-slopeX, 1, -slopeZ)); }
    };

    /// A place's x and z counted in points. Beyond a wall it is as at the wall.
    Vec3 cellOf(Vec3 place) const {
        return {std::clamp((place.x - low.x) * perMeter.x, 0.0F, static_cast<float>(pointsX - 1)), place.y,
                std::clamp((place.z - low.z) * perMeter.z, 0.0F, static_cast<float>(pointsZ - 1))};
    }

    /// The place's y is not used.
    Sample sample(Vec3 place) const { return sampleCell(cellOf(place)); }
    Sample sampleCell(Vec3 cell) const {
        const float x = cell.x;
        const float z = cell.z;
        const int column = std::min(static_cast<int>(x), pointsX - 2);
        const int row = std::min(static_cast<int>(z), pointsZ - 2);
        const float across = x - static_cast<float>(column);
        const float down = z - static_cast<float>(row);
        const float* near = &values[row * pointsX + column];
        const float* far = near + pointsX;
        const float nearRise = near[1] - near[0];
        const float farRise = far[1] - far[0];
        const float nearValue = near[0] + nearRise * across;
        const float rise = far[0] + farRise * across - nearValue;
        return {nearValue + rise * down, (nearRise + (farRise - nearRise) * down) * perMeter.x,
                rise * perMeter.z};
    }
    float at(Vec3 place) const { return sample(place).value; }

    /// The place just short of the first land on a straight way, or of the first ground that is higher than
    /// both the way and `least`. It looks where the way crosses the grid's lines, on which all ridges lie.
    std::optional<Vec3> ridgeBetween(Vec3 from, Vec3 to, float least) const;

    bool operator==(const Relief&) const = default;
};

/// A dome of living coral: the part of this ball that is above the floor. Its center is on the floor.
struct CoralHead {
    Vec3 center{};
    float radius = 0;

    bool operator==(const CoralHead&) const = default;
};

/// From the nearest point of a surface to a place.
struct Gap {
    float distance = 0;
    Vec3 away = math::kUp;
};

/// The ground of a world with terrain or coral. It never changes during a run.
struct Seabed {
    Relief floor;   ///< heights; above kShoreline is land
    Relief canopy;  ///< the same with the coral on it, which only those that shelter there may enter
    Relief rock;    ///< 0 on sand, 1 on reef rock
    std::vector<CoralHead> coral;
    std::vector<std::uint32_t> nearestWater;  ///< for each point of the grid
    std::vector<float> peaks{};               ///< the floor's greatest height in each tile of points
    bool hasLand = false;

    /// Finds the last two, once the floor is made.
    void survey();

    /// To the nearest point of the floor within the range, as exactly as the grid's points are apart.
    Gap gapAt(Vec3 place, float range) const;

    std::optional<Vec3> landBetween(Vec3 from, Vec3 to) const {
        return hasLand ? floor.ridgeBetween(from, to, kShoreline) : std::nullopt;
    }

    /// The lowest that a body's center may be over ground of this height. In the shallows it is halfway up.
    static float lowestOver(float ground, float radius) { return ground + std::min(radius, -ground / 2); }

    /// The place itself if a body fits there; else above it, or in the nearest water.
    Vec3 nearestOpen(Vec3 place, float radius) const;

    bool isSandUnderWater(Vec3 place) const { return floor.at(place) <= kShoreline && rock.at(place) < 0.5F; }

    bool operator==(const Seabed&) const = default;
};

}  // namespace shoal
