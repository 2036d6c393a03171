#pragma once

#include "core/world/step.h"

namespace shoal {

struct Lungs : Component {
    static constexpr Timer kAtSurface = -1;

    Column<double> oxygen;    ///< in floats, a minute of rounding would move the alarm
    Column<Timer> diveStart;  ///< kAtSurface between dives
    Column<float> diveDepth, diveOxygen;
    Column<std::uint32_t> diveHunts, diveCatches;
    Column<double> diveUse;
    Column<std::uint8_t> diveMetered;  ///< 0 for a dive that began before Shoal kept diveUse
    Column<std::uint8_t> diveCounts;   ///< it has been deep enough and long enough for a DescentRecord
};

bool isBelowAlarm(const Population& population, std::size_t row);
/// Ends its hunt, and heads for the surface.
void goUp(World& world, Population& population, std::size_t row);
/// As goUp(), with an event.
void raiseAlarm(World& world, Population& population, std::size_t row);
void noteOxygenEvent(World& world, const Population& population, std::size_t row, EventKind kind);

}  // namespace shoal
