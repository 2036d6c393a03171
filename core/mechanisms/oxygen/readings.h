#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

// clang-format off
#define SHOAL_OXYGEN_READINGS(READING, INPUT, ACTION) \
    READING("oxygen", Number, "From 0 to 1; 1 without an oxygen table.", oxygenOf(it).value_or(1)) \
    READING("surfacing", Number, "Whether it is going for air or breathing.", it.population.needsAir(it.row)) \
    INPUT(Breathless, "breathless", active(species.oxygen), "-1 with a full tank and 1 with an empty one", 1 - 2 * oxygenOf(it).value_or(0.5)) \
    INPUT(AtSurface, "at_surface", active(species.oxygen), "1 while it can breathe", oxygenOf(it) && it.depth() <= it.traits()(&BodyParams::radius))
// clang-format on

}  // namespace shoal
