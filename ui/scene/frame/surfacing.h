#pragma once

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Where an animal of this model breathes: y is up from its middle and z ahead of it, in body lengths.
Vec3 blowholeOf(const Species& species);
/// The same in the world, as the creature is drawn.
Vec3 blowholeAt(const SceneFrame& frame, CreatureRef creature);

/// Whether the model counts a breather as being at the surface: within its body's radius of it.
bool isAtSurface(const Snapshot& snapshot, CreatureRef creature);

/// The model's breather is a ball that need only touch the surface. This levels its slimmer body there and
/// lifts it, so that its back and blowhole are in the air. Returns whether any was moved, and only then
/// fills the arrays, which may be the frame's own.
bool liftBreathers(const SceneFrame& frame, SpeciesIndex species, Vec3Array& position, Vec3Array& heading);

}  // namespace shoal::ui
