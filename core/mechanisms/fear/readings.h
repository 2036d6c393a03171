#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

// clang-format off
#define SHOAL_FEAR_READINGS(READING, INPUT, ACTION) \
    READING("fear", Number, "From 0 to 1; 0 without a fear table.", fearOf(it.population, it.row))
// clang-format on

}  // namespace shoal
