#pragma once

#include "ui/scene/frame/scene_math.h"

namespace shoal::ui {

/// The colors of one time of day, in linear light. The defaults are noon's, as in
/// resources/shaders/hour.glsl.
struct Lighting {
    Vec3 beam{1};                    ///< multiplies the direct light
    Vec3 ambient{1};                 ///< multiplies the scattered light
    Vec3 halo{0.025F, 0.3F, 0.28F};  ///< what the water adds toward the light
    Vec3 zenith{0.09F, 0.26F, 0.66F};
    Vec3 horizon{0.58F, 0.74F, 0.88F};
    Vec3 glow{1, 0.92F, 0.75F};                ///< of the sky around the sun
    Vec3 sunward = scene::kSunward;            ///< toward the sun or the moon, under water
    Vec3 skySun{-0.3983F, 0.7652F, -0.5057F};  ///< toward the sun, in the air
    float night = 0;                           ///< 0 to 1: the moon and the stars

    /// What white spray looks like, as a color for the screen.
    Vec3 onWhite() const { return glm::sqrt(glm::min(0.7F * (beam + ambient), 1.0F)); }

    bool operator==(const Lighting&) const = default;
};

/// The scenario's own choice, or else what suits its world. Never Auto.
Scenery sceneryOf(const Scenario& scenario);

/// From the model's hour; noon's in a world without a day.
Lighting lightingAt(const Scenario& scenario, double seconds);

}  // namespace shoal::ui
