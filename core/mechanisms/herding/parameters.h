#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_HERD_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Circles under its prey, and takes turns to dash through it and to breathe. Needs a hunt table.") \
    P(double, sight, 30, 0.01, 1000, "m", Live, "Range at which it sees prey and podmates.") \
    P(double, gap, 2, 0.01, 1000, "m", Live, "Distance that it keeps from the edge of the school.") \
    P(double, below_degrees, 55, -90, 90, "°", Live, "Angle below the school's center at which it circles.") \
    P(double, weight, 4, 0, 1000, "1/s", Live, "Weight of steering along that circle.") \
    P(double, reach, 6, 0.01, 1000, "m", Live, "Dashes only at prey within this range.") \
    P(double, dashers, 2, 0, 1e6, "", Live, "Starts a dash only while it sees fewer podmates dash than this.") \
    P(double, breathers, 3, 0, 1e6, "", Live, "While it herds, it follows its urge to breathe only when fewer podmates than this are going for air. The alarm never waits.")
// clang-format on

SHOAL_PARAMETER_STRUCT(HerdParams, SHOAL_HERD_PARAMETERS);

#define SHOAL_HERDING_TABLES(WORLD, SPECIES) SPECIES(herd, HerdParams, SHOAL_HERD_PARAMETERS)

}  // namespace shoal
