#include "core/mechanisms/flocking/flocking.h"

#include "core/mechanisms/flocking/rules.h"
#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanisms/flocking/flocking_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/split_batch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

/// One block's part of NeighborSums.
struct BlockSums {
    Floats counts[2]{zeros(), zeros()};
    Vectors vectors[3]{zeroVectors(), zeroVectors(), zeroVectors()};
};

HWY_INLINE BlockSums sumsSoFar(const NeighborScan& scan, const NeighborSums* sums) {
    if (sums == nullptr) return {};
    return {{scan.readOwn(sums->counts[0]), scan.readOwn(sums->counts[1])},
            {scan.readOwn(sums->vectors[0]), scan.readOwn(sums->vectors[1]), scan.readOwn(sums->vectors[2])}};
}

HWY_INLINE void keepSums(const NeighborScan& scan, const BlockSums& block, NeighborSums& sums) {
    for (std::size_t index = 0; index < 2; ++index) scan.write(block.counts[index], sums.counts[index]);
    for (std::size_t index = 0; index < 3; ++index) scan.write(block.vectors[index], sums.vectors[index]);
}

void reynolds(const Search& search, const BoidRule& rule, NeighborSums* sums) {
    Population& school = search.own;
    const Population& others = search.others;
    SplitBatch batch;
    for (NeighborScan scan(search); scan.nextBlock();) {
        const Floats radiusSquared = scan.read(rule.radius) * scan.read(rule.radius);
        const Floats softening = scan.read(rule.softening);
        const BlockSums start = sumsSoFar(scan, sums);
        Floats count = start.counts[0];
        Vectors offsets = start.vectors[0];
        Vectors velocities = start.vectors[1];
        Vectors crowd = start.vectors[2];
        batch.forEach(scan, others.velocity, [&](const Vectors& position, const auto& other) HWY_ATTR {
            const Vectors offset = minus(other(others.position), position);
            const Floats squared = dot(offset, offset);
            const Floats counts = oneWhere(squared < radiusSquared);
            const Floats soft = squared + softening;
            count = count + counts;
            offsets = plusCounted(offsets, offset, counts);
            velocities = plusCounted(velocities, other(others.velocity), counts);
            crowd = plusTimes(crowd, offset, counts / (soft * soft));
        });

        if (&others != &school) {
            keepSums(scan, {{count, zeros()}, {offsets, velocities, crowd}}, *sums);
            continue;
        }
        // Each creature met itself, at no offset.
        const Floats neighbors = count - all(1.0F);
        const Mask inSchool = neighbors > zeros();
        velocities = minus(velocities, scan.read(school.velocity));
        const Vectors inward = directionOr(offsets, scan.read(school.heading));
        const Floats cos = scan.read(rule.spiralCos);
        const Floats sin = scan.read(rule.spiralSin);
        const Vectors turned{inward.x * cos + inward.z * sin, inward.y, inward.z * cos - inward.x * sin};
        Vectors alignment = times(velocities, scan.read(rule.alignment) / greater(neighbors, all(1.0F)));
        if (rule.fastAlignment.most > 0) {
            const Floats rate = scan.read(rule.fastAlignment);
            const Floats perNeighbor = all(1.0F) / greater(neighbors, all(1.0F));
            const Vectors lag = minus(times(velocities, perNeighbor), scan.read(school.velocity));
            alignment =
                plusTimes(alignment, lag, rate * meanDecay(rate * all(rule.dt) * count * perNeighbor));
        }
        const Vectors cohesion = times(turned, scan.read(rule.pull));
        const Vectors separation = times(crowd, scan.read(rule.push));
        scan.write(pick(inSchool, plus(plus(alignment, cohesion), separation), zeroVectors()),
                   school.steering);
        scan.write(pick(inSchool, scan.read(rule.weight), zeros()), school.steeringWeight);
        if (!scan.holdsWatched()) continue;
        scan.notePull("separation", pick(inSchool, separation, zeroVectors()));
        scan.notePull("alignment", pick(inSchool, alignment, zeroVectors()));
        scan.notePull("cohesion", pick(inSchool, cohesion, zeroVectors()));
    }
}

