#pragma once

#include <filesystem>

#include "core/measures/track_measures.h"
#include "core/tracks/track_options.h"

namespace shoal {

struct DiveRule {
    double threshold = 0;      ///< m; a dive is deeper than this
    double surfaceOffset = 0;  ///< m; what the logger reads at the surface
};

/// Seconds from the logger's first row. It ends at the first sample that is no longer deep.
struct LoggedDive {
    double start = 0;
    double end = 0;
    double maxDepth = 0;
    double surface = NAN;  ///< seconds until the next dive, if no gap comes first
    std::uint32_t diver = 0;
    bool bottomSeen = true;  ///< no reading is missing next to the deepest
};

struct DepthLog {
    struct Diver {
        std::string id;
        std::string species;
    };

    std::string_view format{};
    std::string columns{};  ///< which served as what, in which unit
    std::vector<Diver> divers{};
    std::vector<LoggedDive> dives{};  ///< in the order of their ends
    double duration = 0;
    double gapShare = 0;  ///< of the readings that were due, those that are missing
    std::vector<std::string> notes{};
};

/// Whether a file is a table with a depth, and with no places, which tracks would have.
bool isDepthLog(const std::filesystem::path& path);

/// Finds the dives in a depth logger's table. Throws InputError.
DepthLog readDepthLog(const std::filesystem::path& path, const TrackOptions& options, const DiveRule& rule,
                      const Progress& progress = {});

}  // namespace shoal
