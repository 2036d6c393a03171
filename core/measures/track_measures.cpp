#include "core/measures/track_measures.h"

#include <nanoflann.hpp>

#include <utility>

#include "core/measures/group_order.h"

namespace shoal {
namespace {

constexpr std::uint32_t kUnseen = UINT32_MAX;
/// A kick raises the speed, and the glide after it lowers it, by at least this share of the mean speed.
constexpr double kKickProminence = 0.2;

class RunningMean {
public:
    void add(double value) {
        if (std::isnan(value)) return;
        sum_ += value;
        ++count_;
    }
    double value() const { return count_ > 0 ? sum_ / count_ : NAN; }

private:
    double sum_ = 0;
    double count_ = 0;
};

/// The same animal's sightings in the frames before and after.
struct Adjacent {
    std::uint32_t before = kUnseen;
    std::uint32_t after = kUnseen;

    bool both() const { return before != kUnseen && after != kUnseen; }
};

std::vector<Adjacent> linkSightings(std::span<const TrackPoint> sightings, std::size_t animals) {
    std::vector<Adjacent> links(sightings.size());
    std::vector<std::uint32_t> latest(animals, kUnseen);
    for (std::uint32_t row = 0; row < sightings.size(); ++row) {
        const std::uint32_t before = std::exchange(latest[sightings[row].animal], row);
        if (before == kUnseen || sightings[before].frame + 1 != sightings[row].frame) continue;
        links[row].before = before;
        links[before].after = row;
    }
    return links;
}

/// One frame, as nanoflann reads it.
struct FramePoints {
    std::span<const TrackPoint> seen;

    std::size_t kdtree_get_point_count() const { return seen.size(); }
    float kdtree_get_pt(std::size_t row, std::size_t axis) const {
        return seen[row].position[static_cast<int>(axis)];
    }
    bool kdtree_get_bbox(auto&) const { return false; }
};

/// What nanoflann fills: the least squared distance to another point.
struct NearestOther {
    using DistanceType = float;

    std::uint32_t self;
    float squared = INFINITY;

    /// Stopping at 0 keeps a heap of animals on one spot from taking quadratic time.
    bool addPoint(float distance, std::uint32_t row) {
        if (row != self) squared = std::min(squared, distance);
        return squared > 0;
    }
    float worstDist() const { return squared; }
    bool full() const { return true; }
    void sort() {}
};

void addNeighborDistances(std::span<const TrackPoint> seen, const Arena& arena,
                          std::vector<float>& distances) {
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, FramePoints>,
                                                     FramePoints, 3, std::uint32_t>;
    const FramePoints points{seen};
    const Tree tree(3, points);
    Vec3 low(INFINITY);
    Vec3 high(-INFINITY);
    const int images = arena.hasWalls() ? 1 : 27;
    for (const TrackPoint& each : seen.first(images > 1 ? seen.size() : 0)) {
        low = glm::min(low, each.position);
        high = glm::max(high, each.position);
    }
    for (std::uint32_t row = 0; row < seen.size(); ++row) {
        NearestOther nearest{row};
        for (int image = 0; image < images; ++image) {
            // Itself first, and then its copies across the edges that are near enough to matter.
            const glm::ivec3 shift = (glm::ivec3(image, image / 3, image / 9) + 1) % 3 - 1;
            if (shift.y != 0 && arena.lap().y == 0) continue;
            const Vec3 at = seen[row].position + arena.size * Vec3(shift);
            if (image > 0 && glm::distance(at, glm::clamp(at, low, high)) >= std::sqrt(nearest.squared))
                continue;
            tree.findNeighbors(nearest, std::array{at.x, at.y, at.z}.data(), {});
        }
        distances.push_back(std::sqrt(nearest.squared));
    }
}

/// Puts a group that lies across periodic edges in one piece, by cutting each axis where it is emptiest.
std::vector<TrackPoint> inOnePiece(std::span<const TrackPoint> seen, Vec3 size) {
    std::vector<TrackPoint> whole(seen.begin(), seen.end());
    std::vector<float> places(seen.size());
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] == 0) continue;
        for (std::size_t row = 0; row < seen.size(); ++row) places[row] = seen[row].position[axis];
        std::ranges::sort(places);
        float widest = places.front() + size[axis] - places.back();
        float start = places.front();
        for (std::size_t row = 1; row < places.size(); ++row) {
            if (places[row] - places[row - 1] <= widest) continue;
            widest = places[row] - places[row - 1];
            start = places[row];
        }
        for (TrackPoint& each : whole) each.position[axis] += each.position[axis] < start ? size[axis] : 0;
    }
    return whole;
}

