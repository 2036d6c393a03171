#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

bool canDash(const Senses& it);

// clang-format off
#define SHOAL_DASH_READINGS(READING, INPUT, ACTION) \
    READING("can_dash", Number, "Whether a dash is ready.", canDash(it)) \
    INPUT(DashReady, "dash_ready", active(species.dash), "1 when it can dash", canDash(it)) \
    ACTION(Dash, "dash", active(species.dash), "above 0, dashes if it can", Vec3(0))
// clang-format on

}  // namespace shoal
