#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

double lightOn(const Senses& it);

// clang-format off
#define SHOAL_DAY_READINGS(READING, INPUT, ACTION) \
    READING("light", Number, "From day.moonlight at night to 1 by day; 1 without a day table.", lightOn(it))
// clang-format on

}  // namespace shoal
