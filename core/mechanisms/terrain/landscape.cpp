#include "core/mechanisms/terrain/landscape.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/scenario/terrain/terrain_source.h"

namespace shoal {
namespace {

/// 0 up to `from`, 1 from `to` on, and smooth between.
float ramp(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

/// Smooth noise from −1 to 1, with features about 1 apart. Each layer is unlike the others.
struct LandNoise {
    std::uint64_t seed;

    float operator()(std::uint64_t layer, float x, float z) const {
        const float left = std::floor(x);
        const float near = std::floor(z);
        const auto corner = [&](int right, int far) {
            std::uint64_t mixed = seed * 64 + layer;
            for (const int part : {static_cast<int>(left) + right, static_cast<int>(near) + far, 0}) {
                mixed =
                    (mixed ^ static_cast<std::uint32_t>(part) * 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U;
                mixed ^= mixed >> 31;
            }
            return static_cast<float>(mixed >> 40) * 0x1p-23F - 1;
        };
        const float across = ramp(0, 1, x - left);
        return glm::mix(glm::mix(corner(0, 0), corner(1, 0), across),
                        glm::mix(corner(0, 1), corner(1, 1), across), ramp(0, 1, z - near));
    }

    /// Rounded lumps with creases between them, on axes that are turned away from the grid's.
    float boulders(Vec3 place) const {
        const float x = 0.8F * place.x + 0.6F * place.z;
        const float z = 0.8F * place.z - 0.6F * place.x;
        return std::abs((*this)(0, x / 3.4F, z / 3.4F)) + 0.45F * std::abs((*this)(1, z / 1.5F, x / 1.5F)) -
               0.55F;
    }
};

/// Sand that rises toward +z, behind a barrier reef with a pass through it and spurs on its seaward face.
void shapeLagoon(Seabed& seabed, const Space& space, const TerrainParams& params, const LandNoise& noise) {
    const auto rough = static_cast<float>(params.roughness);
    const float pass = 0.25F + 0.3F * noise(2, 0, 0);
    for (std::size_t index = 0; index < seabed.floor.values.size(); ++index) {
        const Vec3 place = seabed.floor.point(index);
        // Both run from −1 to 1, and heights are shares of the depth.
        const float u = place.x / space.high.x;
        const float v = place.z / space.high.z;
        const float sand =
            0.05F + static_cast<float>(params.slope) * ramp(-0.7F, 1.2F, v + 0.25F * noise(3, 1.3F * u, v)) +
            rough *
                (0.035F * noise(4, 3 * u + v, 3 * v - u) + 0.012F * noise(5, 5 * u + 4 * v, 11 * v - 5 * u));
        const float inshore =
            v + 0.68F - 0.2F * u * u + 0.09F * noise(6, 2.2F * u, 0) + 0.035F * noise(7, 7 * u, 7 * v);
        const float spurs = 0.06F * rough * noise(8, 13 * u, 2 * v);
        const float reef = ramp(-0.3F, -0.04F, inshore + spurs) *
                           (1 - ramp(0.02F, 0.3F, inshore + spurs / 3)) *
                           (0.12F + 0.88F * ramp(0.04F, 0.22F, std::abs(u - pass + 0.3F * inshore)));
        const float rise = std::max(0.0F, static_cast<float>(params.crest) - sand) * reef *
                           (0.92F + 0.08F * noise(9, 4 * u, 4 * v));
        const float rock = ramp(0.02F, 0.12F, rise);
        seabed.rock.values[index] = rock;
        seabed.floor.values[index] = space.low.y + space.size.y * std::clamp(sand + rise, 0.0F, 0.95F) +
                                     rock * rough * std::min(0.7F, space.size.y / 20) * noise.boulders(place);
    }
}

/// Calls visit(index, point, level distance) for the grid's points within the radius.
template <class Visit>
void forPointsNear(const Relief& relief, Vec3 center, float radius, const Visit& visit) {
    const Vec3 first = glm::max((center - radius - relief.low) * relief.perMeter, 0.0F);
    const Vec3 last = glm::min((center + radius - relief.low) * relief.perMeter,
                               Vec3(relief.pointsX - 1, 0, relief.pointsZ - 1));
    for (auto z = static_cast<int>(first.z); z <= static_cast<int>(last.z); ++z) {
        for (auto x = static_cast<int>(first.x); x <= static_cast<int>(last.x); ++x) {
            const std::size_t index = static_cast<std::size_t>(z) * relief.pointsX + x;
            const Vec3 point = relief.point(index);
            if (const float distance = glm::length(math::level(point - center)); distance < radius)
                visit(index, point, distance);
        }
    }
}

/// Of some random places on the floor that suit, the farthest from those taken and from the walls.
template <class Suits>
std::optional<Vec3> roomiestPlace(const Seabed& seabed, const Space& space, std::span<const Vec3> taken,
                                  Random& random, const Suits& suits) {
    constexpr int kCandidates = 12, kMostTries = 400;
    const Vec3 corner = space.corner();
    std::optional<Vec3> best;
    float most = 0;
    for (int tries = 0, found = 0; tries < kMostTries && found < kCandidates; ++tries) {
        Vec3 place{random.between(-corner.x, corner.x), 0, random.between(-corner.z, corner.z)};
        float room = 1.2F * space.distanceToSide(place);
        place.y = seabed.floor.at(place);
        if (room <= 0 || !suits(place)) continue;
        ++found;
        for (const Vec3 other : taken) room = std::min(room, glm::length(math::level(other - place)));
        if (room > most) best = place;
        most = std::max(most, room);
    }
    return best;
}

/// Flat-topped mounds of rock on the sand. Returns their places.
std::vector<Vec3> raiseKnolls(Seabed& seabed, const Space& space, const TerrainParams& params,
                              const LandNoise& noise, Random& random) {
    std::vector<Vec3> knolls;
    for (int made = 0; made < params.knolls; ++made) {
        const auto foot = roomiestPlace(seabed, space, knolls, random,
                                        [&](Vec3 place) { return seabed.isSandUnderWater(place); });
        if (!foot) break;
        knolls.push_back(*foot);
        const auto radius =
            static_cast<float>(random.between(params.knoll_radius[0], params.knoll_radius[1]));
        const float height =
            std::min(radius * static_cast<float>(random.between(0.4, 0.75)), -0.35F * foot->y);
        forPointsNear(seabed.floor, *foot, 1.3F * radius, [&](std::size_t index, Vec3 point, float distance) {
            const float out =
                distance / radius * (1 + 0.22F * noise(10, 1.6F * point.x / radius, 1.6F * point.z / radius));
            const float top = foot->y + height * (1 + 0.3F * static_cast<float>(params.roughness) *
                                                          ramp(0.3F, 0.6F, out) * noise.boulders(point));
            seabed.floor.values[index] += std::max(0.0F, top - point.y) * (1 - ramp(0.42F, 1, out));
            seabed.rock.values[index] = std::max(seabed.rock.values[index], 1 - ramp(0.82F, 1, out));
        });
    }
    return knolls;
}

/// Lays the floor's points along one side of a grid so that each cell's center has one, and no ridge is lost
/// between them. Of many cells, each has one point and no more.
struct GridSide {
    int cells;
    int pointsPerCell;

    GridSide(int count, int usualPoints)
        : cells(count), pointsPerCell(count > 256 ? 1 : 2 * std::max(1, usualPoints / (2 * count))) {}

    int points() const { return pointsPerCell == 1 ? cells : cells * pointsPerCell + 1; }
    int centerOf(int cell) const { return cell * pointsPerCell + pointsPerCell / 2; }
    double shareAt(int point) const { return (0.5 + 1.0 * (point - centerOf(0)) / pointsPerCell) / cells; }
};

/// Between two cells of land that touch only at a corner, the floor would sag under water.
void joinLandAtCorners(Relief& floor, const HeightGrid& grid, const GridSide& across, const GridSide& down) {
    const auto height = [&](int column, int row) { return (*grid.heights)[row * grid.columns + column]; };
    const int steps = across.pointsPerCell + down.pointsPerCell;
    for (int row = 0; row + 1 < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            for (const int side : {-1, 1}) {
                if (column + side < 0 || column + side == grid.columns) continue;
                const float top = std::min(height(column, row), height(column + side, row + 1));
                if (top <= kShoreline ||
                    std::max(height(column + side, row), height(column, row + 1)) > kShoreline)
                    continue;
                for (int step = 1; step < steps; ++step) {
                    const int over = (step * across.pointsPerCell + steps / 2) / steps;
                    floor.values[(down.centerOf(row) + step - over) * floor.pointsX +
                                 across.centerOf(column) + side * over] = top;
                }
            }
        }
    }
}

void stretchGrid(Seabed& seabed, const Space& space, const HeightGrid& grid) {
    const GridSide across(grid.columns, seabed.floor.pointsX);
    const GridSide down(grid.rows, seabed.floor.pointsZ);
    seabed.floor = seabed.rock = Relief(space, 0, across.points(), down.points());
    for (int z = 0; z < down.points(); ++z) {
        for (int x = 0; x < across.points(); ++x)
            seabed.floor.values[z * across.points() + x] =
                std::max(space.low.y, grid.at(across.shareAt(x), down.shareAt(z)));
    }
    joinLandAtCorners(seabed.floor, grid, across, down);
    // A file says nothing of what the ground is made of, so steep ground counts as rock.
    for (std::size_t index = 0; index < seabed.floor.values.size(); ++index)
        seabed.rock.values[index] =
            1 - ramp(0.7F, 0.9F, seabed.floor.sample(seabed.floor.point(index)).normal().y);
}

void growCoral(Seabed& seabed, const Space& space, const CoralParams& params, std::vector<Vec3> places,
               Random& random) {
    const auto count = static_cast<std::size_t>(params.count);
    while (places.size() < count) {
        const auto next =
            roomiestPlace(seabed, space, places, random, [](Vec3 place) { return place.y < 4 * kShoreline; });
        if (!next) break;
        places.push_back(*next);
    }
    places.resize(std::min(count, places.size()));
    for (Vec3 center : places) {
        center.y = seabed.floor.at(center);
        const float radius = std::min(static_cast<float>(random.between(params.radius[0], params.radius[1])),
                                      -0.6F * center.y);
        seabed.coral.push_back({center, radius});
        forPointsNear(seabed.floor, center, radius, [&](std::size_t index, Vec3, float distance) {
            float& top = seabed.canopy.values[index];
            top = std::max(top, center.y + std::sqrt(radius * radius - distance * distance));
            seabed.rock.values[index] = 1;
        });
    }
}

void findWater(Seabed& seabed, const Space& space) {
    std::vector<bool> water(seabed.canopy.values.size());
    for (std::size_t index = 0; index < water.size(); ++index) {
        const Vec3 point = seabed.canopy.point(index);
        water[index] = seabed.canopy.at(point) <= kShoreline && space.holds(point);
    }
    seabed.nearestWater = nearestMarked(water, seabed.canopy.pointsX);
    if (seabed.nearestWater.empty())
        throw InputError("the terrain leaves no water within the walls; lower it, or deepen world.size");
}

}  // namespace

void setUpSeabed(World& world) {
    const Scenario& scenario = *world.scenario;
    if (world.seabed || !(active(scenario.terrain) || active(scenario.coral))) return;
    const Space& space = world.space;
    const TerrainParams terrain = scenario.terrain.value_or(TerrainParams{});
    const LandNoise noise{static_cast<std::uint64_t>(terrain.seed)};
    Random random(noise.seed, 0, 0, Purpose::Spawn);
    Seabed seabed;
    seabed.floor = Relief(space, space.low.y);
    seabed.rock = Relief(space, 0);
    std::vector<Vec3> knolls;
    if (active(scenario.terrain) && !terrain.file.empty()) {
        stretchGrid(seabed, space, terrainNamed(scenario, terrain.file));
    } else if (active(scenario.terrain)) {
        shapeLagoon(seabed, space, terrain, noise);
        knolls = raiseKnolls(seabed, space, terrain, noise, random);
        for (float& height : seabed.floor.values) height = std::clamp(height, space.low.y, space.low.y / 25);
    }
    seabed.survey();
    seabed.canopy = seabed.floor;
    if (active(scenario.coral)) growCoral(seabed, space, *scenario.coral, std::move(knolls), random);
    findWater(seabed, space);
    world.seabed = std::make_shared<const Seabed>(std::move(seabed));
}

}  // namespace shoal
