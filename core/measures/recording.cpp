#include "core/measures/recording.h"

#include <utility>

namespace shoal {
namespace {

Tracks withShortGapsBridged(const Tracks& tracks) {
    // In frames too, so that a file cannot ask for far more memory than it has rows.
    const double longest = std::min(tracks.rate, 60.0);
    Tracks bridged = tracks;
    std::vector<const TrackPoint*> latest(tracks.animals.size());
    for (const TrackPoint& now : tracks.sightings) {
        const TrackPoint* before = std::exchange(latest[now.animal], &now);
        if (before == nullptr || now.frame - before->frame > longest ||
            bridged.sightings.size() > 2 * tracks.sightings.size())
            continue;
        for (std::uint32_t frame = before->frame + 1; frame < now.frame; ++frame) {
            const float share =
                static_cast<float>(frame - before->frame) / static_cast<float>(now.frame - before->frame);
            bridged.sightings.push_back(
                {frame, now.animal,
                 before->position + tracks.arena.offset(before->position, now.position) * share});
        }
    }
    const auto order = [](const TrackPoint& each) { return std::pair(each.frame, each.animal); };
    const auto added = bridged.sightings.begin() + std::ssize(tracks.sightings);
    std::ranges::sort(added, bridged.sightings.end(), {}, order);
    std::ranges::inplace_merge(bridged.sightings, added, {}, order);
    return bridged;
}

}  // namespace

Recording::Recording(std::string title, Tracks seen, const Progress& progress)
    : name(std::move(title)), tracks(std::move(seen)), bridged(withShortGapsBridged(tracks)) {
    {
        TrackMeasures measures = measureTracks(tracks, progress.part(0, 0.5));
        headCount = measures.headCount();
        gapShare = measures.gapShare();
        distributions = std::move(measures.distributions);
    }
    const std::array<Distributions, 2> halves = measureHalves(tracks, progress.part(0.5, 1));
    floors = distancesBetween(halves[1], halves[0]);
}

}  // namespace shoal
