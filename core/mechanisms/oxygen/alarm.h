#pragma once

#include <algorithm>

#include "core/scenario/scenario.h"

// In both, own(field) gives an animal's own value of a number of its species.

namespace shoal {

/// The share of a full store that it would use in going straight up.
template <class Read>
double useStraightUp(const Species& species, const Read& own, float depth, double factor) {
    constexpr double kSlowest = 1e-3;
    const double speed = own(species.swim.speed);
    const double secondsUp = std::max(0.0F, depth) / std::max(kSlowest, speed);
    return factor * species.oxygen->use(own, 1, speed) * secondsUp;
}

/// The detour of a slope is added to the foresight, so that it arrives with what it would have had without.
template <class Read>
double alarmAtDepth(const Species& species, const Read& own, float depth) {
    const double detour = species.oxygen->wayUp(own) - 1;
    return own(species.oxygen->urgent) +
           useStraightUp(species, own, depth, own(species.oxygen->foresight) + detour);
}

}  // namespace shoal
