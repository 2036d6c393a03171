#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_FAR_SIGHT_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Steers toward the bulk of its species, from farther than it sees single neighbors.") \
    P(double, radius, 6, 0.1, 1000, "m", Live, "How far it sees them, along each axis.") \
    P(double, weight, 0.5, 0, 1000, "1/s", Live, "Weight of steering toward their center.")
// clang-format on

SHOAL_PARAMETER_STRUCT(FarSightParams, SHOAL_FAR_SIGHT_PARAMETERS);

#define SHOAL_SIGHT_TABLES(WORLD, SPECIES) SPECIES(far_sight, FarSightParams, SHOAL_FAR_SIGHT_PARAMETERS)

}  // namespace shoal
