#pragma once

#include <filesystem>

#include "core/measures/track_measures.h"
#include "core/tracks/track_options.h"

namespace shoal {

struct TrackFile {
    std::filesystem::path path{};
    std::string format{};
    std::string columns{};  ///< which served as what, in which unit
    Tracks tracks{};
    std::vector<std::string> notes{};  ///< choices made in reading, which the user should know of
};

/// Whether the name is one that readTracks() may take: a table, an array or a folder.
bool isTrackPath(const std::filesystem::path& path);

/// Reads a tracking program's file, its folder, or one of Shoal's result folders.
/// Throws InputError, whose kinds tell the options that the file needs.
TrackFile readTracks(const std::filesystem::path& path, const TrackOptions& options,
                     const Progress& progress = {});

}  // namespace shoal
