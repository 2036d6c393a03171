#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_FEAR_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Stays afraid after a panic, and packs closer while it is. Needs a flee table.") \
    P(double, rise, 2, 0, 1000, "1/s", Live, "Rate at which fear nears 1 in a full panic.") \
    P(double, fade_time, 10, 0.001, 1e6, "s", Live, "Time in which fear falls to 37%.") \
    P(double, packing, 0.5, 0, 1, "", Live, "Share of flock.spacing that it gives up in full fear.") \
    P(double, huddling, 2, 0, 100, "", Live, "Full fear adds this multiple of far_sight.weight.")
// clang-format on

SHOAL_PARAMETER_STRUCT(FearParams, SHOAL_FEAR_PARAMETERS);

#define SHOAL_FEAR_TABLES(WORLD, SPECIES) SPECIES(fear, FearParams, SHOAL_FEAR_PARAMETERS)

}  // namespace shoal
