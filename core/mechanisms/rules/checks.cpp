#include "core/scenario/formula/vocabulary.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findFormulaErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!species.rules) continue;
        const Vocabulary vocabulary(findings.scenario, species);
        for (const WrittenRule& rule : writtenRulesOf(*species.rules)) {
            try {
                vocabulary.compile(rule);
            } catch (const InputError& error) {
                findings.add(species, "rules." + rule.key, error.what());
            }
        }
        for (const auto& [name, text] : species.rules->memories) {
            if (species.rules->constants.contains(name))
                findings.add(species, "rules.memories." + name, "a constant has this name too; rename one");
        }
    }
}

void findIdleRules(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!active(species.rules)) continue;
        const auto needs = [&](const std::string& text, const char* key, bool isThere, const char* table) {
            if (!isThere && !formula::isBlank(text))
                findings.add(species, key,
                             "has no effect without the table [" + speciesKey(species, table) + "]");
        };
        needs(species.rules->dash, "rules.dash", active(species.dash), "dash");
        needs(species.rules->hunt, "rules.hunt", active(species.hunt), "hunt");
        needs(species.rules->target, "rules.target", active(species.hunt), "hunt");
        needs(species.rules->give_up, "rules.give_up", active(species.hunt), "hunt");
        needs(species.rules->strike, "rules.strike", active(species.hunt), "hunt");
        if (active(species.hunt) && !species.hunt->lethal && !formula::isBlank(species.rules->strike))
            findings.add(species, "rules.strike", "has no effect while hunt.lethal is false");
    }
}

}  // namespace

Checks checkRules() {
    return {.errors = findFormulaErrors, .warnings = findIdleRules};
}

}  // namespace shoal