/// From each animal's first sighting to its last.
double sightingsDue(std::span<const TrackPoint> sightings, std::size_t animals) {
    std::vector<std::uint32_t> latest(animals, kUnseen);
    double due = 0;
    for (const TrackPoint& each : sightings) {
        const std::uint32_t before = std::exchange(latest[each.animal], each.frame);
        due += before == kUnseen ? 1 : each.frame - before;
    }
    return due;
}

GroupFrame measureFrame(std::span<const TrackPoint> seen, std::span<const Vec3> velocities,
                        const Arena& arena, std::vector<float>& neighborDistances) {
    std::vector<TrackPoint> unwrapped;
    if (!arena.hasWalls()) seen = unwrapped = inOnePiece(seen, arena.lap());
    glm::dvec3 everyone(0);
    glm::dvec3 movers(0);
    double moving = 0;
    RunningMean speed;
    for (std::size_t row = 0; row < seen.size(); ++row) {
        everyone += glm::dvec3(seen[row].position);
        speed.add(glm::length(velocities[row]));
        if (!(glm::length(velocities[row]) > 0)) continue;
        movers += glm::dvec3(seen[row].position);
        ++moving;
    }
    GroupFrame frame{.frame = seen[0].frame,
                     .seen = static_cast<std::uint32_t>(seen.size()),
                     .centroid = everyone / static_cast<double>(seen.size()),
                     .speed = static_cast<float>(speed.value())};
    const Vec3 middle(0, -arena.size.y / 2, 0);
    if (!unwrapped.empty()) frame.centroid = middle + arena.offset(middle, frame.centroid);
    if (seen.size() < 2) return frame;

    addNeighborDistances(seen, arena, neighborDistances);
    RunningMean spacing;
    for (const float distance : std::span(neighborDistances).last(seen.size())) spacing.add(distance);
    frame.nearestNeighbor = static_cast<float>(spacing.value());
    if (moving < 2) return frame;

    GroupOrder order(movers / moving);
    for (std::size_t row = 0; row < seen.size(); ++row) {
        const float pace = glm::length(velocities[row]);
        if (pace > 0) order.add(seen[row].position, velocities[row] / pace);
    }
    frame.polarization = order.polarization();
    frame.milling = order.milling();
    frame.rotation = order.rotation();
    return frame;
}

/// NaN when either is at rest or unknown.
float angleBetween(Vec3 from, Vec3 to) {
    if (!(glm::length(from) > 0 && glm::length(to) > 0)) return NAN;
    return std::atan2(glm::length(glm::cross(from, to)), glm::dot(from, to));
}

/// Finds the peaks of one animal's speed, along a stretch without gaps.
class KickFinder {
public:
    /// Returns the frames since the last kick, once this speed shows that there was another; otherwise NaN.
    double add(std::uint32_t frame, float before, float speed, float after, float prominence) {
        if (!rising_) {
            extreme_ = std::min(extreme_, speed);
            rising_ = speed > extreme_ + prominence;
        }
        if (!rising_) return NAN;
        if (speed > extreme_) {
            extreme_ = speed;
            // The top of the parabola through three speeds, so that intervals are not whole frames.
            const float bend = 2 * speed - before - after;
            peak_ = frame + (speed >= after && bend > 0 ? 0.5 * (after - before) / bend : 0.0);
        }
        if (speed >= extreme_ - prominence) return NAN;
        rising_ = false;
        extreme_ = speed;
        return peak_ - std::exchange(lastKick_, peak_);
    }

private:
    bool rising_ = false;
    float extreme_ = INFINITY;
    double peak_ = NAN;
    double lastKick_ = NAN;
};

std::vector<float> kickIntervals(const Tracks& tracks, std::span<const TrackPoint> sightings,
                                 std::span<const Adjacent> links, std::span<const float> speeds) {
    RunningMean pace;
    for (const float speed : speeds) pace.add(speed);
    const auto prominence = static_cast<float>(kKickProminence * pace.value());
    std::vector<KickFinder> finders(tracks.animals.size());
    std::vector<float> intervals;
    for (std::size_t row = 0; row < sightings.size(); ++row) {
        KickFinder& finder = finders[sightings[row].animal];
        if (!links[row].both()) {
            finder = {};
            continue;
        }
        const double frames = finder.add(sightings[row].frame, speeds[links[row].before], speeds[row],
                                         speeds[links[row].after], prominence);
        if (!std::isnan(frames)) intervals.push_back(static_cast<float>(frames / tracks.rate));
    }
    return intervals;
}

}  // namespace

