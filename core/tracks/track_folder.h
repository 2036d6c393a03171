#pragma once

#include "core/tracks/track_formats.h"

namespace shoal {

/// Whether its suffix is that of a table or an array.
bool isTrackFileName(const std::filesystem::path& path);

/// The files of one recording: the path itself, or those in a program's folder. Where `options.video` chose
/// among them, it is cleared. Throws InputError, also for a kind of file that is not read.
std::vector<std::filesystem::path> filesOfRecording(const std::filesystem::path& path, TableKind kind,
                                                    TrackOptions& options);

}  // namespace shoal
