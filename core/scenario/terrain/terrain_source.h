#pragma once

// Where the grid that `terrain.file` names comes from. A run must not depend on a file that may change, so
// Scenario::terrains keeps a copy.

#include "core/scenario/scenario.h"

namespace shoal {

/// The scenario's copy, else the file beside the scenario. Throws InputError.
HeightGrid terrainNamed(const Scenario& scenario, const std::string& name);

/// Whether the file beside the scenario holds another grid than the copy. It is read only if it has changed.
bool terrainFileDiffers(const Scenario& scenario, const std::string& name);

/// Copies the file into the scenario, unless it has a copy. Validation reports a file that cannot be read.
void copyTerrain(Scenario& scenario, const std::string& name);

/// For a scenario that is saved in `folder`: drops the copies that it does not name or that files there stand
/// for.
Scenario withoutSpareTerrains(Scenario scenario, const std::filesystem::path& folder);

}  // namespace shoal
