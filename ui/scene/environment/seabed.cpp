#include "ui/scene/environment/seabed.h"

#include "ui/scene/frame/ground.h"
#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {
namespace {

constexpr std::size_t kMostKelpDrawn = 6000;

struct KelpShape {
    int fronds;
    int stalkSegments;
    int bladesPerFrond;
    int bladeSegments;
    float bladeWidth;
};

// A kelp vertex, as kelp.vert reads it. The position is the offset from the stalk. uv is the side of the
// ribbon (-1 to 1) and the way along the blade. The color holds the height on the frond (0 to 1), the frond's
// number, the biomass below which the blade is gone, and 1 on a stalk.

void addKelpStalk(SceneryMesh& mesh, const KelpShape& shape, int frond) {
    for (int segment = 0; segment <= shape.stalkSegments; ++segment) {
        const Rgba info(static_cast<float>(segment) / static_cast<float>(shape.stalkSegments), frond, 0, 1);
        const std::uint32_t left = mesh.add({Vec3(0), scene::kUpward, {-1, 0}, info});
        mesh.add({Vec3(0), scene::kUpward, {1, 0}, info});
        if (segment > 0) mesh.quad(left - 2, left - 1, left + 1, left);
    }
}

void addKelpBlade(SceneryMesh& mesh, const KelpShape& shape, int frond, int blade) {
    const auto random = [&](std::uint32_t purpose) { return scene::scatter(frond * 1000 + blade, purpose); };
    const float height =
        (static_cast<float>(blade) + 0.7F + 0.3F * random(0)) / static_cast<float>(shape.bladesPerFrond);
    const Rgba info(height, frond, std::fmod(static_cast<float>(blade) * 0.618F, 1.0F), 0);
    const Vec3 outward = scene::levelDirection(static_cast<float>(blade) * 2.4F + random(1));
    const Vec3 level = glm::cross(outward, scene::kUpward);
    const float length = 0.9F + 0.7F * random(2);
    const float rise = 0.55F + 0.6F * random(3);
    std::uint32_t previous = 0;
    for (int segment = 0; segment <= shape.bladeSegments; ++segment) {
        const float along = static_cast<float>(segment) / static_cast<float>(shape.bladeSegments);
        const Vec3 spine =
            (outward * (0.45F * along) + scene::kUpward * (along * (rise - 0.45F * along))) * length;
        const Vec3 tangent = glm::normalize(outward * 0.45F + scene::kUpward * (rise - 0.9F * along));
        const float twist = 0.6F + 1.4F * random(4) + 1.1F * along * (random(5) - 0.5F);
        const Vec3 across = level * std::cos(twist) + glm::cross(tangent, level) * std::sin(twist);
        const Vec3 normal = glm::cross(across, tangent);
        const float width = shape.bladeWidth * length *
                            std::sqrt(std::max(0.0F, std::sin(scene::kHalfTurn * std::pow(along, 0.9F))));
        const bool pointed = segment == 0 || segment == shape.bladeSegments;
        const std::uint32_t left =
            mesh.add({spine - across * width, normal, {pointed ? 0 : -1, along}, info});
        if (!pointed) mesh.add({spine + across * width, normal, {1, along}, info});
        if (segment == 1) {
            mesh.triangle(previous, left + 1, left);
        } else if (segment == shape.bladeSegments) {
            mesh.triangle(previous, previous + 1, left);
        } else if (segment > 0) {
            mesh.quad(previous, previous + 1, left + 1, left);
        }
        previous = left;
    }
}

void buildKelp(SceneryMesh& mesh, const KelpShape& shape) {
    for (int frond = 0; frond < shape.fronds; ++frond) {
        addKelpStalk(mesh, shape, frond);
        for (int blade = 0; blade < shape.bladesPerFrond; ++blade) addKelpBlade(mesh, shape, frond, blade);
    }
    mesh.commit();
}

/// A patch of unit radius. The position is a blade's root, and the normal the way that it droops. uv is as
/// for kelp. The color holds the blade's length, a random number and its half width.
void buildSeagrass(SceneryMesh& mesh, int blades, int segments, float halfWidth) {
    for (int blade = 0; blade < blades; ++blade) {
        const auto random = [&](std::uint32_t purpose) { return scene::scatter(blade, purpose); };
        const Vec3 root = scene::levelDirection(2.4F * static_cast<float>(blade)) * std::sqrt(random(0));
        const Vec3 droop = scene::levelDirection(scene::kFullTurn * random(1));
        const Rgba info(1 - 0.3F * random(0) - 0.3F * random(2), random(3), halfWidth, 0);
        for (int segment = 0; segment <= segments; ++segment) {
            const float along = static_cast<float>(segment) / static_cast<float>(segments);
            const std::uint32_t left = mesh.add({root, droop, {segment < segments ? -1 : 0, along}, info});
            if (segment > 0) mesh.triangle(left - 2, left - 1, left);
            if (segment < segments) mesh.add({root, droop, {1, along}, info});
            if (segment > 0 && segment < segments) mesh.triangle(left - 1, left + 1, left);
        }
    }
    mesh.commit();
}

/// A lumpy dome of about unit radius.
Vec3 rockSurface(float around, float down) {
    const Vec3 direction = scene::levelDirection(around) * std::sin(down) + scene::kUpward * std::cos(down);
    float radius = 1;
    for (int lump = 0; lump < 9; ++lump) {
        const Vec3 axis =
            Vec3(scene::scatter(lump, 0), scene::scatter(lump, 1), scene::scatter(lump, 2)) - 0.5F;
        const float frequency = 4 + 1.3F * static_cast<float>(lump);
        radius +=
            0.42F / frequency * std::sin(frequency * glm::dot(axis, direction) + 9 * scene::scatter(lump, 3));
    }
    return direction * radius;
}

}  // namespace

