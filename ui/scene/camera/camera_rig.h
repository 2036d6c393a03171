#pragma once

#include <QVariantMap>

#include "ui/scene/camera/documentary.h"
#include "ui/scene/camera/follow_shot.h"
#include "ui/scene/frame/ground.h"
#include "ui/scene/settings/view_settings.h"

namespace shoal::ui {

/// The camera in all its modes. Input and subjects move a goal, and the camera eases after it.
class CameraRig {
public:
    CameraMode mode() const { return mode_; }
    void setMode(CameraMode mode);
    /// Composes a view of the next frame, and keeps its group in the middle until the user pans.
    void recompose(bool smoothly);
    /// Cuts to an opening's camera with the next frame.
    void open(const OpeningView& opening);
    /// The camera's part of the opening that would show this view of the frame.
    OpeningView opening(const SceneFrame& frame) const;
    void show(const CameraPose& pose);
    /// Travels to a place under water, and keeps the yaw.
    void goTo(Vec3 place, float distance);

    /// Around the target, or around the eye when flying. Radians.
    void turn(float yaw, float pitch);
    /// To the right, upward and forward, in multiples of the distance to the target.
    void move(Vec3 shares);
    /// Below 1 goes nearer.
    void zoom(float factor);

    /// `elapsed` is the viewer's time, s.
    void advance(const SceneFrame& frame, float elapsed);
    /// Goes to the goal at once.
    void settle(const SceneFrame& frame);
    bool moving() const { return moving_; }

    /// Puts the target in the middle of what is left when this share of the picture is hidden on the right.
    void setCoveredShare(float share) { coveredShare_ = share; }

    const CameraPose& pose() const { return pose_; }
    /// Never in the ground or the coral.
    CameraView view(QSizeF viewport) const;
    QString caption() const { return mode_ == CameraMode::Documentary ? documentary_.caption() : QString(); }
    const Documentary& documentary() const { return documentary_; }

    QVariantMap state() const;
    void setState(const QVariantMap& state);

private:
    void aim(const SceneFrame& frame, float elapsed);
    void compose(const SceneFrame& frame);
    void takeStatedPose();
    void aimAtGroup(const SceneFrame& frame, float elapsed);
    void aimBehind(const SceneFrame& frame, float elapsed);
    void aimAtStory(const SceneFrame& frame, float elapsed);
    void beginTravel();
    void takeOver();
    void keepInBounds();
    float clearance() const;
    /// Tilted so that the eye sees its target over the ground and, unless the user lifted it, is under water.
    CameraPose reachable(CameraPose pose) const;
    /// Where the camera is going: the goal, with what following adds to it.
    CameraPose reachableGoal() const;

    CameraMode mode_ = CameraMode::Orbit;
    CameraPose pose_;
    CameraPose goal_;
    CameraPose departure_;
    float travelSeconds_ = 1;
    float traveled_ = 1;           ///< share of the way from departure_ to goal_
    bool travelsUnasked_ = false;  ///< and so waits while the run is paused
    double aimedAt_ = 0;           ///< the last frame's time
    Vec3 world_{60, 14, 60};
    Ground ground_;
    float coveredShare_ = 0;
    bool moving_ = false;
    bool staysUnder_ = true;

    bool composing_ = true;
    bool composeSmoothly_ = false;
    bool untouched_ = true;
    double composedAt_ = 0;
    float sinceComposed_ = 0;
    CreatureId anchor_ = kNoCreature;
    std::string around_;                  ///< the species that an opening keeps the camera with
    std::optional<OpeningView> opening_;  ///< until the next frame

    CreatureId followed_ = kNoCreature;
    FollowShot shot_;
    float yawFromBehind_ = 0;
    bool keepsAngle_ = false;  ///< a bookmark has said from where to follow

    Documentary documentary_;
    Vec3 storyOffset_{0};
};

}  // namespace shoal::ui
