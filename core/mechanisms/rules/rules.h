#pragma once

#include "core/world/step.h"

namespace shoal {

/// What written rules remember for each creature.
struct Memories : Component {
    /// Far above any use, and within what a saved state may hold.
    static constexpr double kLargest = 1e11;

    struct Memory {
        Column<double> value;  ///< as of the start of the step, until all have decided
        /// The controller fills it for those that decide. No other creature reads it.
        mutable Column<double> next;
    };

    Named<Memory> byName;
};

/// What the throttle rule chose at each creature's last decision.
struct Throttles : Component {
    static constexpr double kMost = 10;

    bool inUse = false;
    /// 1 more than the throttle, or 0 for none. The controller fills it for those that decide.
    mutable Column<float> wanted;
};

}  // namespace shoal
