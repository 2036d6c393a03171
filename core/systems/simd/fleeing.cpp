#include "core/systems/simd/fleeing.h"

#include "core/systems/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/simd/fleeing.cpp"
#include <hwy/foreach_target.h>

#include "core/systems/simd/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

void threats(const Search& search) {
    Population& prey = search.own;
    const Population& predators = search.others;
    const Floats radiusSquared = all(search.reach * search.reach);
    for (Sweep sweep(search); sweep.nextBlock();) {
        if (!sweep.nextBatch()) continue;
        Floats count = sweep.readOwn(prey.threats);
        Vectors escape = sweep.readOwn(prey.escape);
        do {
            const Vectors position = sweep.position();
            for (const std::uint32_t other : sweep.batch()) {
                const Vectors away = minus(position, all(predators.position[other]));
                const Floats squared = dot(away, away);
                const Floats counts = oneWhere(hn::And(squared < radiusSquared, sweep.isNot(other)));
                count = count + counts;
                escape = plusTimes(escape, away, counts / (squared + all(1e-4F)));
            }
        } while (sweep.nextBatch());
        sweep.write(count, prey.threats);
        sweep.write(escape, prey.escape);
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(threats);

void senseThreats(const Step& step, Population& population) {
    if (!population.threats.present()) return;
    population.threats.zero(0, population.size());
    population.escape.zero(population.size());
    for (const SpeciesIndex predator : population.predators) {
        runSearch(step, population, step.world.populations[predator], population.params->flee->radius,
                  SHOAL_KERNEL(threats, step.simd));
    }
}

}  // namespace shoal
#endif
