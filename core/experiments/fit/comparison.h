#pragma once

#include "core/measures/track_measures.h"

namespace shoal {

/// A recording's distributions beside a run's.
struct Comparison {
    Distributions real{};
    Distributions simulated{};
    Distances distances{};
    Distances floors{};  ///< between the recording's halves
};

/// The mean distance over the measures that have a floor. NaN for a run that lacks one of them, whose mean
/// would flatter it.
double wholeDistance(const Distances& distances, const Distances& floors);

/// Two densities over the same bins, which run from 0 in steps of `width`.
struct DensityPair {
    double width = 1;
    std::vector<double> real{};
    std::vector<double> simulated{};
};

DensityPair densitiesOf(const Comparison& comparison, std::size_t quantity);

}  // namespace shoal
