#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

// clang-format off
#define SHOAL_LIFE_READINGS(READING, INPUT, ACTION) \
    READING("energy", Number, "From 0 to 1; 1 without a life table.", energyOf(it).value_or(1)) \
    INPUT(Hungry, "hungry", active(species.life), "-1 with full energy and 1 with none", 1 - 2 * energyOf(it).value_or(0.5))
// clang-format on

}  // namespace shoal