bool sceneryInView(const SceneFrame& frame, Vec3 center, float radius) {
    const CameraView& camera = frame.camera;
    const Vec3 offset = center - camera.eye;
    const float depth = glm::dot(offset, camera.forward);
    if (depth < -radius || glm::length(offset) - radius > frame.visibility) return false;
    const float slope = static_cast<float>(camera.viewport.width()) / (2 * camera.focalLength());
    return std::abs(glm::dot(offset, camera.right())) < depth * slope + radius * std::hypot(1.0F, slope);
}

KelpForest::KelpForest() {
    nearMesh.commit();
    farMesh.commit();
}

Vec3 KelpForest::leanIn(Vec3 current) {
    const Vec3 lean = 3.5F * math::level(current);
    return lean / std::hypot(1.0F, glm::length(lean) / 2);
}

void KelpForest::update(const SceneFrame& frame, float detail) {
    const Snapshot& snapshot = *frame.snapshot;
    if (const auto& kelp = snapshot.scenario->kelp) {
        const bool grass = kelp->form == PlantForm::Seagrass;
        if (form != kelp->form && grass) {
            buildSeagrass(nearMesh, 130, 3, 0.016F);
            buildSeagrass(farMesh, 36, 1, 0.06F);
        } else if (form != kelp->form) {
            buildKelp(nearMesh, {3, 16, 30, 6, 0.058F});
            buildKelp(farMesh, {2, 6, 18, 2, 0.105F});
        }
        form = kelp->form;
        const float depth = scene::worldSize(*snapshot.scenario).y;
        const float fullHeight = std::min(static_cast<float>(kelp->height), depth);
        const float bladeSize = std::clamp(grass ? fullHeight : fullHeight / 10, 0.05F, 3.0F);
        const float leafyWithin = bladeSize * std::lerp(9.0F, grass ? 24.0F : 45.0F, detail);
        const auto rootOf = [&](const KelpPlant& plant) {
            return Vec3(plant.x, snapshot.floorAt({plant.x, 0, plant.z}), plant.z);
        };
        const float reach = fullHeight * ((grass ? 2 : 0.6F) + 0.5F * glm::length(leanIn(snapshot.current)));
        const auto inView = [&](const KelpPlant& plant) {
            return sceneryInView(frame, rootOf(plant) + scene::kUpward * (fullHeight / 2), reach);
        };
        const auto visible = static_cast<std::size_t>(std::ranges::count_if(snapshot.kelp, inView));
        const std::size_t stride = scene::strideFor(visible, kMostKelpDrawn);
        for (const KelpPlant& plant : snapshot.kelp) {
            const Vec3 base = rootOf(plant);
            const bool near =
                glm::distance(base + scene::kUpward * (fullHeight / 2), frame.camera.eye) < leafyWithin;
            if ((!near && plant.id % stride != 0) || !inView(plant)) continue;
            const float height = std::min(static_cast<float>(kelp->height) * plant.biomass, -base.y);
            (near ? nearPlants : farPlants)
                .add(base, scene::kFullTurn * scene::scatter(plant.id), Vec3(1),
                     {height, plant.biomass, scene::scatter(plant.id, 1), bladeSize});
        }
    }
    nearPlants.commit();
    farPlants.commit();
}

