#include "core/systems/simd/drafting.h"

#include "core/systems/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/simd/drafting.cpp"
#include <hwy/foreach_target.h>

#include "core/systems/simd/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// The best cos θ among one leader's segments. A segment is a tube that is open in front and rounded behind:
/// bends leave no gap, and nobody ahead of the leader is in it.
HWY_INLINE Floats bestAlignment(const Population& leaders, std::uint32_t leader, float spacing,
                                Floats radiusSquared, const Vectors& position, const Vectors& heading) {
    Floats best = zeros();
    const auto trySegment = [&](Vec3 front, Vec3 direction, float length) HWY_ATTR {
        const Vectors back = minus(all(front), position);
        const Floats behind = dot(back, all(direction));
        const Floats pastEnd = greater(behind - all(length), zeros());
        const Floats squared = dot(back, back) - behind * behind + pastEnd * pastEnd;
        const Mask inside = hn::And(behind >= zeros(), squared < radiusSquared);
        best = pick(inside, greater(dot(heading, all(direction)), best), best);
    };

    // The first segment grows as the leader swims, and the last shrinks by as much.
    const Vec3 head = leaders.position[leader];
    Vec3 front = leaders.trail[0][leader];
    const float grown = glm::length(head - front);
    if (grown > spacing / 100) trySegment(head, (head - front) / grown, grown);
    const float perSpacing = 1 / spacing;
    for (std::size_t node = 1; node < leaders.trail.size(); ++node) {
        const Vec3 back = leaders.trail[node][leader];
        trySegment(front, (front - back) * perSpacing,
                   node + 1 < leaders.trail.size() ? spacing : spacing - grown);
        front = back;
    }
    return best;
}

void slipstreams(const Search& search, const DraftingParams& drafting) {
    Population& followers = search.own;
    const Population& leaders = search.others;
    const double radius = leaders.params->body.radius + drafting.radius;
    const auto spacing = static_cast<float>(drafting.spacing);
    // A ball around the middle of the trail holds all of it.
    const Vec3Column& middle = leaders.trail[(drafting.segments - 1) / 2];
    const double ball = (drafting.segments / 2 + 1) * drafting.spacing * 1.01 + radius;
    const Floats ballSquared = all(ball * ball);

    for (Sweep sweep(search); sweep.nextBlock();) {
        if (!sweep.nextBatch()) continue;
        const Vectors heading = sweep.read(followers.heading);
        Floats best = zeros();
        do {
            const Vectors position = sweep.position();
            for (const std::uint32_t leader : sweep.batch()) {
                const Vectors offset = minus(all(middle[leader]), position);
                const Mask near = hn::And(dot(offset, offset) < ballSquared, sweep.isNot(leader));
                if (none(near)) continue;
                const Floats alignment =
                    bestAlignment(leaders, leader, spacing, all(radius * radius), position, heading);
                best = pick(near, greater(alignment, best), best);
            }
        } while (sweep.nextBatch());
        const Floats draft = lesser(best, all(1.0F)) * all(drafting.strength);
        sweep.write(greater(draft, sweep.readOwn(followers.draft)), followers.draft);
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(slipstreams);

void senseSlipstreams(const Step& step, Population& population) {
    if (!population.draft.present()) return;
    const DraftingParams& drafting = *step.world.scenario->drafting;
    population.draft.zero(0, population.size());
    for (const Population& leaders : step.world.populations) {
        const double reach =
            drafting.segments * drafting.spacing * 1.01 + leaders.params->body.radius + drafting.radius;
        runSearch(step, population, leaders, reach, SHOAL_KERNEL(slipstreams, step.simd), drafting);
    }
}

void layTrails(const Step& step, Population& population) {
    if (population.trail.empty()) return;
    const Space& space = step.world.space;
    const auto spacing = static_cast<float>(step.world.scenario->drafting->spacing);
    std::vector<Vec3Column>& trail = population.trail;
    const auto isDue = [&](std::size_t row) {
        const Vec3 swum = population.position[row] - trail[0][row];
        return glm::dot(swum, swum) >= spacing * spacing;
    };
    step.forRowsWhere(population, isDue, [&](std::size_t row) {
        const Vec3 head = population.position[row];
        if (space.periodic) {
            const Vec3 wrapped = space.size * glm::round((head - trail[0][row]) / space.size);
            for (Vec3Column& node : trail) node.set(row, node[row] + wrapped);
        }
        const Vec3 swum = head - trail[0][row];
        const float distance = glm::length(swum);
        const float passed = std::floor(distance / spacing);
        if (passed < 1) return;
        const Vec3 start = trail[0][row];
        for (std::size_t node = trail.size(); node-- > 0;) {
            const float ahead = passed - static_cast<float>(node);
            trail[node].set(row, ahead > 0 ? start + swum * (ahead * spacing / distance)
                                           : trail[node - static_cast<std::size_t>(passed)][row]);
        }
    });
}

}  // namespace shoal
#endif
