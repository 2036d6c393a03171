#include "ui/scene/overlays/zone_marks.h"

#include <QCoreApplication>

#include "ui/scene/environment/marks.h"
#include "ui/scene/frame/ground.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/widgets/zone_color.h"

namespace shoal::ui {
namespace {

constexpr int kFencePoints = 64;
constexpr int kPointsBetweenPosts = 2;

/// A point of the zone's outline at a height; `step` goes once around it in kFencePoints.
Vec3 fencePoint(const Zone& zone, Vec3 center, const Space& space, float height, int step) {
    Vec3 point;
    if (zone.shape == ZoneShape::Ball) {
        const double radius =
            std::sqrt(std::max(0.0, zone.radius * zone.radius - std::pow(height - center.y, 2)));
        point = center + scene::levelDirection(scene::kFullTurn * static_cast<float>(step) / kFencePoints) *
                             static_cast<float>(radius);
    } else {
        constexpr int kAlongSide = kFencePoints / 4;
        constexpr std::array<Vec3, 4> kCorners{{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}};
        const Vec3 share =
            glm::mix(kCorners.at(step / kAlongSide % 4), kCorners.at((step / kAlongSide + 1) % 4),
                     static_cast<float>(step % kAlongSide) / kAlongSide);
        point = glm::mix(glm::max(center - toVec3(zone.size) / 2.0F, space.low),
                         glm::min(center + toVec3(zone.size) / 2.0F, space.high), share);
    }
    return space.nearestInWater(glm::clamp(Vec3{point.x, height, point.z}, space.low, space.high));
}

void drawFence(Marks& marks, const SceneFrame& frame, const Zone& zone, Vec3 center, const QColor& color) {
    const Ground ground(*frame.snapshot);
    const Space space(frame.snapshot->scenario->world);
    const bool ball = zone.shape == ZoneShape::Ball;
    const Vec3 reach = ball ? Vec3(static_cast<float>(zone.radius)) : toVec3(zone.size) / 2.0F;
    const Vec3 low = glm::max(center - reach, space.low);
    const Vec3 high = glm::min(center + reach, space.high);
    if (low.x > high.x || low.y > high.y || low.z > high.z) return;

    const int bands = 6;
    const auto pointAt = [&](int ring, int step) {
        const float share = scene::ease(0, static_cast<float>(bands), static_cast<float>(ring));
        Vec3 point = fencePoint(zone, center, space, std::lerp(low.y, high.y, share), step);
        point.y = std::max(point.y, std::min(ground.heightAt(point) + ground.tolerance(), high.y));
        return point;
    };
    const auto colorAt = [&](Vec3 point, float opacity) {
        return rgbaOf(color, opacity * (1 - 0.85F * scene::ease(0, frame.visibility,
                                                                glm::distance(point, frame.camera.eye))));
    };
    const auto join = [&](Vec3 from, Vec3 to, float pixels, float opacity) {
        marks.line(from, to, pixels, colorAt(from, opacity), colorAt(to, opacity));
    };
    for (int ring = 0; ring <= bands; ++ring) {
        const bool end = ring == 0 || ring == bands;
        for (int step = 0; step < kFencePoints; ++step) {
            const Vec3 point = pointAt(ring, step);
            join(point, pointAt(ring, step + 1), end ? 4 : 1.5F, end ? 0.9F : 0.5F);
            if (ring == 0 || step % kPointsBetweenPosts != 0) continue;
            const bool corner = !ball && step % (kFencePoints / 4) == 0;
            join(point, pointAt(ring - 1, step), corner ? 3 : 1.5F, corner ? 0.9F : 0.5F);
        }
    }
}

}  // namespace

std::vector<LegendEntry> drawZones(Marks& marks, const SceneFrame& frame) {
    std::vector<LegendEntry> key;
    for (const Zone& zone : frame.snapshot->scenario->zones) {
        const QColor color = zoneColor(key.size());
        QString label = QString::fromStdString(zone.name);
        if (zone.shape == ZoneShape::Outside) {
            label = QCoreApplication::translate("Zones", "%1: outside %2")
                        .arg(label, QString::fromStdString(zone.of));
        } else {
            const Scenario& scenario = *frame.snapshot->scenario;
            for (const Vec3 center : ZoneRegion(Space(scenario.world), scenario.zones, zone).centers())
                drawFence(marks, frame, zone, center, color);
        }
        if (!zone.fished.empty() && zone.mortality + zone.quota > 0)
            label = QCoreApplication::translate("Zones", "%1, fished").arg(label);
        key.push_back({label, color});
    }
    return key;
}

}  // namespace shoal::ui
