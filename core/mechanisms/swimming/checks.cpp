#include <fmt/format.h>

#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findSwimErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        const SwimParams& swim = species.swim;
        findings.requireOrder(swim.coast, speciesKey(species, "swim.coast"));
        if (swim.min_speed > swim.max_speed) {
            findings.add(species, "swim.min_speed",
                         fmt::format("{} is above max_speed, {}; lower it or raise that", swim.min_speed,
                                     swim.max_speed));
        }
        if (swim.can_breach)
            findings.requireFloor(speciesKey(species, "swim.can_breach"), "surface to breach");
    }
}

void findSwimWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        const SwimParams& swim = species.swim;
        if (limitsItsSpeed(species) && (swim.speed < swim.min_speed || swim.speed > swim.max_speed)) {
            findings.add(species, "swim.speed",
                         fmt::format("{} m/s is never reached: min_speed and max_speed allow {} to {}",
                                     swim.speed, swim.min_speed, swim.max_speed));
        }
    }
}

}  // namespace

Checks checkSwimming() {
    return {.errors = findSwimErrors, .warnings = findSwimWarnings};
}

}  // namespace shoal
