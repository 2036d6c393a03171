#pragma once

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Gives the frame its open jaws. The model takes a catch in one step, so this also draws the prey for a
/// moment longer, on its way into them.
void showStrikes(SceneFrame& frame);

/// Where the jaws hold a catch.
Vec3 mouthAt(const SceneFrame& frame, CreatureRef hunter);

}  // namespace shoal::ui
