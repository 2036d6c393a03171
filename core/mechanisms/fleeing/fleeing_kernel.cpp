#include "core/mechanisms/fleeing/fleeing.h"

#include "core/world/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/mechanisms/fleeing/fleeing_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/world/simd/neighbor_scan-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

void threats(const Search& search, const FlightRule& rule) {
    auto& danger = search.own.get<Danger>();
    const Population& predators = search.others;

    for (NeighborScan scan(search); scan.nextBlock();) {
        if (!scan.nextBatch()) continue;
        const Floats radius = scan.read(rule.radius);
        Floats count = scan.readOwn(danger.threats);
        Vectors escape = scan.readOwn(danger.escape);
        Floats panic = scan.readOwn(danger.panic);
        Floats looming = scan.readOwn(danger.looming);
        do {
            const Vectors position = scan.position();
            for (const std::uint32_t other : scan.batch()) {
                Vectors away = minus(position, all(predators.position[other]));
                const Floats squared = dot(away, away);
                const Floats counts = oneWhere(hn::And(squared < radius * radius, scan.isNot(other)));
                if (rule.plain) {
                    panic = panic + counts;
                } else {
                    const Floats distance = greater(hn::Sqrt(squared), all(1e-6F));
                    const Vectors outward = times(away, all(1.0F) / distance);
                    const Floats within = greater(radius - distance, zeros());
                    panic = panic + counts * within / greater(scan.read(rule.ramp), all(1e-9F));

                    const Vectors approach =
                        minus(all(predators.velocity[other]), scan.read(search.own.velocity));
                    const Floats gap = distance - all(predators.traits(other)(&BodyParams::radius));
                    looming = greater(counts * dot(approach, outward) / greater(gap, all(1e-3F)), looming);

                    const Vectors tail = all(-predators.heading[other]);
                    const Vectors aside =
                        directionOr(minus(tail, times(outward, dot(tail, outward))), zeroVectors());
                    away = plusTimes(times(away, scan.read(rule.cos)), aside, distance * scan.read(rule.sin));
                }
                count = count + counts;
                escape = plusTimes(escape, away, counts / (squared + all(1e-4F)));
            }
        } while (scan.nextBatch());
        scan.write(count, danger.threats);
        scan.write(escape, danger.escape);
        scan.write(lesser(panic, all(1.0F)), danger.panic);
        if (!rule.plain) scan.write(looming, danger.looming);
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(threats);

void addThreats(const Step& step, Population& prey, const Population& predators, const FlightRule& rule) {
    runSearch(step, prey, predators, rule.radius.most, SHOAL_KERNEL(threats, step.simd), rule);
}

}  // namespace shoal
#endif
