// The startle wave: a front of sudden bursts that outruns both the fish and the hunter.

#include "core/mechanisms/patterns/watch.h"

namespace shoal {
namespace {

/// Takes the place of the least front.
std::uint32_t beginFront(const PatternLook& look, Vec3 place) {
    auto& fronts = look.memory.fronts;
    BurstFront& front = *std::ranges::min_element(
        fronts, {}, [](const BurstFront& each) { return std::pair(each.spread.count, each.seen.last); });
    front = {.seen = {.start = look.world.now(), .place = place}, .spread = {}};
    float nearest = Space::kNoWall;
    for (const SpeciesIndex species : look.hunters) {
        const Population& hunters = look.world.populations[species];
        hunters.forEachWithin(place, 40 * look.length, [&](std::uint32_t row, Vec3 offset) {
            if (glm::length(offset) >= nearest) return true;
            nearest = glm::length(offset);
            front.hunter = offset;
            front.hunterVelocity = hunters.velocity[row];
            return true;
        });
    }
    return static_cast<std::uint32_t>(&front - fronts.data());
}

/// Fits the distances of its bursts to their times. Those that a hunter sets off itself keep their distance
/// from it.
bool travels(const PatternLook& look, const BurstFront& front) {
    const auto count = static_cast<float>(front.spread.count);
    const Vec3 mean = front.sums / count;
    const Vec3 covariance = front.timed / count - mean * mean.x;
    const Vec3 variance = front.squared / count - mean * mean;
    if (variance.x < 0.002F) return false;
    const Vec3 speed = covariance / variance.x;
    return covariance.y > 0.5F * std::sqrt(variance.x * variance.y) && speed.y > front.speeds / count &&
           speed.z > look.cruise;
}

}  // namespace

void findWaves(const PatternLook& look, const SentinelRows& sample) {
    const World& world = look.world;
    const Population& school = look.school;
    auto& fronts = look.memory.fronts;
    const Tick earliest = std::max<Tick>(1, world.tick - world.stepsAtLeastOne(0.2));
    for (const auto& [row, sentinel, known] : sample.found) {
        const Vec3 velocity = school.velocity[row];
        const Vec3 change = known ? velocity - sentinel->velocity : Vec3(0);
        const Vec3 before = std::exchange(sentinel->change, change);
        sentinel->velocity = velocity;
        // Flight turns a fish as fast as a startle does, but sets in gently.
        const float sudden = 0.5F * look.cruise;
        if (glm::distance(change, before) < sudden ||
            glm::length(change) < std::max(sudden, glm::length(before)) ||
            glm::length(velocity) < 1.3F * look.cruise ||
            (sentinel->burst != 0 && world.secondsSince(sentinel->burst) < 1))
            continue;
        const Vec3 place = school.position[row];
        const BurstFront* joined = nullptr;
        for (const SentinelRows::Found& other : sample.found) {
            if (other.sentinel->burst < earliest) continue;
            const BurstFront& front = fronts[other.sentinel->front % fronts.size()];
            if (front.seen.last == 0 || front.seen.start > other.sentinel->burst ||
                (joined != nullptr && joined->spread.count >= front.spread.count))
                continue;
            if (glm::length(world.space.offset(place, school.position[other.row])) <
                5 * look.length * sample.sparsity)
                joined = &front;
        }
        sentinel->burst = world.now();
        sentinel->front = joined != nullptr ? joined - fronts.data() : beginFront(look, place);
        BurstFront& front = fronts[sentinel->front];
        const Vec3 offset = world.space.offset(front.seen.place, place);
        const auto time = static_cast<float>(world.secondsSince(front.seen.start));
        const Vec3 values(time, glm::length(offset),
                          glm::distance(offset, front.hunter + front.hunterVelocity * time));
        front.seen.last = world.now();
        ++front.fresh;
        front.spread.add(offset);
        front.sums += values;
        front.timed += values * time;
        front.squared += values * values;
        front.speeds += glm::length(velocity);
    }
    for (BurstFront& front : fronts) {
        if (front.seen.last == 0) continue;
        // It ends as it ebbs, or the trickle of bursts around any hunter would keep it going.
        front.mostFresh = std::max(front.mostFresh, front.fresh);
        if (std::exchange(front.fresh, 0) >= std::max(4.0F, front.mostFresh / 3) ||
            front.seen.start > earliest)
            continue;
        if (front.spread.count >= 20 && travels(look, front)) {
            look.renew(front.seen, front.seen.place, front.spread, sample.weight);
            // Bursts that come by chance link up too, but leave out most of the fish around them.
            const auto around = std::ranges::count_if(sample.found, [&](const SentinelRows::Found& fish) {
                return glm::length(world.space.offset(front.seen.place, school.position[fish.row])) <
                       std::max(25 * look.length, 1.5F * front.seen.radius);
            });
            if (5 * std::ptrdiff_t{front.spread.count} >= 3 * around) look.report(Pattern::Wave, front.seen);
        }
        front = {};
    }
}

}  // namespace shoal
