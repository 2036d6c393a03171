#pragma once

#include "ui/scene/camera/camera_rig.h"
#include "ui/scene/camera/chase_caption.h"
#include "ui/scene/creatures/strikes.h"
#include "ui/scene/environment/particles.h"
#include "ui/scene/overlays/overlays.h"

namespace shoal::ui {

/// All that carries over from one picture to the next. A film starts from a copy of the view's.
struct Director {
    CameraRig camera;
    Spray spray;
    Strikes strikes;
    Trail trail;
    ChaseCaption chase;
    /// Moves the water. It follows the simulated time, but never so fast that the light would flicker.
    double waterTime = 0;
    double lastTime = 0;
    Vec3 carried{0};  ///< how far the current has moved the water in that time

    QString caption() const {
        return camera.mode() == CameraMode::Documentary ? camera.caption() : chase.text();
    }

    /// `elapsed` is the viewer's time since the last frame, s.
    void advance(const SceneFrame& frame, float elapsed) {
        const double passed = std::min(std::abs(frame.time - lastTime), 2.0 * elapsed);
        waterTime += passed;
        carried += frame.snapshot->current * static_cast<float>(passed);
        chase.watch(frame, elapsed);
        camera.advance(frame, elapsed);
        watch(frame);
    }

    /// Leaves nothing in motion, so that the picture depends on the frame alone.
    void settle(const SceneFrame& frame) {
        waterTime = frame.time;
        carried = Vec3(0);
        chase = {};
        chase.watch(frame, 0);
        camera.settle(frame);
        watch(frame);
    }

private:
    void watch(const SceneFrame& frame) {
        lastTime = frame.time;
        spray.watch(frame);
        strikes.watch(frame);
        trail.watch(frame);
    }
};

}  // namespace shoal::ui
