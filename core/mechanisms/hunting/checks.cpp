#include "core/scenario/formula/formula.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findHuntErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (species.hunt) findings.requireSpecies(species, "hunt.prey", species.hunt->prey);
        if (active(species.hunt)) findings.requireRoom(species, "hunt.radius", species.hunt->radius);
    }
}

void findHuntRefusals(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.hunt) || species.hunt->trigger != HuntTrigger::Rate || species.followsPolicy())
            continue;
        if (!active(species.rules) || formula::isBlank(species.rules->hunt))
            findings.requireOnePerStep(species, "hunt.rate", species.hunt->rate);
    }
}

void findHuntWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (active(species.hunt) && species.hunt->prey.empty())
            findings.add(species, "hunt.prey", "no species is listed, so it never hunts");
    }
}

}  // namespace

Checks checkHunting() {
    return {.errors = findHuntErrors,
            .refusals = findHuntRefusals,
            .warnings = findHuntWarnings,
            .bringsDeaths = [](const Species& species) { return species.hunt.has_value(); }};
}

}  // namespace shoal