void couzin(const Search& search, const ZoneRule& rule, NeighborSums* sums) {
    Population& school = search.own;
    const Population& others = search.others;
    for (NeighborScan scan(search); scan.nextBlock();) {
        const Floats repulsion = scan.read(rule.repulsion);
        const Floats orientation = scan.read(rule.orientation);
        const Floats radiusSquared = scan.read(rule.radius) * scan.read(rule.radius);
        const Floats edgeOfSight = scan.read(rule.edgeOfSight);
        const Vectors heading = scan.read(school.heading);
        const BlockSums start = sumsSoFar(scan, sums);
        Floats tooClose = start.counts[0];
        Floats oriented = start.counts[1];
        Vectors crowd = start.vectors[0];
        Vectors headings = start.vectors[1];
        Vectors attraction = start.vectors[2];
        while (scan.nextBatch()) {
            const Vectors position = scan.position();
            for (const std::uint32_t other : scan.batch()) {
                const Vectors offset = minus(all(others.position[other]), position);
                const Floats squared = dot(offset, offset);
                const Floats distance = hn::Sqrt(squared);
                const Vectors toward = times(offset, all(1.0F) / greater(distance, all(1e-6F)));
                const Mask near = hn::And(squared < radiusSquared, scan.isNot(other));
                const Mask seen = hn::And(near, dot(toward, heading) >= edgeOfSight);
                const Floats repels = oneWhere(hn::And(near, distance < repulsion));
                const Floats orients = oneWhere(hn::And(seen, distance < orientation));
                tooClose = tooClose + repels;
                oriented = oriented + orients;
                crowd = plusCounted(crowd, toward, repels);
                headings = plusCounted(headings, all(others.heading[other]), orients);
                attraction =
                    plusCounted(attraction, toward, oneWhere(hn::And(seen, distance >= orientation)));
            }
        }
        if (&others != &school) {
            keepSums(scan, {{tooClose, oriented}, {crowd, headings, attraction}}, *sums);
            continue;
        }
        const Vectors aligned =
            pick(oriented > zeros(), directionOr(plus(headings, heading), heading), zeroVectors());
        const Vectors attracted = directionOr(attraction, zeroVectors());
        const Vectors social = plus(aligned, attracted);
        const Mask repelled = tooClose > zeros();
        const Vectors wanted = directionOr(pick(repelled, times(crowd, all(-1.0F)), social), heading);
        scan.write(wanted, school.steering);
        if (!scan.holdsWatched()) continue;
        const Floats speed = all(school.traits(school.watched)(&SwimParams::speed));
        const Vectors whole = times(wanted, speed);
        const Floats share = hn::IfThenElseZero(length(social) > all(1e-6F), speed / length(social));
        const Vectors inward = times(attracted, share);
        scan.notePull("repulsion", pick(repelled, whole, zeroVectors()));
        // One that sees nobody keeps its own heading, which counts as orientation.
        scan.notePull("orientation", pick(repelled, zeroVectors(), minus(whole, inward)));
        scan.notePull("attraction", pick(repelled, zeroVectors(), inward));
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(reynolds);
HWY_EXPORT(couzin);

namespace {

template <class Rule, class Kernel>
void steerByRule(const Step& step, Population& school, Kernel kernel) {
    const Rule rule(step.world, school);
    NeighborSums* sums = startSums(school);
    const auto meet = [&](const Population& others) {
        runSearch(step, school, others, rule.radius.most, kernel, rule, sums);
    };
    forEachOtherKind(step.world, school, meet);
    meet(school);
}

}  // namespace

void steerAsBoids(const Step& step, Population& population) {
    steerByRule<BoidRule>(step, population, SHOAL_KERNEL(reynolds, step.simd));
}

void steerByZones(const Step& step, Population& population) {
    steerByRule<ZoneRule>(step, population, SHOAL_KERNEL(couzin, step.simd));
}

}  // namespace shoal
#endif
