// What a census of the groups shows, once a second: the split and the ball.

#include "core/mechanisms/patterns/watch.h"

namespace shoal {
namespace {

/// A split and a ball must last this long, s.
constexpr double kLastingSeconds = 5;
/// A ball may outlast the run, so it is recorded in stretches of this length, s.
constexpr double kBallStretch = 10;

struct Counted {
    std::uint32_t row;
    Sentinel* sentinel;
    Vec3 position;  ///< unwrapped within its group
};
using CountedSpan = std::span<const Counted>;

/// Orders the fish by group, notes each one's group, and returns the largest.
CountedSpan linkGroups(const Space& space, std::span<Counted> fish, float link) {
    CountedSpan largest;
    std::uint64_t group = 0;
    for (std::size_t first = 0, end = 0; first < fish.size(); first = end) {
        ++group;
        for (std::size_t next = end++; next < end; ++next) {
            fish[next].sentinel->groups = fish[next].sentinel->groups << 8 | group;
            for (std::size_t other = end; other < fish.size(); ++other) {
                const Vec3 offset = space.offset(fish[next].position, fish[other].position);
                if (glm::dot(offset, offset) >= link * link) continue;
                fish[other].position = fish[next].position + offset;
                std::swap(fish[other], fish[end++]);
            }
        }
        if (end - first > largest.size()) largest = fish.subspan(first, end - first);
    }
    return largest;
}

void watchBall(const PatternLook& look, CountedSpan group, float weight) {
    const Population& school = look.school;
    const auto count = static_cast<float>(group.size());
    GroupSpread spread;
    Vec3 directions(0);
    for (const Counted& fish : group) {
        spread.add(fish.position - group[0].position);
        directions += math::directionOr(school.velocity[fish.row], Vec3(0));
    }
    const auto isPacked = [&](const Counted& fish) {
        bool packed = false;
        school.forEachWithin(school.position[fish.row], 2 * look.length, [&](std::uint32_t other, Vec3) {
            packed = packed || other != fish.row;
            return !packed;
        });
        return packed;
    };
    PatternSighting& ball = look.memory.ball;
    // A ball that hunters send this way and that is still a ball.
    look.memory.course = glm::mix(look.memory.course, directions / std::max(count, 1.0F), 0.3F);
    const bool isBall = count * weight >= 50 && glm::length(look.memory.course) < 0.75F &&
                        2 * static_cast<std::size_t>(std::ranges::count_if(group, isPacked)) > group.size();

    std::uint32_t& rows = look.memory.ballRows;
    if (isBall) look.renew(ball, group[0].position, spread, weight);
    const double lasted = look.world.scenario->seconds(Tick{ball.last} - ball.start);
    const bool confirmed = rows > 0 || lasted >= kLastingSeconds;
    if (confirmed) look.show(Pattern::Ball, ball);
    if (confirmed && (!isBall || lasted >= kBallStretch)) {
        look.report(Pattern::Ball, ball);
        ball.start = look.world.now();
        ++rows;
    }
    if (isBall) return;
    ball = {};
    rows = 0;
}

/// Finds two sets of fish that shared a group at two censuses, and at none of the six since.
void watchSplits(const PatternLook& look, std::span<Counted> fish, float weight) {
    const auto history = [](const Counted& one) { return one.sentinel->groups; };
    std::ranges::sort(fish, {}, [&](const Counted& one) { return std::pair(history(one), one.row); });
    const auto leading = [&](CountedSpan rest, int ignoredBits) {
        const auto end = std::ranges::find_if(
            rest, [&](const Counted& one) { return (history(one) ^ history(rest[0])) >> ignoredBits != 0; });
        return rest.first(end - rest.begin());
    };
    for (CountedSpan rest = fish, former; !rest.empty(); rest = rest.subspan(former.size())) {
        former = leading(rest, 48);
        if (history(former[0]) >> 56 == 0) continue;
        const auto largestWhere = [&](const auto& test) {
            CountedSpan largest;
            for (CountedSpan left = former, set; !left.empty(); left = left.subspan(set.size())) {
                set = leading(left, 0);
                if (set.size() > largest.size() && test(history(set[0]))) largest = set;
            }
            return largest;
        };
        const CountedSpan main = largestWhere([](std::uint64_t) { return true; });
        const CountedSpan second = largestWhere([&](std::uint64_t groups) {
            for (int bit = 0; bit < 48; bit += 8) {
                if (((groups ^ history(main[0])) >> bit & 0xff) == 0) return false;
            }
            return true;
        });
        if (second.size() < 5 || static_cast<float>(second.size()) * weight < 10 ||
            100 * second.size() < 15 * former.size())
            continue;
        GroupSpread spread;
        for (const CountedSpan part : {main, second}) {
            for (const Counted& one : part)
                spread.add(look.world.space.offset(main[0].position, one.position));
        }
        PatternSighting seen{.start = look.world.after(-kLastingSeconds - 1), .last = look.world.now()};
        look.renew(seen, main[0].position, spread, weight);
        look.report(Pattern::Split, seen);
    }
}

}  // namespace

void findSplitsAndBalls(const PatternLook& look, const SentinelRows& sample) {
    std::array<Counted, kSentinels> room;
    const std::span fish = std::span(room).first(sample.found.size());
    std::ranges::transform(sample.found, fish.begin(), [&](const SentinelRows::Found& found) {
        return Counted{found.row, found.sentinel, look.school.position[found.row]};
    });
    const float link = static_cast<float>(look.school.species().perceptionRadius()) * sample.sparsity;
    watchBall(look, linkGroups(look.world.space, fish, link), sample.weight);
    watchSplits(look, fish, sample.weight);
}

}  // namespace shoal
