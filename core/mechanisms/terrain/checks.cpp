#include <fmt/format.h>

#include "core/scenario/terrain/terrain_source.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findTerrainErrors(const Findings& findings) {
    const std::optional<TerrainParams>& terrain = findings.scenario.terrain;
    if (terrain) findings.requireOrder(terrain->knoll_radius, "terrain.knoll_radius");
    if (!active(terrain)) return;
    findings.requireWalls("terrain");
    findings.require(!findings.scenario.world.planar, "terrain",
                     "in a planar world nothing can swim over it; turn this off, or world.planar");
    try {
        if (!terrain->file.empty()) terrainNamed(findings.scenario, terrain->file);
    } catch (const InputError& error) {
        findings.add("terrain.file", error.diagnostics().front().text());
    }
}

void findTerrainRefusals(const Findings& findings) {
    const std::optional<TerrainParams>& terrain = findings.scenario.terrain;
    if (!active(terrain) || terrain->file.empty()) return;
    findings.require(!terrainNamed(findings.scenario, terrain->file).mayBeDepths, "terrain.file",
                     "most of its values are positive, so it is either mostly land or a grid of depths; set "
                     "terrain.values to heights or depths");
}

void findTerrainWarnings(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    if (!active(scenario.terrain) || scenario.terrain->file.empty()) return;
    const std::string& name = scenario.terrain->file;
    const HeightGrid grid = terrainNamed(scenario, name);
    if (const float depth = -std::ranges::min(*grid.heights);
        depth > static_cast<float>(scenario.world.size[1])) {
        findings.add(
            "terrain.file",
            fmt::format("it reaches {} m down, which has no effect below the {} m that world.size states; "
                        "deepen that to keep it all",
                        depth, scenario.world.size[1]));
    }
    if (terrainFileDiffers(scenario, name)) {
        findings.add(
            "terrain.file",
            fmt::format("the copy in [terrains] is used, and {} differs; remove the copy to use the file",
                        name));
    }
}

}  // namespace

Checks checkTerrain() {
    return {.errors = findTerrainErrors, .refusals = findTerrainRefusals, .warnings = findTerrainWarnings};
}

}  // namespace shoal