RockField::RockField() {
    constexpr std::uint32_t kAround = 14;
    constexpr std::uint32_t kDown = 6;
    for (std::uint32_t ring = 0; ring <= kDown; ++ring) {
        for (std::uint32_t step = 0; step < kAround; ++step) {
            const float around = scene::kFullTurn * static_cast<float>(step) / kAround;
            const float down = 0.01F + scene::kHalfTurn / 2 * static_cast<float>(ring) / kDown;
            Vec3 point = rockSurface(around, down);
            const Vec3 normal = glm::cross(rockSurface(around + 0.05F, down) - point,
                                           rockSurface(around, down + 0.05F) - point);
            if (ring == kDown) point.y = 0;
            const std::uint32_t here = mesh.add({point, glm::normalize(normal)});
            const std::uint32_t next = here - step + (step + 1) % kAround;
            if (ring > 0) mesh.quad(here - kAround, next - kAround, next, here);
        }
    }
    mesh.commit();
}

void RockField::update(const SceneFrame& frame, float detail, float amount) {
    const Vec3 size = scene::worldSize(*frame.snapshot->scenario);
    const Ground ground(*frame.snapshot);
    const float focal = frame.camera.focalLength();
    const float fewestPixels = std::lerp(14.0F, 2.5F, std::sqrt(detail));
    // Rocks lie in clusters, one to a cell of an endless grid.
    const auto scatterClusters = [&](float cell, int reach, float chance, bool boulders) {
        const auto centerX = static_cast<int>(std::floor(frame.camera.eye.x / cell));
        const auto centerZ = static_cast<int>(std::floor(frame.camera.eye.z / cell));
        for (int z = centerZ - reach; z <= centerZ + reach; ++z) {
            for (int x = centerX - reach; x <= centerX + reach; ++x) {
                const std::uint64_t key = scene::cellKey(x, z) + (boulders ? 1U << 20U : 0);
                if (scene::scatter(key) >= chance * amount) continue;
                const Vec3 center((static_cast<float>(x) + scene::scatter(key, 1)) * cell, -size.y,
                                  (static_cast<float>(z) + scene::scatter(key, 2)) * cell);
                const float outside =
                    std::max(std::abs(center.x) - size.x / 2, std::abs(center.z) - size.z / 2);
                const float largest = (boulders ? std::min({0.3F * outside, 5.0F, 0.4F * size.y})
                                                : std::min(0.7F, 0.05F * size.y)) *
                                      (0.35F + 0.65F * scene::scatter(key, 3));
                if (largest <= 0 || !sceneryInView(frame, center, 3 * largest)) continue;
                if (ground.seabed() && outside < ground.skirt()) continue;
                const float distance = glm::distance(center, frame.camera.eye);
                // They sink into the sand toward the grid's end and around the camera, instead of popping.
                const float shown =
                    (1 - scene::ease(0.75F, 1, distance / (cell * static_cast<float>(reach)))) *
                    scene::ease(1.5F, 3, distance / largest);
                for (std::uint32_t rock = 0; rock < 5; ++rock) {
                    const auto random = [&](std::uint32_t purpose) {
                        return scene::scatter(key, 10 * rock + purpose + 4);
                    };
                    float radius = largest * (rock == 0 ? 1 : 0.2F + 0.45F * random(0));
                    radius *= shown * scene::ease(1, 1.5F, radius * focal / (distance * fewestPixels));
                    if (radius <= 0) continue;
                    const Vec3 offset = scene::levelDirection(scene::kFullTurn * random(1)) *
                                        (rock == 0 ? 0 : largest * (0.9F + 0.6F * random(2)));
                    rocks.add(center + offset, scene::kFullTurn * random(3),
                              radius * Vec3(1, 0.5F + 0.4F * random(4), 0.7F + 0.3F * random(5)),
                              {random(6), radius, 0, 0});
                }
            }
        }
    };
    if (amount > 0) {
        if (!ground.seabed()) scatterClusters(6, 8, 0.3F, false);
        scatterClusters(13, 10, 0.5F, true);
    }
    rocks.commit();
}

}  // namespace shoal::ui
