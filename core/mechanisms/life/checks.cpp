#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findLifeRefusals(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (active(species.life))
            findings.requireOnePerStep(species, "life.birth_rate", species.life->birth_rate);
    }
}

void findLifeWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.life) || species.life->birth_rate <= 0 || !everLives(findings.scenario, species))
            continue;
        const LifeParams& life = *species.life;
        if (life.maturity >= life.lifespan * (1 + life.lifespan_spread)) {
            findings.add(species, "life.maturity", "it dies of age before it matures, so it never breeds");
        }
        if (life.birth_energy > life.breed_energy) {
            findings.add(species, "life.birth_energy",
                         "this is above breed_energy, so a parent may give all that it has, and starve");
        }
    }
}

}  // namespace

Checks checkLife() {
    return {.refusals = findLifeRefusals,
            .warnings = findLifeWarnings,
            .bringsDeaths = [](const Species& species) { return species.life.has_value(); }};
}

}  // namespace shoal
