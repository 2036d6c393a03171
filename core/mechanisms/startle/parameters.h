#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_STARTLE_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Bolts from a predator that is about to hit it, and copies neighbors that bolt. Needs a flee table.") \
    P(double, contact_time, 0.4, 0, 60, "s", Live, "Bolts when a predator within the flee radius would reach it this soon.") \
    P(double, duration, 0.4, 0.001, 60, "s", Live, "Length of the burst, in which it is in full panic.") \
    P(double, weight, 20, 0, 1000, "1/s", Live, "Weight of steering the way that it bolts.") \
    P(double, interval, 3, 0, 3600, "s", Live, "Least time from the start of one burst to the next.") \
    P(double, delay, 0.1, 0.001, 60, "s", Live, "Time that it takes to copy a neighbor; at least one step.") \
    P(double, distance, 0.3, 0, 100, "m", Live, "A neighbor this near always copies it. The chance falls with the fourth power of the distance, and ends at three times this.")
// clang-format on

SHOAL_PARAMETER_STRUCT(StartleParams, SHOAL_STARTLE_PARAMETERS);

#define SHOAL_STARTLE_TABLES(WORLD, SPECIES) SPECIES(startle, StartleParams, SHOAL_STARTLE_PARAMETERS)

}  // namespace shoal
