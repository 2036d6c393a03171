#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/edit.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/findings.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

void checkAndApplySet(Scenario& scenario, const Command& command, std::vector<Diagnostic>& faults) {
    const auto refuse = [&](const char* key, std::string message) {
        faults.push_back({.key = key, .message = std::move(message)});
    };
    if (command.key.empty())
        return refuse("key", "set needs a key, such as \"world.acceleration\", and a value");
    const char* blamed = "key";
    try {
        const ParameterRef ref = findParameter(scenario, command.key);
        if (!ref.parameter->live) {
            return refuse("key", command.key + " cannot change during a run; set it from the start");
        }
        if (!isPresent(scenario, ref) && ref.parameter->name != "enabled") {
            return refuse("key", fmt::format("the scenario has no [{}]; add it from the start",
                                             tableKey(scenario, *ref.table, ref.species)));
        }
        blamed = "value";
        Scenario edited = scenario;
        setParameter(edited, command.key, command.value);
        std::vector<Diagnostic> before;
        std::vector<Diagnostic> after;
        checkCombinations(edited, after);
        if (!after.empty()) checkCombinations(scenario, before);
        if (after.size() > before.size()) throw InputError(after);
        scenario = std::move(edited);
    } catch (const InputError& error) {
        for (const Diagnostic& fault : error.diagnostics()) refuse(blamed, fault.text());
    }
}

void checkIntervention(const Scenario& scenario, const Command& command, std::vector<Diagnostic>& faults) {
    const Findings findings{scenario, faults};

    const auto species = scenario.findSpecies(command.species);
    if (!command.species.empty()) {
        findings.require(species.has_value(), "species", unknownSpeciesMessage(scenario, command.species));
    }
    if (command.position) {
        const auto cause = outsideWorld(scenario.world, *command.position);
        findings.require(!cause, "position", cause.value_or(""));
    }
    findings.require(!command.count || !command.fraction, "fraction", "give count or fraction, not both");
    if (command.action == Action::Add) {
        findings.require(!command.species.empty(), "species", "add needs a species; name one");
        findings.require(command.count.has_value(), "count", "this action needs a count; say how many");
    }
    for (const Checks& checks : allChecks()) {
        if (checks.command != nullptr) checks.command(findings, command);
    }
}

void throwFaultsOf(const Command& command, std::vector<Diagnostic> faults) {
    // The messages for a Set name the parameter themselves.
    for (Diagnostic& fault : faults) {
        if (command.action == Action::Set && (fault.key == "key" || fault.key == "value")) fault.key.clear();
    }
    throwIfAny(std::move(faults));
}

std::string shareInWords(const Command& command, const std::string& things) {
    if (command.count) return fmt::format("{} {}", *command.count, things);
    if (command.fraction) return fmt::format("{:.6g}% of {}", *command.fraction * 100, things);
    return "all " + things;
}

}  // namespace

std::vector<Diagnostic> checkAndApply(Scenario& scenario, const Command& command) {
    std::vector<Diagnostic> faults;
    const ScheduledCommand entry{.command = command};
    for (const Parameter& parameter : scheduleParameters()) {
        collectFaults(faults, {.key = std::string(parameter.name)},
                      [&] { checkedValue(parameter, parameter.read(&entry)); });
    }
    if (!faults.empty()) return faults;
    command.action == Action::Set ? checkAndApplySet(scenario, command, faults)
                                  : checkIntervention(scenario, command, faults);
    return faults;
}

void requirePossible(const Scenario& scenario, const Command& command) {
    Scenario scratch = parametersOnly(scenario);
    throwFaultsOf(command, checkAndApply(scratch, command));
}

void validateCommand(const Scenario& scenario, const Command& command) {
    requirePossible(scenario, command);
    Scenario scratch = parametersOnly(scenario);
    throwFaultsOf(command, refuseOrApply(scratch, command));
}

std::string describe(const Command& command) {
    std::string where;
    if (command.position) {
        const auto [x, y, z] = *command.position;
        where = fmt::format(" within {:.4g} m of ({:.1f}, {:.1f}, {:.1f})", command.radius, x, y, z);
    }
    const bool one = command.id != kNoCreature;
    const std::string who = one                       ? fmt::format("creature {}", command.id)
                            : command.species.empty() ? "creatures"
                                                      : command.species;
    switch (command.action) {
        case Action::Set:
            return fmt::format("set {} to {}", command.key,
                               isPolicyKey(command.key) ? policyNameIn(command.value) : command.value);
        case Action::Add:
            return "add " + shareInWords(command, command.species) + where;
        case Action::Remove:
            return "remove " + (one ? who : shareInWords(command, who) + where);
        case Action::Startle:
            return "startle " + (one ? who : shareInWords(command, who) + where);
        case Action::DropFood:
            return fmt::format("drop {} plankton{}", command.amount, where);
        case Action::ClearKelp:
            return "clear " + shareInWords(command, "kelp") + where;
        case Action::PlantKelp:
            return "plant " + shareInWords(command, "kelp") + where;
        case Action::SetOxygen:
            return fmt::format("set oxygen of {} to {}", who, command.amount);
        case Action::HoldBreath:
            return fmt::format("hold the breath of {}{}{}", who, where,
                               command.duration > 0 ? fmt::format(" for {} s", command.duration) : "");
    }
    return {};
}

}  // namespace shoal
