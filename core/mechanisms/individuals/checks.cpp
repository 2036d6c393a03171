#include "core/scenario/schema/traits.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findTraitErrors(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        const Species& species = scenario.species[index];
        if (!species.evolve) continue;
        for (const std::string& key : species.evolve->traits) {
            if (findings.found.size() > kEnoughFaults) return;
            try {
                const ParameterRef ref = findTrait(scenario, index, key);
                if (active(species.evolve) && !isPresent(scenario, ref))
                    throw InputError(cited(key) + " needs the table [" +
                                     tableKey(scenario, *ref.table, index) + "]; add it");
            } catch (const InputError& error) {
                findings.add(species, "evolve.traits", error.what());
            }
        }
    }
}

void findTraitWarnings(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        const Species& species = scenario.species[index];
        if (!active(species.evolve)) continue;
        if (species.evolve->traits.empty())
            findings.add(species, "evolve.traits", "no key is listed, so nothing evolves");
        if (!active(species.life))
            findings.add(species, "evolve", "without a life table it never breeds, so nothing evolves");
        for (const Trait& trait : traitsOf(scenario, index)) {
            if (trait.distribution == nullptr && *trait.field == 0)
                findings.add(species, trait.key,
                             "mutation is a share of the value, so 0 stays 0; start from a small value or a "
                             "distribution");
            const Parameter& key = *trait.ref.parameter;
            if (trait.distribution == nullptr && *trait.field != 0 &&
                (*trait.field == key.minimum || *trait.field == key.maximum))
                findings.add(species, trait.key,
                             "mutation favors neither side, so it has no effect at the end of the key's "
                             "range; start within it");
        }
    }
}

}  // namespace

Checks checkIndividuals() {
    return {.errors = findTraitErrors, .warnings = findTraitWarnings};
}

}  // namespace shoal
