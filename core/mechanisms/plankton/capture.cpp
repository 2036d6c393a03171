#include "core/mechanisms/plankton/plankton.h"
#include "core/sim/snapshot.h"

namespace shoal {

void capturePlankton(const World& world, Snapshot& into) {
    const auto& plankton = world.get<Plankton>();
    into.plankton.columnsX = plankton.columnsX;
    into.plankton.columnsZ = plankton.columnsZ;
    into.plankton.amount.assign(plankton.amount.begin(), plankton.amount.end());
}

}  // namespace shoal
