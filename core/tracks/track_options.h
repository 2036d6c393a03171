#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace shoal {

inline constexpr std::size_t kMaxSightings = 50'000'000;
inline constexpr std::size_t kMaxTrackFrames = 50'000'000;
inline constexpr std::size_t kMaxTrackedAnimals = 5'000'000;

/// What a column can hold, in the order of kColumnRoles.
enum TrackColumn : std::uint8_t {
    kTime,
    kFrame,
    kId,
    kSpecies,
    kX,
    kY,
    kZ,
    kDate,
    kDepth,
    kVideo,
    kPart,
    kLikelihood,
    kMissing
};
inline constexpr std::array<std::string_view, 13> kColumnRoles{
    "time", "frame", "id",    "species", "x",          "y",      "z",
    "date", "depth", "video", "part",    "likelihood", "missing"};

/// What the user knows about a track file, and the file may not say.
struct TrackOptions {
    std::optional<double> rate{};                            ///< frames a second
    std::optional<double> scale{};                           ///< meters in one unit of the file
    std::array<std::string, kColumnRoles.size()> columns{};  ///< by role; empty for the format's own
    std::string species{};                                   ///< or a ToxTrac arena
    std::string part{};                                      ///< of the body; empty for the mean of all
    double likelihood = 0;                                   ///< the least at which a part counts as seen
    bool yUp = false;                                        ///< y points up, not down as in an image
    /// The width and length of a rectangular tank, or the diameter of a round one and 0.
    std::optional<std::array<double, 2>> tank{};
    std::string video{};  ///< the recording to read, where there are several

    // These take what the user typed, and throw InputError.
    void setRate(std::string_view text);
    void setScale(std::string_view text);
    /// ROLE=NAME or ROLE=NUMBER, perhaps with :UNIT, or several between commas.
    void nameColumns(std::string_view text);
    void setVideo(std::string_view text) { video = text; }
    /// WIDTHxLENGTH or DIAMETER.
    void setTank(std::string_view text);
};

}  // namespace shoal
