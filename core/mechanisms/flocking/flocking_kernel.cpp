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

/// Whether something lies outside the blind angle. A creature always sees its own place.
HWY_INLINE Mask isInSight(const Vectors& offset, Floats squared, const Vectors& heading, Floats edgeOfSight) {
    const Floats ahead = dot(offset, heading);
    return ahead * hn::Abs(ahead) >= edgeOfSight * squared;
}

/// Each lane keeps a sorted list of the least distances, through which every candidate sinks without a
/// branch.
HWY_FLATTEN void horizons(const Search& search, const BoidRule& rule, NeighborSums* sums) {
    const Population& school = search.own;
    const Population& others = search.others;
    const bool mixed = !school.species().flock->with.empty();
    const bool hasBlindAngle = rule.hasBlindAngle;
    const std::size_t last = rule.nearest + 1;
    Floats least[kMostHeededNeighbors + 2];
    SplitBatch batch;
    for (NeighborScan scan(search); scan.nextBlock();) {
        const Floats radiusSquared = scan.read(rule.radius) * scan.read(rule.radius);
        const Floats edgeOfSight = scan.read(rule.edgeOfSight);
        const Vectors heading = hasBlindAngle ? scan.read(school.heading) : zeroVectors();
        for (std::size_t place = 0; place <= last; ++place)
            least[place] = mixed ? lesser(scan.readOwn(sums->least[place]), radiusSquared) : radiusSquared;
        batch.forEach(scan, others.position, [&](const Vectors& position, const auto& other) HWY_ATTR {
            const Vectors offset = minus(other(others.position), position);
            Floats squared = dot(offset, offset);
            if (hasBlindAngle)
                squared = pick(isInSight(offset, squared, heading, edgeOfSight), squared, radiusSquared);
            for (std::size_t place = 0; place <= last; ++place) {
                const Floats held = least[place];
                least[place] = hn::Min(held, squared);
                squared = hn::Max(held, squared);
            }
        });
        if (&others != &school) {
            for (std::size_t place = 0; place <= last; ++place) scan.write(least[place], sums->least[place]);
            continue;
        }
        const Mask tied = hn::And(least[last - 1] == least[last], least[last] < radiusSquared);
        scan.write(hn::IfThenZeroElse(tied, least[last]), sums->horizon);
    }
}

/// Flattened, or GCC calls the larger loop body for each candidate, which doubles the time.
template <bool kHasBlindAngle>
HWY_FLATTEN void steerBoids(const Search& search, const BoidRule& rule, NeighborSums* sums) {
    Population& school = search.own;
    const Population& others = search.others;
    SplitBatch batch;
    for (NeighborScan scan(search); scan.nextBlock();) {
        const Floats radiusSquared =
            rule.nearest > 0 ? scan.read(sums->horizon) : scan.read(rule.radius) * scan.read(rule.radius);
        const Floats edgeOfSight = scan.read(rule.edgeOfSight);
        const Vectors heading = scan.read(school.heading);
        const Floats softening = scan.read(rule.softening);
        const BlockSums start = sumsSoFar(scan, sums);
        Floats count = start.counts[0];
        Vectors offsets = start.vectors[0];
        Vectors velocities = start.vectors[1];
        Vectors crowd = start.vectors[2];
        batch.forEach(scan, others.velocity, [&](const Vectors& position, const auto& other) HWY_ATTR {
            const Vectors offset = minus(other(others.position), position);
            const Floats squared = dot(offset, offset);
            Mask heeded = squared < radiusSquared;
            if constexpr (kHasBlindAngle)
                heeded = hn::And(heeded, isInSight(offset, squared, heading, edgeOfSight));
            const Floats counts = oneWhere(heeded);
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
        const Vectors inward = directionOr(offsets, heading);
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

void reynolds(const Search& search, const BoidRule& rule, NeighborSums* sums) {
    (rule.hasBlindAngle ? steerBoids<true> : steerBoids<false>)(search, rule, sums);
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

HWY_EXPORT(horizons);
HWY_EXPORT(reynolds);
HWY_EXPORT(couzin);

namespace {

template <class Rule, class Kernel>
void meetEveryKind(const Step& step, Population& school, Kernel kernel, const Rule& rule,
                   NeighborSums* sums) {
    const auto meet = [&](const Population& others) {
        runSearch(step, school, others, rule.radius.most, kernel, rule, sums);
    };
    forEachOtherKind(step.world, school, meet);
    meet(school);
}

}  // namespace

void steerAsBoids(const Step& step, Population& population) {
    const BoidRule rule(step.world, population);
    NeighborSums* sums = startSums(population, rule.nearest);
    if (rule.nearest > 0) {
        meetEveryKind(step, population, SHOAL_KERNEL(horizons, step.simd), rule, sums);
        settleTies(step, population, rule, *sums);
    }
    meetEveryKind(step, population, SHOAL_KERNEL(reynolds, step.simd), rule, sums);
}

void steerByZones(const Step& step, Population& population) {
    meetEveryKind(step, population, SHOAL_KERNEL(couzin, step.simd), ZoneRule(step.world, population),
                  startSums(population, 0));
}

}  // namespace shoal
#endif
