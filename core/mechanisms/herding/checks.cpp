#include "core/scenario/validation/findings.h"

namespace shoal {

Checks checkHerding() {
    return {.warnings = [](const Findings& findings) {
        for (const Species& species : findings.scenario.species) {
            if (active(species.herd) && !active(species.hunt))
                findings.add(species, "herd", "it has no prey to herd without a hunt table");
        }
    }};
}

}  // namespace shoal
