#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findFleeErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (species.flee) findings.requireSpecies(species, "flee.from", species.flee->from);
        if (active(species.flee)) findings.requireRoom(species, "flee.radius", species.flee->radius);
    }
}

void findFleeWarnings(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (active(species.flee) && species.flee->from.empty())
            findings.add(species, "flee.from", "no species is listed, so it never flees");
        for (const auto& [table, isOn] : {std::pair("startle", active(species.startle)),
                                          {"fear", active(species.fear)},
                                          {"stamina", active(species.stamina)}}) {
            if (isOn && !active(species.flee))
                findings.add(species, table, "no predator sets it off without a flee table");
        }
    }
}

}  // namespace

Checks checkFleeing() {
    return {.errors = findFleeErrors, .warnings = findFleeWarnings};
}

}  // namespace shoal
