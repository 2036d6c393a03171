#include "core/world/seabed.h"

namespace shoal {
namespace {

constexpr int kTilePoints = 8;

int tileOf(const Relief& relief, int x, int z) {
    return z / kTilePoints * (relief.pointsX / kTilePoints + 1) + x / kTilePoints;
}

int pointsAlong(float side) {
    return 1 + std::clamp(static_cast<int>(2 * side), 64, 512);
}

}  // namespace

Relief::Relief(const Space& space, float value)
    : Relief(space, value, pointsAlong(space.size.x), pointsAlong(space.size.z)) {}

Relief::Relief(const Space& space, float value, int alongX, int alongZ)
    : pointsX(alongX),
      pointsZ(alongZ),
      low(math::level(space.low)),
      perMeter(Vec3(pointsX - 1, 0, pointsZ - 1) / space.size),
      values(static_cast<std::size_t>(pointsX) * pointsZ, value) {}

Vec3 Relief::point(std::size_t index) const {
    const std::size_t row = index / pointsX;
    return {std::min(low.x + static_cast<float>(index % pointsX) / perMeter.x, -low.x), values[index],
            std::min(low.z + static_cast<float>(row) / perMeter.z, -low.z)};
}

std::optional<Vec3> Relief::ridgeBetween(Vec3 from, Vec3 to, float least) const {
    const Vec3 start = cellOf(from);
    const Vec3 end = cellOf(to);
    const Vec3 way = end - start;
    float first = 2;
    for (const int axis : {0, 2}) {
        const auto last = static_cast<int>(std::max(start[axis], end[axis]));
        for (int line = static_cast<int>(std::min(start[axis], end[axis])) + 1; line <= last; ++line) {
            const float share = (static_cast<float>(line) - start[axis]) / way[axis];
            Vec3 cell = start + way * share;
            cell[axis] = static_cast<float>(line);
            if (sampleCell(cell).value > std::min(kShoreline, std::max(cell.y, least)))
                first = std::min(first, share);
        }
    }
    if (first > 1) return std::nullopt;
    const Vec3 cell = start + way * std::max(0.0F, first - 0.01F / glm::length(math::level(way)));
    return Vec3(low.x + cell.x / perMeter.x, cell.y, low.z + cell.z / perMeter.z);
}

void Seabed::survey() {
    peaks.assign(tileOf(floor, floor.pointsX - 1, floor.pointsZ - 1) + 1, -Space::kNoWall);
    for (int z = 0; z < floor.pointsZ; ++z) {
        for (int x = 0; x < floor.pointsX; ++x) {
            float& peak = peaks[tileOf(floor, x, z)];
            peak = std::max(peak, floor.values[z * floor.pointsX + x]);
        }
    }
    hasLand = std::ranges::max(peaks) > kShoreline;
}

Gap Seabed::gapAt(Vec3 place, float range) const {
    const Relief::Sample below = floor.sample(place);
    Gap gap{place.y - below.value};
    const auto consider = [&](Vec3 top) {
        const Vec3 away = place - Vec3(top.x, std::min(top.y, place.y), top.z);
        if (glm::length(away) < gap.distance)
            gap = {glm::length(away), math::directionOr(away, below.normal())};
    };
    // On an even slope the nearest point lies along the normal, and between the grid's points.
    const Vec3 foot = place - below.normal() * (gap.distance * below.normal().y);
    consider({foot.x, floor.at(foot), foot.z});

    const glm::ivec3 first = floor.cellOf(place - std::min(range, gap.distance));
    const glm::ivec3 last = floor.cellOf(place + std::min(range, gap.distance));
    const Vec3 span = Vec3(kTilePoints - 1) / Vec3(floor.perMeter.x, 1, floor.perMeter.z);
    for (int tileZ = first.z - first.z % kTilePoints; tileZ <= last.z; tileZ += kTilePoints) {
        for (int tileX = first.x - first.x % kTilePoints; tileX <= last.x; tileX += kTilePoints) {
            const Vec3 corner = floor.point(tileZ * floor.pointsX + tileX);
            Vec3 nearest = glm::clamp(place, corner, corner + span);
            nearest.y = std::min(place.y, peaks[tileOf(floor, tileX, tileZ)]);
            if (glm::length(place - nearest) >= std::min(range, gap.distance)) continue;
            for (int z = tileZ; z < std::min(tileZ + kTilePoints, floor.pointsZ); ++z) {
                for (int x = tileX; x < std::min(tileX + kTilePoints, floor.pointsX); ++x)
                    consider(floor.point(z * floor.pointsX + x));
            }
        }
    }
    return gap;
}

Vec3 Seabed::nearestOpen(Vec3 place, float radius) const {
    if (canopy.at(place) > kShoreline) {
        const Vec3 cell = glm::round((place - floor.low) * floor.perMeter);
        const Vec3 water = floor.point(
            nearestWater[std::clamp(static_cast<int>(cell.z), 0, floor.pointsZ - 1) * floor.pointsX +
                         std::clamp(static_cast<int>(cell.x), 0, floor.pointsX - 1)]);
        place = {water.x, place.y, water.z};
    }
    place.y = std::max(place.y, lowestOver(canopy.at(place), radius));
    return place;
}

}  // namespace shoal
