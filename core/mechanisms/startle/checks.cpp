#include <algorithm>

#include "core/scenario/validation/findings.h"

namespace shoal {

Checks checkStartle() {
    return {.command = [](const Findings& findings, const Command& command) {
        const auto isMeant = [&](const Species& species) {
            return active(species.startle) && (command.species.empty() || command.species == species.name);
        };
        findings.require(
            command.action != Action::Startle || std::ranges::any_of(findings.scenario.species, isMeant),
            "species", "only a species with a startle table can be startled");
    }};
}

}  // namespace shoal
