#pragma once

#include "core/world/step.h"

namespace shoal {

/// What each herder saw at its last decision.
struct Herding : Component {
    Vec3Column circle;  ///< its way around the school; zero when it sees none
    Vec3Column dash;    ///< its way through the prey; zero when none is within reach
    Column<std::uint8_t> waitsToHunt;
};

inline bool waitsToHunt(const Population& population, std::size_t row) {
    const auto* herding = population.find<Herding>();
    return herding != nullptr && herding->waitsToHunt[row] != 0;
}

}  // namespace shoal
