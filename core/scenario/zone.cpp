#include "core/scenario/zone.h"

#include <cmath>

#include "core/scenario/text.h"

namespace shoal {

const Zone* zoneNamed(std::span<const Zone> zones, std::string_view name) {
    for (const Zone& zone : zones) {
        if (sameWord(zone.name, name)) return &zone;
    }
    return nullptr;
}

ZoneRegion::ZoneRegion(const Space& space, std::span<const Zone> zones, const Zone& zone)
    : space_(space), bounds_(&zone), outside_(zone.shape == ZoneShape::Outside) {
    if (const Zone* other = outside_ ? zoneNamed(zones, zone.of) : nullptr) bounds_ = other;
}

bool ZoneRegion::holds(Vec3 point) const {
    const Zone& zone = *bounds_;
    // One in the air belongs to the water below it.
    const glm::dvec3 offset = space_.offset(glm::dvec3(zone.center[0], zone.center[1], zone.center[2]),
                                            glm::dvec3(point.x, std::min(point.y, 0.0F), point.z));
    const double x = offset.x, y = offset.y, z = offset.z;
    const bool inside = zone.shape == ZoneShape::Ball
                            ? x * x + y * y + z * z <= zone.radius * zone.radius
                            : 2 * std::abs(x) <= zone.size[0] && 2 * std::abs(y) <= zone.size[1] &&
                                  2 * std::abs(z) <= zone.size[2];
    return inside != outside_;
}

std::vector<Vec3> ZoneRegion::centers() const {
    const Vec3 reach = bounds_->shape == ZoneShape::Ball ? Vec3(static_cast<float>(bounds_->radius))
                                                         : toVec3(bounds_->size) / 2.0F;
    const Vec3 center = toVec3(bounds_->center);
    std::vector<Vec3> centers{center - space_.laps(center - (space_.low + space_.high) / 2.0F)};
    for (int axis = 0; axis < 3; ++axis) {
        if (!space_.wraps[axis]) continue;
        for (const Vec3 original : std::vector(centers)) {
            for (const float lap : {-space_.size[axis], space_.size[axis]}) {
                Vec3 copy = original;
                copy[axis] += lap;
                if (copy[axis] - reach[axis] < space_.high[axis] &&
                    copy[axis] + reach[axis] > space_.low[axis])
                    centers.push_back(copy);
            }
        }
    }
    return centers;
}

}  // namespace shoal
