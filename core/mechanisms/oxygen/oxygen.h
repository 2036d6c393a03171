#pragma once

#include "core/world/senses.h"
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

/// Empty for a species that does not breathe air.
inline std::optional<double> oxygenOf(const Senses& it) {
    const auto* lungs = it.find<Lungs>();
    return lungs != nullptr ? std::optional(lungs->oxygen[it.row]) : std::nullopt;
}

bool isBelowAlarm(const Population& population, std::size_t row);
/// Ends what it was doing, and heads for the surface.
void goUp(World& world, Population& population, std::size_t row);
/// As goUp(), with an event.
void raiseAlarm(World& world, Population& population, std::size_t row);
void noteOxygenEvent(World& world, const Population& population, std::size_t row, EventKind kind);

}  // namespace shoal
