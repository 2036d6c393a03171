#pragma once

#include "core/tracks/headings.h"
#include "core/tracks/text_table.h"
#include "core/tracks/track_options.h"

namespace shoal {

inline constexpr std::string_view kOwnTrackFormat = "Shoal";

/// A table holds positions or, from a logger, depths.
enum class TableKind : std::uint8_t { Tracks, Log };

/// Where a table keeps what. A column that it lacks is -1.
struct TrackLayout {
    /// A log has its depth as x, and no other.
    struct Point {
        std::array<int, 3> axes{-1, -1, -1};
        int likelihood = -1;
        std::string part{};
    };
    /// A row holds one animal or all of them. Columns, where there are any, outrank the names.
    struct Animal {
        std::string name{};
        std::string species{};
        int id = -1;
        std::vector<Point> parts{};
    };

    std::string_view format{};
    bool yUp = false;
    bool zeroIsMissing = false;    ///< in the column for what is missing
    bool timeMayBeFrames = false;  ///< when its program did not know the rate
    std::vector<ColumnHeading> header{};
    std::array<int, kColumnRoles.size()> column{};  ///< by role
    std::vector<int> videos{};  ///< all the columns that tell recordings apart, such as trial and tank
    std::vector<Animal> animals{};
};

/// Reads the header and its units, up to the first row of data. Throws InputError when it is of no known
/// format, or when a column that the options name cannot serve.
TrackLayout readTrackLayout(TextTable& table, TableKind kind, const TrackOptions& options);

}  // namespace shoal
