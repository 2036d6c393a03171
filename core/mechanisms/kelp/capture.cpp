#include "core/mechanisms/kelp/kelp.h"
#include "core/sim/snapshot.h"

namespace shoal {

void captureKelp(const World& world, Snapshot& into) {
    into.kelp.clear();
    for (const Plant& plant : world.get<Kelp>().plants)
        into.kelp.push_back({plant.id, plant.x, plant.z, static_cast<float>(plant.biomass)});
}

}  // namespace shoal
