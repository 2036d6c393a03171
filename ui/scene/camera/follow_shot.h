#pragma once

#include <functional>
#include <glm/vec2.hpp>

#include "ui/scene/camera/framing.h"

namespace shoal::ui {

/// How the Follow camera leaves its place behind an animal: to take in the prey, to rise to a breath, and to
/// see past what is in the way. Each eases in and out.
class FollowShot {
public:
    /// `elapsed` is the viewer's time since the last call, s.
    void watch(const SceneFrame& frame, CreatureRef subject, float elapsed);
    /// Looks for a clearer side now and then. `place` gives the pose that the camera would then take.
    void dodge(const SceneFrame& frame, CreatureRef subject, float elapsed,
               const std::function<CameraPose()>& place);

    /// The yaw of a camera that is right behind it.
    float yaw() const { return yaw_; }
    /// `pose` looks at the animal, from `side` radians off its tail.
    CameraPose framed(CameraPose pose, float side) const;
    /// Backed off until hunter and prey are in the part of the picture that is not covered.
    CameraPose holdingPrey(CameraPose pose, float coveredShare) const;
    /// Tilted up from the same eye, as far as the prey allows, to bring the hunter out from behind the cards.
    CameraPose belowCards(CameraPose pose) const;
    bool chasing() const { return prey_ != kNoCreature; }
    /// 1 while the animal breathes.
    float breath() const { return breath_; }

private:
    static constexpr double kNever = -1e9;

    bool begun_ = false;
    double time_ = 0;
    float length_ = 1;
    Vec3 position_{0};
    Vec3 heading_{0, 0, 1};
    float yaw_ = 0;

    CreatureId prey_ = kNoCreature;
    Vec3 toPrey_{0};
    Vec3 slack_{0};  ///< what is left of the jump from one prey to the next
    double chasedAt_ = kNever;
    float chase_ = 0;
    float close_ = 0;
    double breathedAt_ = kNever;
    float breath_ = 0;

    glm::vec2 dodge_{0};  ///< yaw and pitch
    glm::vec2 wantedDodge_{0};
    double dodgedAt_ = kNever;
};

/// At a share of 1 the lens is half in the air and level, with room above the target for a blow.
CameraPose atWaterline(CameraPose pose, float share);

}  // namespace shoal::ui
