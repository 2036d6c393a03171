#include "core/scenario/terrain/terrain_source.h"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"

namespace shoal {
namespace {

GridValues gridValuesOf(const Scenario& scenario) {
    return scenario.terrain ? scenario.terrain->values : GridValues::Auto;
}

HeightGrid readTerrainFile(const std::filesystem::path& path, GridValues values) {
    HeightGrid grid = parseEsriGrid(readTextFile(path, kMaxGridFileBytes), pathToUtf8(path), values);
    grid.readAs = values;
    return grid;
}

/// Nothing when there is no such file, or it is faulty. The checks of a sweep or of the editor ask again and
/// again, so with `mayRecall` an answer stands while its file keeps its size and time.
std::optional<HeightGrid> terrainFileAt(const std::filesystem::path& path, GridValues values,
                                        bool mayRecall = false) {
    using Stamp = std::tuple<std::uintmax_t, std::filesystem::file_time_type, GridValues>;
    constexpr std::size_t kMostRecalled = 32;
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::pair<Stamp, std::optional<HeightGrid>>> recalled;
    std::error_code error;
    const Stamp stamp{file_size(path, error), last_write_time(path, error), values};
    const std::scoped_lock lock(mutex);
    if (const auto known = recalled.find(path);
        mayRecall && known != recalled.end() && known->second.first == stamp)
        return known->second.second;
    std::optional<HeightGrid> grid;
    std::vector<Diagnostic> faults;
    collectFaults(faults, {}, [&] { grid = readTerrainFile(path, values); });
    if (recalled.size() > kMostRecalled) recalled.erase(recalled.begin());
    recalled[path] = {stamp, grid};
    return grid;
}

/// Null without one, or if terrain.values has changed since it was made.
const HeightGrid* copyOfTerrain(const Scenario& scenario, const std::string& name) {
    const auto copy = scenario.terrains.find(name);
    const GridValues values = gridValuesOf(scenario);
    return copy != scenario.terrains.end() && copy->second.readAs.value_or(values) == values ? &copy->second
                                                                                             : nullptr;
}

}  // namespace

HeightGrid terrainNamed(const Scenario& scenario, const std::string& name) {
    const HeightGrid* copy = copyOfTerrain(scenario, name);
    return copy != nullptr ? *copy
                           : readTerrainFile(pathIn(scenario.directory, name), gridValuesOf(scenario));
}

bool terrainFileDiffers(const Scenario& scenario, const std::string& name) {
    const HeightGrid* copy = copyOfTerrain(scenario, name);
    if (copy == nullptr) return false;
    const auto file = terrainFileAt(pathIn(scenario.directory, name), gridValuesOf(scenario), true);
    return file && *file != *copy;
}

void copyTerrain(Scenario& scenario, const std::string& name) {
    if (name.empty() || copyOfTerrain(scenario, name) != nullptr) return;
    if (auto grid = terrainFileAt(pathIn(scenario.directory, name), gridValuesOf(scenario)))
        scenario.terrains[name] = std::move(*grid);
}

Scenario withoutSpareTerrains(Scenario scenario, const std::filesystem::path& folder) {
    std::erase_if(scenario.terrains, [&](const auto& copy) {
        if (!scenario.terrain || scenario.terrain->file != copy.first) return true;
        const auto fileIn = [&](const std::filesystem::path& place) {
            return terrainFileAt(pathIn(place, copy.first), gridValuesOf(scenario));
        };
        const std::optional<HeightGrid> there = fileIn(folder);
        // A file that has changed since it was read is still the one that the scenario means.
        return there && (there == copy.second || there == fileIn(scenario.directory));
    });
    return scenario;
}

}  // namespace shoal