TrackMeasures measureTracks(const Tracks& tracks, const Progress& progress, std::uint32_t first,
                            std::uint32_t end) {
    const std::span<const TrackPoint> sightings = tracks.during(first, end);
    const std::vector<Adjacent> links = linkSightings(sightings, tracks.animals.size());
    const auto perTwoFrames = static_cast<float>(tracks.rate / 2);
    TrackMeasures measures;
    std::vector<Vec3>& velocities = measures.velocities;
    std::array<std::vector<float>, kCompared.size()> values;
    velocities.reserve(sightings.size());
    for (const Compared each : {kSpeed, kTurning, kNeighbor, kWall}) values[each].reserve(sightings.size());

    for (const Adjacent& link : links) {
        velocities.push_back(link.both() && tracks.resolves >= Tracks::Resolves::Directions
                                 ? perTwoFrames * tracks.arena.offset(sightings[link.before].position,
                                                                      sightings[link.after].position)
                                 : Vec3(NAN));
        values[kSpeed].push_back(glm::length(velocities.back()));
    }
    for (const Adjacent& link : links) {
        if (!link.both()) continue;
        values[kTurning].push_back(perTwoFrames *
                                   angleBetween(velocities[link.before], velocities[link.after]));
    }
    for (const TrackPoint& each : sightings)
        values[kWall].push_back(tracks.arena.wallDistance(each.position));
    if (tracks.comeAndGo) measures.due = sightingsDue(sightings, tracks.animals.size());
    if (tracks.resolves == Tracks::Resolves::Kicks)
        values[kKickInterval] = kickIntervals(tracks, sightings, links, values[kSpeed]);

    constexpr double kFramesShare = 0.7;
    for (std::size_t row = 0, next = 0; row < sightings.size(); row = next) {
        while (next < sightings.size() && sightings[next].frame == sightings[row].frame) ++next;
        measures.group.push_back(measureFrame(sightings.subspan(row, next - row),
                                              std::span(velocities).subspan(row), tracks.arena,
                                              values[kNeighbor]));
        if (tracks.resolves < Tracks::Resolves::Speeds) measures.group.back().speed = NAN;
        values[kPolarization].push_back(measures.group.back().polarization);
        values[kMilling].push_back(measures.group.back().milling);
        if (row >> 12 != next >> 12)
            progress(kFramesShare * static_cast<double>(next) / static_cast<double>(sightings.size()));
    }
    if (tracks.resolves < Tracks::Resolves::Speeds) values[kSpeed].clear();
    if (tracks.resolves < Tracks::Resolves::Turns) values[kTurning].clear();
    for (std::size_t each = 0; each < values.size(); ++each) {
        measures.distributions[each] = Distribution(std::move(values[each]));
        progress(std::lerp(kFramesShare, 1.0, static_cast<double>(each + 1) / values.size()));
    }
    return measures;
}

std::array<Distributions, 2> measureHalves(const Tracks& tracks, const Progress& progress) {
    const std::uint32_t middle = tracks.frames() / 2;
    return {measureTracks(tracks, progress.nth(0, 2), 0, middle).distributions,
            measureTracks(tracks, progress.nth(1, 2), middle).distributions};
}

double TrackMeasures::meanOf(float GroupFrame::*quantity) const {
    RunningMean mean;
    for (const GroupFrame& frame : group) mean.add(frame.*quantity);
    return mean.value();
}

std::uint32_t TrackMeasures::headCount() const {
    std::vector<std::uint32_t> counts(group.size());
    std::ranges::transform(group, counts.begin(), &GroupFrame::seen);
    std::ranges::sort(counts, std::greater());
    return counts.empty() ? 0 : counts[counts.size() / 100];
}

double TrackMeasures::gapShare() const {
    if (group.empty()) return NAN;
    if (due > 0) return 1 - static_cast<double>(velocities.size()) / due;
    const double frames = group.back().frame - group.front().frame + 1;
    const std::uint32_t animals = headCount();
    double seen = 0;
    for (const GroupFrame& frame : group) seen += std::min(frame.seen, animals);
    return 1 - seen / (frames * animals);
}

Distances distancesBetween(const Distributions& real, const Distributions& other) {
    Distances distances{};
    std::ranges::transform(real, other, distances.begin(), scaledDistance);
    return distances;
}

double meanDistance(const Distances& distances) {
    RunningMean mean;
    for (const double distance : distances) mean.add(distance);
    return mean.value();
}

}  // namespace shoal
