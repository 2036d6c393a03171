#pragma once

#include "core/world/step.h"

namespace shoal {

/// What a panic leaves behind.
struct Fear : Component {
    Column<double> level;  ///< from 0 to 1
    Column<float> push;
};

/// 0 without a fear table.
inline double fearOf(const Population& population, std::size_t row) {
    const auto* fear = population.find<Fear>();
    return fear != nullptr ? fear->level[row] : 0;
}

/// Weakens the push between schoolmates, which goes with the cube of their spacing.
void packWhenAfraid(Population& school, Coefficient& push);

}  // namespace shoal
