#pragma once

#include "core/records/csv.h"
#include "core/tracks/depth_log.h"

namespace shoal {

/// What the functions below write. summary.csv comes last, so a folder without it is incomplete.
inline constexpr std::array<std::string_view, 6> kMeasureFiles{
    "summary.csv", "tracks.csv", "animals.csv", "group.csv", "distributions.csv", "dives.csv"};

/// The rows of summary.csv.
using MeasureSummary = std::vector<std::pair<std::string_view, double>>;

// These write into a folder that exists, and throw std::system_error when they cannot.
MeasureSummary writeMeasures(const std::filesystem::path& folder, const Tracks& tracks,
                             const TrackMeasures& measures, CsvDialect dialect,
                             const Progress& progress = {});
MeasureSummary writeDives(const std::filesystem::path& folder, const DepthLog& log, CsvDialect dialect);

}  // namespace shoal
