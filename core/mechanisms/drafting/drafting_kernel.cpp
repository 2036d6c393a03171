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

HWY_INLINE Floats squaredDistanceToChord(const Vectors& fromHead, const Vectors& chord,
                                         Floats perChordSquared) {
    const Floats along = hn::Min(hn::Max(dot(fromHead, chord) * perChordSquared, zeros()), all(1.0F));
    const Vectors aside = minus(fromHead, times(chord, along));
    return dot(aside, aside);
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
        const Floats squared = squaredDistanceToChord(minus(position, head), minus(all(tail[leader]), head),
                                                      all(streams.perChordSquared[leader]));
        return squared < all(streams.widthSquared[leader]);
    };

    const auto mayReach = [&](const Box& block, std::uint32_t row) HWY_ATTR {
        return block.squaredTo(load(leaders.position, row), load(tail, row)) <=
               load(streams.widthSquared, row);
    };

    // A leader's capsule holds one or two of a block, so these pairs are listed and then fill whole vectors.
    constexpr std::size_t kMostPairs = 256;
    std::array<std::uint32_t, kMostPairs + 2 * kLanes> lanes, rows;
    std::array<LaneBits, NeighborScan::kBatchRows> inside;
    std::array<float, kLanes> best;
    const auto alignPairs = [&](std::size_t count, const Vectors& position, const Vectors& heading) HWY_ATTR {
        hn::StoreU(hn::Zero(RowTag()), RowTag(), &lanes[count]);
        hn::StoreU(hn::Zero(RowTag()), RowTag(), &rows[count]);
        for (std::size_t first = 0; first < count; first += kLanes) {
            const std::uint32_t* leader = &rows[first];
            std::array<float, kLanes> found;
            hn::StoreU(bestAlignment(leaders, streams, leader, spacing, gather(radiusSquared, leader),
                                     fromLanes(position, &lanes[first]), fromLanes(heading, &lanes[first])),
                       FloatTag(), found.data());
            for (std::size_t pair = first; pair < std::min(count, first + kLanes); ++pair)
                best[lanes[pair]] = std::max(best[lanes[pair]], found[pair - first]);
        }
    };

    for (NeighborScan scan(search); scan.nextBlock();) {
        if (!scan.nextBatchWhere(mayReach)) continue;
        const Vectors heading = scan.read(followers.heading);
        best.fill(0);
        do {
            for (const Vec3Column& node : streams.trail) scan.prefetchAhead(node);
            scan.prefetchAhead(streams.widthSquared);
            scan.prefetchAhead(streams.perChordSquared);
            const Vectors position = scan.position();
            const Mask busy = scan.busyLanes();
            const std::span batch = scan.batch();
            for (std::size_t index = 0; index < batch.size(); ++index) {
                const std::uint32_t leader = batch[index];
                inside[index] =
                    bitsOf(hn::And(inCapsule(leader, position), hn::And(busy, scan.isNot(leader))));
            }
            std::size_t count = 0;
            for (std::size_t index = 0; index < batch.size(); ++index) {
                const LaneBits held = inside[index];
                hn::StoreU(hn::Set(RowTag(), batch[index]), RowTag(), &rows[count]);
                count += listRows(held, 0, &lanes[count]);
                if (count >= kMostPairs) alignPairs(std::exchange(count, 0), position, heading);
            }
            alignPairs(count, position, heading);
        } while (scan.nextBatchWhere(mayReach));
        const Floats draft = lesser(hn::LoadU(FloatTag(), best.data()), all(1.0F)) * all(drafting.strength);
        scan.write(greater(draft, scan.readOwn(drafts)), drafts);
    }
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
