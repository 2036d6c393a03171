#pragma once

#include "core/world/world.h"

namespace shoal {

/// What rounding to a float has left out of each position and velocity, to be added in a later step. Only a
/// species whose steps are small beside those values has the columns, and pays for them.
struct Remainders : Component {
    struct Part {
        Vec3Column column;
        bool kept = false;

        /// Null while it is not kept.
        Vec3Column* get() { return kept ? &column : nullptr; }
    };
    Part position, velocity;
};

/// Adds or drops the columns, as the scenario now needs.
void bindRemainders(World& world, Population& population);

}  // namespace shoal
