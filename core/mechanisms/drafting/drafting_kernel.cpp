#include "core/mechanisms/drafting/drafting.h"

#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanisms/drafting/drafting_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/neighbor_scan-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// The best cos θ among a leader's segments, with a leader and a follower in each lane. A segment is a tube
/// that is open in front and rounded behind: bends leave no gap, and nobody ahead of the leader is in it.
HWY_INLINE Floats bestAlignment(const Population& leaders, const Slipstreams& streams,
                                const std::uint32_t* leader, float spacing, Floats radiusSquared,
                                const Vectors& position, const Vectors& heading) {
    const auto alignmentIn = [&](const Vectors& front, const Vectors& direction, Floats length) HWY_ATTR {
        const Vectors back = minus(front, position);
        const Floats behind = dot(back, direction);
        const Floats pastEnd = greater(behind - length, zeros());
        const Floats squared = dot(back, back) - behind * behind + pastEnd * pastEnd;
        return hn::IfThenElseZero(hn::And(behind >= zeros(), squared < radiusSquared),
                                  dot(heading, direction));
    };

    alignas(64) std::array<Gathered, Slipstreams::kMostNodes + 1> path;
    path[0].take(leaders.position, leader);
    for (std::size_t node = 0; node < streams.trail.size(); ++node)
        path[node + 1].take(streams.trail[node], leader);

    // The first segment grows as the leader swims, and the last shrinks by as much.
    const Vectors head = path[0].get();
    Vectors front = path[1].get();
    const Vectors swum = minus(head, front);
    const Floats grown = length(swum);
    const Mask begun = grown > all(spacing / 100);
    const Floats divisor = pick(begun, grown, all(1.0F));
    const Floats first = alignmentIn(head, {swum.x / divisor, swum.y / divisor, swum.z / divisor}, grown);
    Floats best = greater(hn::IfThenElseZero(begun, first), zeros());
    for (std::size_t node = 1; node < streams.trail.size(); ++node) {
        const Vectors back = path[node + 1].get();
        const Floats span = node + 1 < streams.trail.size() ? all(spacing) : all(spacing) - grown;
        best = greater(alignmentIn(front, times(minus(front, back), all(1 / spacing)), span), best);
        front = back;
    }
    return best;
}

/// Roughly, which the capsule's margin covers.
HWY_INLINE Floats squaredDistanceToChord(const Vectors& fromHead, const Vectors& chord,
                                         Floats perChordSquared) {
    const Floats along = hn::Min(hn::Max(roughDot(fromHead, chord) * perChordSquared, zeros()), all(1.0F));
    const Vectors aside{hn::NegMulAdd(chord.x, along, fromHead.x), hn::NegMulAdd(chord.y, along, fromHead.y),
                        hn::NegMulAdd(chord.z, along, fromHead.z)};
    return roughDot(aside, aside);
}

/// Wraps each slipstream in a capsule around its chord, from head to tail, which rules out most pairs at
/// once.
void boundSlipstreams(Population& leaders, const Coefficient& radius, std::size_t first, std::size_t last) {
    auto& streams = leaders.get<Slipstreams>();
    for (std::size_t row = first; row < last; row += kLanes) {
        const Vectors head = load(leaders.position, row);
        const Vectors chord = minus(load(streams.trail.back(), row), head);
        const Floats perChordSquared = all(1.0F) / (dot(chord, chord) + all(1e-12F));
        Floats bulge = zeros();
        for (const Vec3Column& node : streams.trail) {
            bulge =
                greater(squaredDistanceToChord(minus(load(node, row), head), chord, perChordSquared), bulge);
        }
        const Floats width = (hn::Sqrt(bulge) + load(radius, row)) * all(1.01F);
        store(perChordSquared, streams.perChordSquared, row);
        store(width * width, streams.widthSquared, row);
    }
}

