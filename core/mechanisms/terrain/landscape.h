#pragma once

#include "core/world/world.h"

namespace shoal {

/// Gives a world the floor and the coral that its scenario asks for, unless it has them already. Throws
/// InputError when its grid leaves no water.
void setUpSeabed(World& world);

}  // namespace shoal
