#pragma once

#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "core/tracks/track_file.h"

namespace shoal::cli {

/// The options that say how to read a track file.
void declareTrackOptions(Arguments& arguments, TrackOptions& options);

void sayNotes(std::span<const std::string> notes);

}  // namespace shoal::cli
