#pragma once

#include "ui/scene/environment/scenery_mesh.h"
#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

/// Whether any of a ball may be in the picture.
bool sceneryInView(const SceneFrame& frame, Vec3 center, float radius);

/// The model's kelp or seagrass, as a leafy mesh for near plants and a plain one for far plants.
struct KelpForest {
    KelpForest();
    /// How far a stalk's top is pushed aside for each meter that it rises.
    static Vec3 leanIn(Vec3 current);
    void update(const SceneFrame& frame, float detail);

    std::optional<PlantForm> form;  ///< of the meshes
    SceneryMesh nearMesh;
    SceneryMesh farMesh;
    SceneryInstances nearPlants;
    SceneryInstances farPlants;
};

/// Scenery only. Stones are too low to be in an animal's way, and boulders lie outside the world. All lie on
/// flat sand, so a terrain has none.
struct RockField {
    RockField();
    /// `amount` is 0 for none and 1 for the usual number.
    void update(const SceneFrame& frame, float detail, float amount);

    SceneryMesh mesh;
    SceneryInstances rocks;
};

}  // namespace shoal::ui
