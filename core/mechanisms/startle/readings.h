#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

bool isStartled(const Senses& it);

// clang-format off
#define SHOAL_STARTLE_READINGS(READING, INPUT, ACTION) \
    READING("startled", Number, "Whether it is in the burst of a startle.", isStartled(it))
// clang-format on

}  // namespace shoal
