#pragma once

#include "core/sim/snapshot.h"
#include "core/world/world.h"

namespace shoal {

/// Copies the world into a snapshot, reusing the snapshot's memory.
void capture(const World& world, CreatureId focus, Snapshot& into);

/// The pulls that a creature's population has noted, under the names that the mechanisms declare.
std::vector<SteeringTerm> steeringOf(const World& world, CreatureRef creature);

}  // namespace shoal