void slipstreams(const Search& search, const DraftingParams& drafting, const Coefficient& radiusSquared) {
    Population& followers = search.own;
    const Population& leaders = search.others;
    const auto& streams = leaders.get<Slipstreams>();
    Column<float>& drafts = followers.get<Slipstreams>().draft;
    const auto spacing = static_cast<float>(drafting.spacing);

    const Vec3Column& tail = streams.trail.back();
    const auto inCapsule = [&](std::uint32_t leader, const Vectors& position) HWY_ATTR {
        const Vectors head = all(leaders.position[leader]);
        const Vectors chord = minus(all(tail[leader]), head);
        const Floats squared =
            squaredDistanceToChord(minus(position, head), chord, all(streams.perChordSquared[leader]));
        return squared < all(streams.widthSquared[leader]);
    };

    const auto mayReach = [&](const Box& block, std::uint32_t row) HWY_ATTR {
        return block.squaredTo(load(leaders.position, row), load(tail, row)) <=
               load(streams.widthSquared, row);
    };

    // Few are in a capsule, so the pairs of many blocks are listed and then fill whole vectors.
    constexpr std::size_t kMostPairs = 128;
    std::array<std::uint32_t, kMostPairs + 2 * kLanes> behind, ahead;
    std::size_t pairs = 0;
    Vec3 shift(0);
    const auto alignPairs = [&]() HWY_ATTR {
        std::fill_n(&behind[pairs], kLanes, behind[0]);
        std::fill_n(&ahead[pairs], kLanes, ahead[0]);
        std::array<float, kMostPairs + 2 * kLanes> found;
        for (std::size_t first = 0; first < pairs; first += kLanes) {
            Gathered position, heading;
            position.take(followers.position, &behind[first]);
            heading.take(followers.heading, &behind[first]);
            const Floats best =
                bestAlignment(leaders, streams, &ahead[first], spacing, gather(radiusSquared, &ahead[first]),
                              minus(position.get(), all(shift)), heading.get());
            hn::StoreU(lesser(best, all(1.0F)) * all(drafting.strength), FloatTag(), &found[first]);
        }
        for (std::size_t pair = 0; pair < pairs; ++pair)
            drafts[behind[pair]] = std::max(drafts[behind[pair]], found[pair]);
        pairs = 0;
    };

    std::array<LaneBits, NeighborScan::kBatchRows> inside;
    for (NeighborScan scan(search); scan.nextBlock();) {
        while (scan.nextBatchWhere(mayReach)) {
            if (pairs > 0 && scan.shift() != shift) alignPairs();
            shift = scan.shift();
            for (const Vec3Column& node : streams.trail) scan.prefetchAhead(node);
            scan.prefetchAhead(streams.widthSquared);
            scan.prefetchAhead(streams.perChordSquared);
            const Vectors position = scan.position();
            const Mask busy = scan.busyLanes();
            const std::span batch = scan.batch();
            const auto holdsAny = [&](std::size_t index) HWY_ATTR {
                const std::uint32_t leader = batch[index];
                inside[index] =
                    bitsOf(hn::And(inCapsule(leader, position), hn::And(busy, scan.isNot(leader))));
                return inside[index] != 0;
            };
            for (std::size_t first = 0; first < batch.size(); first += 64) {
                std::uint64_t holding = 0;
                for (std::size_t index = first; index < std::min(batch.size(), first + 64); ++index)
                    holding |= static_cast<std::uint64_t>(holdsAny(index)) << index % 64;
                for (; holding != 0; holding &= holding - 1) {
                    const std::size_t index = first + std::countr_zero(holding);
                    hn::StoreU(hn::Set(RowTag(), batch[index]), RowTag(), &ahead[pairs]);
                    pairs += listRows(inside[index], scan.firstRow(), &behind[pairs]);
                    if (pairs >= kMostPairs) alignPairs();
                }
            }
        }
    }
    if (pairs > 0) alignPairs();
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(boundSlipstreams);
HWY_EXPORT(slipstreams);

void senseSlipstreams(const Step& step) {
    if (!active(step.world.scenario->drafting)) return;
    const DraftingParams& drafting = *step.world.scenario->drafting;
    for (Population& followers : step.world.populations)
        followers.get<Slipstreams>().draft.zero(0, followers.size());
    for (Population& leaders : step.world.populations) {
        const auto radiusOf = [&](const Traits& own) { return own(&BodyParams::radius) + drafting.radius; };
        const Coefficient radius = leaders.coefficient(radiusOf);
        const Coefficient radiusSquared =
            leaders.coefficient([&](const Traits& own) { return radiusOf(own) * radiusOf(own); });
        step.workers.forChunks(leaders.size(), [&](std::size_t first, std::size_t last) {
            SHOAL_KERNEL(boundSlipstreams, step.simd)(leaders, radius, first, last);
        });
        const double reach = drafting.segments * drafting.spacing * 1.01 + radius.most;
        for (Population& followers : step.world.populations) {
            runSearch(step, followers, leaders, reach, SHOAL_KERNEL(slipstreams, step.simd), drafting,
                      radiusSquared);
        }
    }
}

}  // namespace shoal
#endif
