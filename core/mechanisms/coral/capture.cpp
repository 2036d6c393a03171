#include "core/mechanisms/coral/coral.h"
#include "core/sim/snapshot.h"

namespace shoal {

void captureCoral(const World& world, Snapshot& into) {
    into.coral.assign(world.seabed ? world.seabed->coral.size() : 0, {});
    for (const Population& population : world.populations) {
        const auto* homes = population.find<Homes>();
        for (std::size_t row = 0; homes != nullptr && row < population.size(); ++row) {
            if (homes->head[row] == Homes::kNone) continue;
            CoralUse& use = into.coral[homes->head[row] - 1];
            ++use.residents;
            use.inside += isSheltered(population, row) ? 1 : 0;
        }
    }
}

}  // namespace shoal
