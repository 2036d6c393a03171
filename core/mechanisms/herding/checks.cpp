#include "core/scenario/validation/findings.h"

namespace shoal {

Checks checkHerding() {
    return {.warnings = [](const Findings& findings) {
        for (const Species& species : findings.scenario.species) {
            if (active(species.herd) && !active(species.hunt))
                findings.add(species, "herd", "it has no prey to herd without a hunt table");
            if (active(species.herd) && active(species.hunt) && species.hunt->lethal &&
                species.hunt->strike_at != StrikeAt::Any)
                findings.add(species, "herd", "a dash passes its target by; set hunt.strike_at = \"any\"");
        }
    }};
}

}  // namespace shoal
