#include "core/experiments/fit/comparison.h"

namespace shoal {

double wholeDistance(const Distances& distances, const Distances& floors) {
    Distances counted = distances;
    for (std::size_t each = 0; each < floors.size(); ++each) {
        if (std::isnan(floors[each])) {
            counted[each] = NAN;
        } else if (std::isnan(distances[each])) {
            return NAN;
        }
    }
    return meanDistance(counted);
}

DensityPair densitiesOf(const Comparison& comparison, std::size_t quantity) {
    const Distribution& real = comparison.real[quantity];
    const Distribution& simulated = comparison.simulated[quantity];
    const double top = std::fmax(real.quantile(0.99), simulated.quantile(0.99));
    DensityPair pair{binWidth(2 * top)};
    for (int bin = 0; bin * pair.width <= top; ++bin) {
        const auto density = [&](const Distribution& values) {
            const auto count = static_cast<double>(values.count(bin * pair.width, (bin + 1) * pair.width));
            return values.empty() ? NAN : count / static_cast<double>(values.size()) / pair.width;
        };
        pair.real.push_back(density(real));
        pair.simulated.push_back(density(simulated));
    }
    return pair;
}

}  // namespace shoal
