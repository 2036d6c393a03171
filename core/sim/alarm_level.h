#pragma once

#include "core/sim/snapshot.h"

namespace shoal {

/// The oxygen at which a creature's alarm fires where it is now. Nothing without lungs, or under a policy.
std::optional<double> alarmLevel(const Snapshot& snapshot, CreatureRef creature);

}  // namespace shoal
