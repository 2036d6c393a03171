#pragma once

#include <array>
#include <string_view>

#include "core/base/progress.h"
#include "core/measures/distribution.h"
#include "core/measures/tracks.h"

namespace shoal {

struct TrackQuantity {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
};

enum Compared : std::uint8_t { kSpeed, kTurning, kNeighbor, kPolarization, kKickInterval, kWall, kMilling };

/// The quantities by which tracks are compared, in the order of Compared.
inline constexpr std::array<TrackQuantity, 7> kCompared{{
    {"speed", "Speed", "m/s"},
    {"turning_rate", "Turning rate", "rad/s"},
    {"nearest_neighbor", "Nearest neighbor", "m"},
    {"polarization", "Polarization", ""},
    {"kick_interval", "Time between kicks", "s"},
    {"wall_distance", "Distance to the wall", "m"},
    {"milling", "Milling", ""},
}};

using Distributions = std::array<Distribution, kCompared.size()>;
using Distances = std::array<double, kCompared.size()>;

/// The animals seen in one frame. What needs more of them than there are is NaN.
struct GroupFrame {
    std::uint32_t frame = 0;
    std::uint32_t seen = 0;
    Vec3 centroid{};
    float speed = NAN;
    float nearestNeighbor = NAN;
    float polarization = NAN;
    float milling = NAN;
    float rotation = NAN;
};

struct TrackMeasures {
    std::vector<Vec3> velocities;   ///< of each sighting; NaN beside a gap
    std::vector<GroupFrame> group;  ///< the frames in which any animal was seen
    Distributions distributions;
    double due = 0;  ///< the sightings within the lives of animals that come and go; otherwise 0

    /// Over the frames that have it.
    double meanOf(float GroupFrame::*quantity) const;
    /// The most that are seen at once, apart from a hundredth of the frames, where a tracker may see double.
    std::uint32_t headCount() const;
    /// The share of sightings missing, of those due, or else if that many were there in every frame.
    double gapShare() const;
};

/// Measures the frames from `first` up to `end` as if they were the whole recording.
TrackMeasures measureTracks(const Tracks& tracks, const Progress& progress = {}, std::uint32_t first = 0,
                            std::uint32_t end = UINT32_MAX);

/// The first and the second half of a recording, each measured by itself.
std::array<Distributions, 2> measureHalves(const Tracks& tracks, const Progress& progress = {});

/// scaledDistance() for each quantity.
Distances distancesBetween(const Distributions& real, const Distributions& other);

/// Over those that are not NaN.
double meanDistance(const Distances& distances);

}  // namespace shoal
