#pragma once

#include "core/measures/track_measures.h"

namespace shoal {

/// Real tracks, ready to be watched and compared.
struct Recording {
    Recording(std::string title, Tracks seen, const Progress& progress = {});

    std::string name;
    std::vector<std::string> notes{};  ///< from reading it
    Tracks tracks;
    /// The same with gaps of up to a second bridged by straight lines, for the eye and for no measure.
    Tracks bridged;
    std::uint32_t headCount = 0;
    double gapShare = 0;
    Distributions distributions{};
    Distances floors{};  ///< between its halves

    /// The time of the last frame.
    double end() const { return (tracks.frames() - 1) / tracks.rate; }
};

}  // namespace shoal
