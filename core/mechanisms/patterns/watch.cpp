#include "core/mechanisms/patterns/watch.h"

namespace shoal {
namespace {

/// A hash of the id gives each fish a place and a rank, and the first in rank is that place's sentinel. So
/// the choice lasts, and favors no age and no part of the school.
SentinelRows findSentinels(const PatternLook& look, std::span<SentinelRows::Found, kSentinels> found) {
    const Population& school = look.school;
    std::array<std::uint64_t, kSentinels> first;  // a key and a row
    first.fill(UINT64_MAX);
    for (std::size_t row = 0; row < school.size(); ++row) {
        const std::uint64_t key = school.id[row] * 0x9e3779b97f4a7c15 >> 32;
        std::uint64_t& best = first[key * kSentinels >> 32];
        if (const std::uint64_t entry = key << 32 | row; entry < best) best = entry;
    }
    std::size_t count = 0;
    for (std::size_t place = 0; place < kSentinels; ++place) {
        Sentinel& sentinel = look.memory.sentinels[place];
        const std::uint64_t key = first[place] >> 32;
        const bool known = sentinel.key == key;
        if (!known) sentinel = {.key = key};
        if (first[place] != UINT64_MAX)
            found[count++] = {static_cast<std::uint32_t>(first[place]), &sentinel, known};
    }
    const double weight = count > 0 ? static_cast<double>(school.size()) / static_cast<double>(count) : 1;
    return {found.first(count), static_cast<float>(weight),
            static_cast<float>(math::exp(math::log(weight) / (look.world.space.planar ? 2 : 3)))};
}

}  // namespace

void PatternLook::renew(PatternSighting& seen, Vec3 origin, const GroupSpread& spread, float weight) const {
    const Vec3 center = spread.center();
    const auto count = static_cast<float>(spread.count);
    seen = {seen.last != 0 ? seen.start : world.now(), world.now(),
            world.space.nearestInWater(origin + center),
            std::sqrt(std::max(0.0F, spread.squares / count - glm::dot(center, center))),
            static_cast<std::uint32_t>(std::min(count * weight + 0.5F, 1e9F))};
}

void PatternLook::report(Pattern pattern, PatternSighting seen) const {
    seen.last = world.now();
    show(pattern, seen);
    records.push_back({world.tick, std::clamp<Tick>(seen.start, 0, world.tick), school.index, pattern,
                       seen.place, seen.radius, seen.size});
}

void watchSchool(const PatternLook& look) {
    const World& world = look.world;
    const Tick interval = world.stepsAtLeastOne(0.1);
    if (world.tick % interval != 0) return;
    if (look.memory.looked != world.tick - interval) look.memory = {};
    look.memory.looked = world.tick;

    std::array<SentinelRows::Found, kSentinels> found;
    const SentinelRows sample = findSentinels(look, found);
    const auto every = [&](double seconds) {
        return world.tick / interval % std::max<Tick>(1, (world.steps(seconds) + interval / 2) / interval) ==
               0;
    };
    findWaves(look, sample);
    if (every(0.2)) findFountainsAndFlashes(look);
    if (every(1)) findSplitsAndBalls(look, sample);
}

}  // namespace shoal
