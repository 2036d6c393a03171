#include "core/scenario/validation/findings.h"

namespace shoal {

Checks checkSight() {
    return {.errors = [](const Findings& findings) {
        for (const Species& species : findings.scenario.species) {
            if (active(species.far_sight))
                findings.requireRoom(species, "far_sight.radius", species.far_sight->radius);
        }
    }};
}

}  // namespace shoal
