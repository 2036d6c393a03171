#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_STAMINA_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Tires in a panic, and then flees more slowly. Needs a flee table.") \
    P(double, drain, 0.06, 0, 1000, "1/s", Live, "Share of its stamina that a second of full panic takes. It grows with the square of the panic.") \
    P(double, recovery_time, 60, 0.001, 1e6, "s", Live, "Time in which it regains 63% of what it has lost.") \
    P(double, dodge, 0.9, 0, 1, "", Live, "Share of strikes that it dodges when fresh, and less as it tires. At 0 a tired one is no easier to catch.")
// clang-format on

SHOAL_PARAMETER_STRUCT(StaminaParams, SHOAL_STAMINA_PARAMETERS);

#define SHOAL_STAMINA_TABLES(WORLD, SPECIES) SPECIES(stamina, StaminaParams, SHOAL_STAMINA_PARAMETERS)

}  // namespace shoal
