#pragma once

#include "core/scenario/scenario.h"

namespace shoal::bench {

/// Boids spread evenly through a cube that gives each about this many neighbors, and nothing else.
Scenario flockingAlone(int fish, double neighbors);

/// The built-in urge's wander, gathering, depth pull and leveling, as a formula.
RulesParams urgeAsRule();

/// The reef's fish at the same count and density, among hunters, with drafting, collisions and the food web.
Scenario everyMechanism(int fish, double neighbors, int hunters);

/// The sardine run with this many fish, which start as close as its pod would pack them in 20 seconds.
Scenario packedSardines(int fish);

}  // namespace shoal::bench
