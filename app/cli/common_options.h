#pragma once

#include <filesystem>
#include <vector>

#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "core/base/output_folder.h"
#include "core/base/simd_target.h"
#include "core/records/csv.h"
#include "core/scenario/scenario_file.h"
#include "core/tracks/track_file.h"

namespace shoal::cli {

/// Says the notes of an OutputFolder or a NamedFile.
void sayEach(const std::vector<std::string>& notes);

void declareScenario(Arguments& arguments, std::filesystem::path& scenario);
/// Declare it after the settings, so that it wins over them.
void declareSeed(Arguments& arguments, std::vector<Setting>& settings);
void declareSettings(Arguments& arguments, std::vector<Setting>& settings);
void declareDialect(Arguments& arguments, CsvDialect& dialect);
void declareThreads(Arguments& arguments, int& threads);
void declareSimd(Arguments& arguments, SimdTarget& simd);

/// The options that say how to read a track file.
void declareTrackOptions(Arguments& arguments, TrackOptions& options);

void sayNotes(std::span<const std::string> notes);

}  // namespace shoal::cli
