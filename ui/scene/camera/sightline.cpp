#include "ui/scene/camera/sightline.h"

#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {

Sightline::Sightline(const SceneFrame& frame, CreatureRef subject, float reach, bool withItsKind)
    : ground_(*frame.snapshot) {
    constexpr std::size_t kMostBlockersTried = 2000;
    /// Of a disk with a body's area, in its lengths.
    constexpr float kBodyAsDisk = 0.2F;
    const Vec3 middle = frame.position(subject);
    const auto add = [&](Vec3 center, float radius, std::size_t count) {
        if (glm::distance(center, middle) < reach + radius)
            blockers_.push_back({center, radius, static_cast<float>(count)});
    };
    if (ground_.seabed()) {
        for (const CoralHead& head : ground_.seabed()->coral)
            add(head.center + scene::kUpward * (0.2F * head.radius), head.radius, 1);
    }
    for (std::size_t index = 0; index < frame.poses.size(); ++index) {
        const auto species = static_cast<SpeciesIndex>(index);
        const std::size_t count = frame.snapshot->species[index].size();
        const std::size_t stride = scene::strideFor(count, kMostBlockersTried);
        const float radius = kBodyAsDisk * scene::bodyLength(*frame.snapshot, species);
        for (std::uint32_t row = 0; row < count; row += stride) {
            if (species != subject.species || (row != subject.row && !withItsKind))
                add(frame.position({species, row}), radius, stride);
        }
    }
}

float Sightline::hiddenShare(Vec3 eye, Vec3 center, float radius) const {
    if (ground_.clearShare(eye, center) < 1) return 1;
    const float range = glm::distance(eye, center) + 1e-6F;
    const Vec3 forward = (center - eye) / range;
    // Small corals stand on the rock.
    const bool grazes = ground_.rockAt(eye) > 0.5F && ground_.clearShare(eye - scene::kUpward, center) < 0.8F;
    float seen = grazes ? 0.5F : 1;
    for (const Blocker& blocker : blockers_) {
        const float depth = glm::dot(blocker.center - eye, forward);
        if (depth < -blocker.radius / 2 || depth > range) continue;
        // Both as disks at the blocker's depth.
        const float shown = radius * std::max(depth / range, 0.01F);
        const float aside = glm::distance(blocker.center, eye + forward * depth);
        if (aside >= shown + blocker.radius) continue;
        const float overlap =
            1 - scene::ease(std::abs(shown - blocker.radius), shown + blocker.radius, aside);
        const float size = std::min(1.0F, blocker.radius / shown);
        seen *= std::pow(1 - overlap * size * size, blocker.count);
    }
    return 1 - seen;
}

}  // namespace shoal::ui
