#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

// clang-format off
#define SHOAL_STAMINA_READINGS(READING, INPUT, ACTION) \
    READING("stamina", Number, "From 0 to 1; 1 without a stamina table.", staminaOf(it.population, it.row))
// clang-format on

}  // namespace shoal
