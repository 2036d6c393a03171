#include "ui/scene/environment/marks.h"

#include "ui/scene/frame/scene_math.h"
#include "ui/scene/frame/school_shade.h"

namespace shoal::ui {

Marks::Marks(SceneryMesh& mesh, const CameraView& camera, float pixel)
    : mesh_(mesh), camera_(camera), right_(camera.right()), pixelAngle_(pixel / camera.focalLength()) {}

float Marks::pixelAt(Vec3 point) const {
    return camera_.depthOf(point) * pixelAngle_;
}

void Marks::sprite(Vec3 center, float radius, Rgba color, Shape shape) {
    if (camera_.depthOf(center) < camera_.nearPlane) return;
    const float drawn = std::max(radius, 1.5F * pixelAt(center));
    color.a *= radius / drawn;
    const Vec3 kind(static_cast<float>(shape), 0, 0);
    const auto corner = [&](float x, float y) {
        return mesh_.add({center + (right_ * x + camera_.up * y) * drawn, kind, {x, y}, color});
    };
    const std::array corners{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    mesh_.quad(corners[0], corners[1], corners[2], corners[3]);
}

void Marks::line(Vec3 from, Vec3 to, float pixels, Rgba fromColor, Rgba toColor) {
    strip(from, to, pixels / 2 + 0.5F, 0, fromColor, toColor);
}

void Marks::band(Vec3 from, Vec3 to, float radius, Rgba fromColor, Rgba toColor) {
    strip(from, to, 1, radius, fromColor, toColor);
}

void Marks::circle(Vec3 center, Vec3 across, Vec3 along, float pixels, Rgba color) {
    constexpr int kSides = 48;
    Vec3 previous = center + across;
    for (int side = 1; side <= kSides; ++side) {
        const float angle = scene::kFullTurn * static_cast<float>(side) / kSides;
        const Vec3 next = center + across * std::cos(angle) + along * std::sin(angle);
        line(previous, next, pixels, color);
        previous = next;
    }
}

void Marks::veil(const SchoolShade& shade, Vec3 color, float fog) {
    const CrowdMap* map = shade.fromEye();
    if (map == nullptr) return;
    for (int cell = 0; cell < map->width * map->height; ++cell) {
        const int row = cell / map->width;
        std::array<Vec3, 4> places{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
        std::array<float, 4> opacities{};
        float farthest = 0;
        for (std::size_t corner = 0; corner < 4; ++corner) {
            Vec3& place = places[corner] += Vec3(cell % map->width, row, 0);
            const CrowdMap::Ray ray = map->at(place.x, place.y);
            place.z = ray.middle + 0.7F * ray.reach;
            farthest = std::max(farthest, place.z);
            opacities[corner] =
                0.9F * scene::ease(0.16F, 1, 1 - std::exp(-3 * ray.cover)) * std::exp(-fog * ray.middle);
        }
        if (std::ranges::max(opacities) <= 0) continue;
        std::array<std::uint32_t, 4> corners{};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            if (places[corner].z == 0) places[corner].z = farthest;
            corners[corner] =
                mesh_.add({shade.pointAt(places[corner]), Vec3(0), {}, {color, opacities[corner]}});
        }
        mesh_.quad(corners[0], corners[1], corners[2], corners[3]);
    }
}

void Marks::strip(Vec3 from, Vec3 to, float pixels, float meters, Rgba fromColor, Rgba toColor) {
    // Widths follow the depth, so an end behind the camera is first cut off.
    const float fromDepth = camera_.depthOf(from) - camera_.nearPlane;
    const float toDepth = camera_.depthOf(to) - camera_.nearPlane;
    if (fromDepth <= 0 && toDepth <= 0) return;
    if (fromDepth < 0) from = glm::mix(from, to, fromDepth / (fromDepth - toDepth));
    if (toDepth < 0) to = glm::mix(to, from, toDepth / (toDepth - fromDepth));

    const Vec3 normal = glm::cross(to - from, from - camera_.eye);
    const float length = glm::length(normal);
    if (length < 1e-12F) return;
    const Vec3 kind(static_cast<float>(meters > 0 ? Shape::Soft : Shape::Solid), 0, 0);
    const auto corner = [&](Vec3 end, float side, Rgba color) {
        const float width = meters + pixels * pixelAt(end);
        return mesh_.add({end + normal * (side * width / length), kind, {side, 0}, color});
    };
    const std::array corners{corner(from, -1, fromColor), corner(from, 1, fromColor), corner(to, 1, toColor),
                             corner(to, -1, toColor)};
    mesh_.quad(corners[0], corners[1], corners[2], corners[3]);
}

}  // namespace shoal::ui
