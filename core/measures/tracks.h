#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/base/math.h"
#include "core/scenario/schema/parameter_table.h"

namespace shoal {

/// The water that tracks lie in, placed as a world is: under y = 0, and centered on x = z = 0.
struct Arena {
    enum class Shape : std::uint8_t { Box, Round, Periodic, Open };

    Shape shape = Shape::Box;
    Vec3 size{};

    static Arena of(const WorldParams& world) {
        const double diameter = std::min(world.size[0], world.size[2]);
        if (world.boundary == Boundary::Cylinder) return {Shape::Round, {diameter, world.size[1], diameter}};
        return {world.boundary == Boundary::Periodic ? Shape::Periodic
                : world.boundary == Boundary::Open   ? Shape::Open
                                                     : Shape::Box,
                {world.size[0], world.size[1], world.size[2]}};
    }

    bool hasWalls() const { return shape == Shape::Box || shape == Shape::Round; }
    /// The way around it along each axis; 0 for one that does not wrap.
    Vec3 lap() const { return hasWalls() ? Vec3(0) : shape == Shape::Open ? math::level(size) : size; }

    /// To the nearest side wall; NaN without walls.
    float wallDistance(Vec3 at) const {
        if (!hasWalls()) return NAN;
        return std::max(0.0F, shape == Shape::Round
                                  ? size.x / 2 - glm::length(math::level(at))
                                  : std::min(size.x / 2 - std::abs(at.x), size.z / 2 - std::abs(at.z)));
    }

    /// The shortest way from one place to another.
    Vec3 offset(Vec3 from, Vec3 to) const {
        const Vec3 straight = to - from;
        return hasWalls() ? straight : straight - lap() * glm::round(straight / size);
    }
};

struct TrackPoint {
    std::uint32_t frame = 0;
    std::uint32_t animal = 0;
    Vec3 position{};
};

/// Where animals were, real or simulated, in evenly spaced frames. A gap is a missing sighting.
struct Tracks {
    /// What the frames are close enough to show; each includes those before it.
    enum class Resolves : std::uint8_t { Places, Directions, Speeds, Turns, Kicks };

    double rate = 1;   ///< frames a second
    double start = 0;  ///< the time of frame 0
    Arena arena{};
    bool planar = false;  ///< every y is the same
    std::string species{};
    std::vector<std::string> animals{};   ///< their names in the file
    std::vector<TrackPoint> sightings{};  ///< by frame, then by animal
    Resolves resolves = Resolves::Kicks;
    bool comeAndGo =
        false;  ///< as in a run, where an animal is not missing before its birth or after its death

    std::uint32_t frames() const { return sightings.empty() ? 0 : sightings.back().frame + 1; }
    double duration() const { return frames() / rate; }

    /// The sightings of the frames from `first` up to `end`.
    std::span<const TrackPoint> during(std::uint32_t first, std::uint32_t end) const {
        return {std::ranges::lower_bound(sightings, first, {}, &TrackPoint::frame),
                std::ranges::lower_bound(sightings, end, {}, &TrackPoint::frame)};
    }
};

}  // namespace shoal
