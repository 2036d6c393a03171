#include "core/sim/snapshot.h"

namespace shoal {

void captureDay(const World&, Snapshot& into) {
    into.daylight = daylightAt(*into.scenario, into.time());
}

}  // namespace shoal
