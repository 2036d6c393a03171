#pragma once

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// A camera, as a point and the way from which it is seen.
struct CameraPose {
    Vec3 target{0, -5, 0};
    float yaw = 0;    ///< rad; at 0 the camera looks along -z
    float pitch = 0;  ///< rad; positive looks down
    float distance = 10;

    Vec3 forward() const {
        return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
    }
    Vec3 eye() const { return target - forward() * distance; }
};

/// The yaw of a camera that looks along a direction.
inline float yawAlong(Vec3 direction) {
    return std::atan2(-direction.x, -direction.z);
}

CameraPose blendPoses(const CameraPose& from, const CameraPose& to, float share);

/// The least distance from its target at which a pose has a point well inside a view of any shape.
float distanceToHold(const CameraPose& pose, Vec3 point, float coveredShare = 0);

/// The creatures of one species that swim around one of them.
struct Group {
    Vec3 center{0};
    float radius = 0;
    std::size_t count = 0;
};

Group groupAround(const SceneFrame& frame, CreatureRef member);
/// From how far a group fills the picture, with its members still large enough to make out.
float distanceToShow(const Group& group, float bodyLength);

struct Composition {
    CameraPose pose;
    CreatureId anchor = kNoCreature;  ///< a member of the group in the middle
    float score = -1;
};

/// How much there is to see. Each species counts with diminishing returns, so variety wins over numbers.
float scoreOfView(const SceneFrame& frame, const CameraPose& pose, const Group& group);

/// Tries views of many groups from many sides, and keeps the one that shows the most of every species.
/// With `only`, the groups are of that species.
Composition composeView(const SceneFrame& frame, std::optional<SpeciesIndex> only = {});
CameraPose wholeWorldPose(const Scenario& scenario);

}  // namespace shoal::ui
