#include "core/mechanisms/hunting/readings.h"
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
        if (huntsByRate(species)) findings.requireOnePerStep(species, "hunt.rate", species.hunt->rate);
    }
}

void findHuntWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (active(species.hunt) && species.hunt->prey.empty())
            findings.add(species, "hunt.prey", "no species is listed, so it never hunts");
    }
}

}  // namespace

bool huntsByRate(const Species& species) {
    return active(species.hunt) && species.hunt->trigger == HuntTrigger::Rate && !species.followsPolicy() &&
           (!active(species.rules) || formula::isBlank(species.rules->hunt));
}

bool hasPredators(const Scenario& scenario, const Species& species) {
    return active(species.flee) || std::ranges::any_of(scenario.species, [&](const Species& other) {
               return active(other.hunt) && std::ranges::count(other.hunt->prey, species.name) > 0;
           });
}

Checks checkHunting() {
    return {.errors = findHuntErrors,
            .refusals = findHuntRefusals,
            .warnings = findHuntWarnings,
            .bringsDeaths = [](const Species& species) { return species.hunt.has_value(); }};
}

}  // namespace shoal
