#include "core/tracks/sampling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace shoal {
namespace {

/// A kick takes some ten frames to show, and fish kick about once a second.
constexpr double kFramesInAKick = 10;
/// Kicks that are quicker than a video shows are compared as it shows them.
constexpr double kVideoRate = 25;

/// The share of the way through three frames that a central difference sees; NaN if nothing moves.
double straightnessOf(const Tracks& tracks) {
    std::vector<std::array<const TrackPoint*, 2>> latest(tracks.animals.size());
    double chords = 0;
    double ways = 0;
    for (const TrackPoint& now : tracks.sightings) {
        const auto [first, second] = latest[now.animal];
        latest[now.animal] = {second, &now};
        if (first == nullptr || first->frame + 2 != now.frame) continue;
        const auto between = [&](const TrackPoint* from, const TrackPoint* to) {
            return glm::length(tracks.arena.offset(from->position, to->position));
        };
        chords += between(first, &now);
        ways += between(first, second) + between(second, &now);
    }
    return chords / ways;
}

}  // namespace

void judgeSampling(Tracks& tracks, const SwimParams* swim, std::vector<std::string>& notes) {
    using enum Tracks::Resolves;
    const bool kicks = swim != nullptr && swim->gait == Gait::BurstCoast;
    const double cycle = kicks ? swim->burn + (swim->coast[0] + swim->coast[1]) / 2 : 1;
    const double needed = std::min(kVideoRate, kFramesInAKick / cycle);
    if (tracks.rate >= 0.99 * needed) return;
    // In a video, a crooked way may be no more than the tracker's jitter, so it counts for less.
    const bool run = tracks.comeAndGo;
    const double straightness = run || tracks.rate < needed / 2 ? straightnessOf(tracks) : 1;
    tracks.resolves = straightness < 0.9 ? Places : !run ? Turns : straightness < 0.97 ? Directions : Speeds;

    constexpr std::array kBeyond{"polarization, milling, rotation", "speed", "turning_rate", "kick_interval"};
    const std::string reason = tracks.resolves < Speeds
                                   ? fmt::format(
                                         "the animals turn so much between frames that a velocity misses at "
                                         "least {:.0f}% of their way",
                                         100 * (1 - straightness))
                                   : fmt::format("kicks need {:.3g}", needed);
    notes.push_back(
        fmt::format("{} left empty: there are {:.3g} frames a second, and {}{}",
                    fmt::join(std::span(kBeyond).subspan(static_cast<std::size_t>(tracks.resolves)), ", "),
                    tracks.rate, reason, run ? "; run again with --sample 0" : ""));
}

}  // namespace shoal
