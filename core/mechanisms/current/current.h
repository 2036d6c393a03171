#pragma once

#include "core/world/world.h"

namespace shoal {

/// The water's mean velocity over the last `seconds`, which may be 0; zero without a current.
Vec3 currentOver(const World& world, double seconds);

}  // namespace shoal
