#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findLifeWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.life) || species.life->birth_rate <= 0 || !everLives(findings.scenario, species))
            continue;
        const LifeParams& life = *species.life;
        if (life.maturity >= life.lifespan * (1 + life.lifespan_spread)) {
            findings.add(species, "life.maturity", "it dies of age before it matures, so it never breeds");
        }
        findings.requireOnePerDecision(species, "life.birth_rate", life.birth_rate);
        if (life.birth_energy > life.breed_energy) {
            findings.add(species, "life.birth_energy",
                         "this is above breed_energy, so a parent may give more than it has");
        }
    }
}

}  // namespace

Checks checkLife() {
    return {.warnings = findLifeWarnings,
            .bringsDeaths = [](const Species& species) { return species.life.has_value(); }};
}

}  // namespace shoal
