#pragma once

#include "core/world/step.h"

namespace shoal {

struct Stamina : Component {
    Column<double> left;  ///< from 0 to 1
};

/// 1 without a stamina table.
inline double staminaOf(const Population& population, std::size_t row) {
    const auto* stamina = population.find<Stamina>();
    return stamina != nullptr ? stamina->left[row] : 1;
}

/// What multiplies the chance of a strike at a creature; 1 without a stamina table.
inline double catchability(const Population& prey, std::size_t row) {
    const auto* stamina = prey.find<Stamina>();
    return stamina != nullptr ? 1 - prey.traits(row)(&StaminaParams::dodge) * stamina->left[row] : 1;
}

}  // namespace shoal
