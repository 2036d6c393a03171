#pragma once

#include <vector>

namespace shoal {

/// Columns that evenly cover the world; amount[z * columnsX + x]. Empty without plankton.
struct PlanktonSnapshot {
    int columnsX = 0;
    int columnsZ = 0;
    std::vector<float> amount;
};

#define SHOAL_PLANKTON_SNAPSHOT(WORLD, FOCUS) WORLD(PlanktonSnapshot, plankton)

}  // namespace shoal
