#include "core/systems/simd/nearest.h"

#include "core/systems/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/simd/nearest.cpp"
#include <hwy/foreach_target.h>

#include "core/systems/simd/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::HWY_NAMESPACE {

void nearest(const Search& search, Column<float>* distances) {
    for (Sweep sweep(search); sweep.nextBlock();) {
        Floats least = all(search.reach * search.reach);
        while (sweep.nextBatch()) {
            const Vectors position = sweep.position();
            for (const std::uint32_t other : sweep.batch()) {
                const Vectors offset = minus(all(search.others.position[other]), position);
                least = hn::Min(
                    least, pick(sweep.isNot(other), dot(offset, offset), all(search.reach * search.reach)));
            }
        }
        sweep.write(hn::Sqrt(least), *distances);
    }
}

}  // namespace shoal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal {

HWY_EXPORT(nearest);

void findNearestNeighbors(const Step& step, Population& population, Column<float>& distances) {
    distances.reserve(population.capacity());
    runSearch(step, population, population, population.params->perceptionRadius(),
              SHOAL_KERNEL(nearest, step.simd), &distances);
}

}  // namespace shoal
#endif
