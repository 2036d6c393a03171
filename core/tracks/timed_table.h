#pragma once

#include "core/tracks/raw_tracks.h"
#include "core/tracks/track_formats.h"

namespace shoal {

/// What instruments write for no reading. A true position is so seldom exactly one that it is no loss.
bool isNoDataMark(double value);

/// How a file was read.
struct TableReport {
    std::string_view format{};
    std::string columns{};  ///< which served as what, in which unit
    std::vector<std::string> notes{};
    bool simulated = false;
    int bareTime = -1;  ///< a column of times that states no unit, and has no date beside it
};

/// The one reader of tables of tracks and of depths. It adds each animal's place at each time, in meters and
/// seconds; a log's missing readings are added as NaN. `animal` names the animal of a table without ids.
TableReport readTimedTable(const std::filesystem::path& path, TableKind kind, const TrackOptions& options,
                           const std::string& animal, RawTracks& raw, const Progress& progress);

}  // namespace shoal
