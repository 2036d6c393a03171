#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_CORAL_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Heads of coral shelter the species that have a shelter table.") \
    P(int, count, 10, 0, 1000, "", Restart, "Heads. They crown the terrain's knolls first, and the rest are spread over the floor.") \
    P(Pair, radius, (Pair{1.5, 2.1}), 0.1, 1000, "m", Restart, "Least and greatest radius of a head. One in shallow water is smaller.") \
    P(int, room, 12, 0, 1000000, "", Live, "Creatures that one head has room for, of all species together.")

#define SHOAL_SHELTER_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Takes a free place in a coral head, stays near it, and hides there from those that it flees.") \
    P(double, reach, 10, 0, kWidestWorld, "m", Live, "Takes a place within this distance of a head's edge, and gives it up at twice that.") \
    P(double, range, 2, 0, kWidestWorld, "m", Live, "Distance from its head's edge at which it turns back.") \
    P(double, weight, 4, 0, 1000, "1/s", Live, "Weight of steering back to its head, or into it.") \
    P(double, wary, 3, 0, 1e6, "s", Live, "When it sees a predator, all that live in its head hide until this long after.")
// clang-format on

SHOAL_PARAMETER_STRUCT(CoralParams, SHOAL_CORAL_PARAMETERS);
SHOAL_PARAMETER_STRUCT(ShelterParams, SHOAL_SHELTER_PARAMETERS);

#define SHOAL_CORAL_TABLES(WORLD, SPECIES)            \
    WORLD(coral, CoralParams, SHOAL_CORAL_PARAMETERS) \
    SPECIES(shelter, ShelterParams, SHOAL_SHELTER_PARAMETERS)

}  // namespace shoal
