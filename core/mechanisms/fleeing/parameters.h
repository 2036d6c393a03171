#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_FLEE_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Steers away from predators.") \
    P(Names, from, Names{}, 0, 0, "", Live, "The species to flee from.") \
    P(double, radius, 4, 0.01, 1000, "m", Live, "A predator this near causes a panic.") \
    P(double, ramp, 0, 0, 1, "", Live, "Share of the radius, from its edge inward, over which the panic builds; at 0 it is full at once.") \
    P(double, angle_degrees, 0, 0, 180, "°", Live, "Turns the flight from straight away toward the predator's tail. From 30 to 45 a school parts in a fountain.") \
    P(double, force, 1.4, 0, 1000, "", Live, "Strength of the flight, as a multiple of the weight.") \
    P(double, weight, 3, 0, 1000, "1/s", Live, "Weight of steering away from a predator, before force multiplies it.") \
    P(double, speed_boost, 1.7, 1, 20, "", Live, "Multiplies the speed in a panic.") \
    P(double, acceleration_boost, 2.2, 1, 20, "", Live, "Multiplies the acceleration in a panic.") \
    P(bool, hides, true, 0, 0, "", Live, "Kelp gives this species cover from hunters.")
// clang-format on

SHOAL_PARAMETER_STRUCT(FleeParams, SHOAL_FLEE_PARAMETERS);

#define SHOAL_FLEEING_TABLES(WORLD, SPECIES) SPECIES(flee, FleeParams, SHOAL_FLEE_PARAMETERS)

}  // namespace shoal
