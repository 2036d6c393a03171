#pragma once

#include "ui/scene/import/creature_model.h"

namespace shoal::ui {

/// Turns a model that readModel gave to face +z, centers it and makes it one unit long. When its clip does
/// not move it, it gets a spine and a stroke. Sets the vertices' calm pose.
void fitAndAnimate(CreatureModel& model, Axis forward);

/// The pose that is the mean over the clip of each frame's pose times `weight` of its phase in radians.
std::vector<BoneMatrix> weightedMeanPose(const BakedClip& clip, float (*weight)(float));

/// Whether the tail is wider than it is tall, as a whale's flukes are.
bool hasLevelTail(const Mesh<SkinVertex>& mesh);

}  // namespace shoal::ui
