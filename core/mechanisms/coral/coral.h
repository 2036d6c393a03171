#pragma once

#include "core/world/step.h"

namespace shoal {

/// Of a species with a shelter table.
struct Homes : Component {
    static constexpr std::uint32_t kNone = 0;
    Column<std::uint32_t> head;  ///< where it has a place, counting from 1
    Column<float> sheltered;     ///< 1 while it is inside that head, else 0
};

inline bool isSheltered(const Population& population, std::size_t row) {
    const auto* homes = population.find<Homes>();
    return homes != nullptr && homes->sheltered[row] != 0;
}

}  // namespace shoal
