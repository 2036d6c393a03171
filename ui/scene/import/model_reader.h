#pragma once

#include "ui/scene/import/creature_model.h"

namespace shoal::ui {

/// Reads a file's meshes into skinned[0], with its clip and its texture, all still in the file's own space.
CreatureModel readModel(const QString& path, const QString& clip);

}  // namespace shoal::ui
