#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

/// Whether a predator is within its flee radius.
bool seesPredator(const Senses& it);

// clang-format off
#define SHOAL_FLEEING_READINGS(READING, INPUT, ACTION) \
    READING("fleeing", Number, "Whether a predator is within flee.radius.", seesPredator(it))
// clang-format on

}  // namespace shoal
