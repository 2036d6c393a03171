#pragma once

#include "core/world/step.h"

// The `breaths` model of oxygen: when an animal goes up, and what one breath gives it.

namespace shoal {

struct Breaths : Component {
    static constexpr Timer kNever = -1;

    Column<Timer> last;            ///< when its last breath began
    Column<Timer> heldUntil;       ///< 0 unless it was told to hold its breath
    Column<std::uint8_t> alarmed;  ///< since its last breath
    Column<std::uint8_t> waits;    ///< it ignores the urge until its turn; absent unless it herds
};

/// The liters in a full store.
inline double storeLiters(const Traits& own) {
    return own(&OxygenParams::store) * own(&BodyParams::mass) / 1000;
}

/// Ends a breath or a hold that is over, and sends the animal up when the urge or the alarm says so.
void seekBreath(World& world, Population& population, std::size_t row);

/// For an animal at the surface, which breathes if it came for that.
void takeBreath(World& world, Population& population, std::size_t row);

void holdBreath(World& world, const Command& command);

}  // namespace shoal
