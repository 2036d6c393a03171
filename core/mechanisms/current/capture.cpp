#include "core/mechanisms/current/current.h"
#include "core/sim/snapshot.h"

namespace shoal {

void captureCurrent(const World& world, Snapshot& into) {
    into.current = currentOver(world, 0);
}

}  // namespace shoal
