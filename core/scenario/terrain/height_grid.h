#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

/// Ground above this height, in meters, is land.
inline constexpr float kShoreline = -0.05F;

enum class GridValues : std::uint8_t { Auto, Heights, Depths };
template <>
inline constexpr std::array<std::string_view, 3> kChoiceWords<GridValues>{"auto", "heights", "depths"};

/// The heights of a raster's cells, row by row. Copies share them, since each live edit copies its scenario.
struct HeightGrid {
    int columns = 0;
    int rows = 0;
    std::shared_ptr<const std::vector<float>> heights;
    std::optional<GridValues> readAs{};  ///< how its file was read; empty for a copy that came in a scenario
    bool mayBeDepths = false;            ///< it was read as auto, and over two thirds of it are positive

    /// Between the cells' centers. Both shares run from 0 to 1, across the columns and down the rows.
    float at(double across, double down) const;

    bool operator==(const HeightGrid& other) const {
        return columns == other.columns && (heights == other.heights || *heights == *other.heights);
    }
};

inline constexpr std::size_t kMaxGridFileBytes = std::size_t{64} << 20;

/// Reads an ESRI ASCII grid. A cell without data takes the nearest height, and a side of over 512 cells is
/// averaged down to that, keeping all land. Throws InputError, with `label` and the line.
HeightGrid parseEsriGrid(std::string_view bytes, const std::string& label,
                         GridValues values = GridValues::Heights);

/// parseEsriGrid() gives the grid back exactly.
std::string toEsriGrid(const HeightGrid& grid);

/// For each cell of a grid, the index of the nearest that is marked; empty when none is.
std::vector<std::uint32_t> nearestMarked(const std::vector<bool>& marked, int columns);

}  // namespace shoal
