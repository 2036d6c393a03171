#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_DAY_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Day and night take turns.") \
    P(double, length, 600, 1, 1e7, "s", Restart, "Time from one noon to the next.") \
    P(double, start, 10, 0, 24, "h", Live, "Hour of the day at which the run starts. The sun rises at 6 and sets at 18.") \
    P(double, moonlight, 0.15, 0, 1, "", Live, "Light at night, as a share of the day's.") \
    P(double, plankton_day_depth, 9, 0, kWidestWorld, "m", Live, "Depth of the plankton by day, or the floor's where that is less.") \
    P(double, plankton_night_depth, 3, 0, kWidestWorld, "m", Live, "Depth of the plankton at night.") \
    P(double, plankton_spread, 5, 0.01, kWidestWorld, "m", Live, "Distance above or below that depth at which there is half as much.")
// clang-format on

SHOAL_PARAMETER_STRUCT(DayParams, SHOAL_DAY_PARAMETERS);

#define SHOAL_DAY_TABLES(WORLD, SPECIES) WORLD(day, DayParams, SHOAL_DAY_PARAMETERS)

}  // namespace shoal
