#pragma once

#include "ui/scene/frame/ground.h"
#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// What may stand between a camera and its subject: the ground, coral heads and animals.
class Sightline {
public:
    /// Gathers what lies within `reach` of the subject. With `withItsKind`, its whole species is the subject.
    Sightline(const SceneFrame& frame, CreatureRef subject, float reach, bool withItsKind = false);

    /// Roughly how much of a ball is hidden from an eye, 0 to 1.
    float hiddenShare(Vec3 eye, Vec3 center, float radius) const;

private:
    struct Blocker {
        Vec3 center;
        float radius;
        float count;  ///< of those that it stands for
    };

    Ground ground_;
    std::vector<Blocker> blockers_;
};

}  // namespace shoal::ui
