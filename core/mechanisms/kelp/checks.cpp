#include <fmt/format.h>

#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

void findKelpErrors(const Findings& findings) {
    const std::optional<KelpParams>& kelp = findings.scenario.kelp;
    if (active(kelp)) findings.requireWalls("kelp");
    if (kelp) findings.requireOrder(kelp->seed_distance, "kelp.seed_distance");
}

void checkKelpCommand(const Findings& findings, const Command& command) {
    if (command.action != Action::ClearKelp && command.action != Action::PlantKelp) return;
    findings.require(active(findings.scenario.kelp), "action", "the scenario has no kelp; add [kelp]");
    if (command.action != Action::PlantKelp) return;
    const double most = parameterNamed(tableNamed("kelp", false)->parameters, "count")->maximum;
    findings.require(command.count.has_value(), "count", "this action needs a count; say how many");
    findings.require(command.count.value_or(0) <= most, "count",
                     fmt::format("too many plants; use at most {}", most));
    findings.require(command.amount <= 1, "amount",
                     fmt::format("{} is out of range; use 0 to 1", command.amount));
}

}  // namespace

Checks checkKelp() {
    return {.errors = findKelpErrors, .command = checkKelpCommand};
}

}  // namespace shoal
