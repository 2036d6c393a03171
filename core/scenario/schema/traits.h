#pragma once

#include <vector>

#include "core/scenario/schema/parameters.h"

// The parameters that differ between the creatures of a species.

namespace shoal {

/// Whether each creature could have its own value.
bool canDiffer(const ParameterRef& ref);

/// The key within its species, such as "flee.radius".
std::string traitKey(const Scenario& scenario, const ParameterRef& ref);

/// Finds such a key, in any letter case. Throws InputError unless the parameter can differ.
ParameterRef findTrait(const Scenario& scenario, std::size_t species, std::string_view key);

/// Null for a parameter that is one number.
const TraitDistribution* distributionOf(const Scenario& scenario, const ParameterRef& ref);

struct Trait {
    std::string key;
    ParameterRef ref;
    const double* field;  ///< in the scenario; it holds a distribution's center
    const TraitDistribution* distribution;
    bool inherited;
};

/// Those of a valid scenario's species that are drawn or inherited, in order of key.
std::vector<Trait> traitsOf(const Scenario& scenario, std::size_t species);

/// How each creature's own value follows a curve of its species' number: in proportion, or for a key that may
/// be negative, by the same amount.
struct TraitMove {
    double factor = 1;
    double shift = 0;

    /// Nothing when no proportion leads there.
    static std::optional<TraitMove> between(const Parameter& parameter, double from, double to) {
        if (parameter.minimum < 0) return TraitMove{.shift = to - from};
        return from > 0 ? std::optional(TraitMove{.factor = to / from}) : std::nullopt;
    }
    double of(double value) const { return value * factor + shift; }
};

}  // namespace shoal
