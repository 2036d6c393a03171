#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findCoralErrors(const Findings& findings) {
    const std::optional<CoralParams>& coral = findings.scenario.coral;
    if (coral) findings.requireOrder(coral->radius, "coral.radius");
    if (!active(coral)) return;
    findings.requireWalls("coral");
    findings.require(!findings.scenario.world.planar, "coral",
                     "in a planar world nothing can swim over it; turn this off, or world.planar");
}

void findCoralWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.shelter)) continue;
        const auto huntsIt = [&](const Species& other) {
            return active(other.hunt) && std::ranges::count(other.hunt->prey, species.name) > 0;
        };
        if (!active(findings.scenario.coral)) {
            findings.add(species, "shelter", "the scenario has no coral to shelter in; add [coral]");
        } else if (!active(species.flee) && std::ranges::any_of(findings.scenario.species, huntsIt)) {
            findings.add(species, "shelter",
                         "it flees from nobody, so it never takes fright; add a flee table");
        }
    }
}

}  // namespace

Checks checkCoral() {
    return {.errors = findCoralErrors, .warnings = findCoralWarnings};
}

}  // namespace shoal
