#include "core/scenario/policy/policy_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"
#include "core/scenario/validation/findings.h"

namespace shoal {
namespace {

const BuiltInScenario* builtInPolicyNamed(std::string_view name) {
    for (const BuiltInScenario& each : builtInPolicies()) {
        if (sameWord(each.name, name)) return &each;
    }
    return nullptr;
}

bool isPolicyFile(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    return builtInPolicyNamed(name) == nullptr && is_regular_file(pathIn(folder, name), error);
}

Policy readPolicyFile(const std::filesystem::path& folder, const std::string& name) {
    const std::filesystem::path path = pathIn(folder, name);
    return parsePolicy(readTextFile(path), pathToUtf8(path));
}

/// Nothing when there is no such file, or it is faulty.
std::optional<std::string> copyOfPolicyFile(const std::filesystem::path& folder, const std::string& name) {
    std::optional<std::string> copy;
    std::vector<Diagnostic> faults;
    if (isPolicyFile(folder, name))
        collectFaults(faults, {}, [&] { copy = policyToJson(readPolicyFile(folder, name)); });
    return copy;
}

bool setsAPolicy(const Command& command) {
    return command.action == Action::Set && isPolicyKey(command.key);
}

Names policiesNamedBy(const Scenario& scenario) {
    Names names;
    const auto add = [&](const Command& command) {
        if (setsAPolicy(command)) names.push_back(unquoted(command.value));
    };
    for (const Species& species : scenario.species) names.push_back(species.brain.policy);
    for (const ScheduledCommand& entry : scenario.schedule) add(entry.command);
    for (const PageControl& control : scenario.front.controls) add(control.command);
    return names;
}

}  // namespace

std::shared_ptr<const Policy> sharedPolicy(const Scenario& scenario, const std::string& name) {
    static const std::map<std::string_view, PolicyCopy> builtIns = [] {
        std::map<std::string_view, PolicyCopy> all;
        for (const BuiltInScenario& each : builtInPolicies()) all.emplace(each.name, std::string(each.text));
        return all;
    }();
    if (const BuiltInScenario* builtIn = builtInPolicyNamed(name))
        return builtIns.at(builtIn->name).policy(name);
    if (const auto copy = scenario.policies.find(name); copy != scenario.policies.end())
        return copy->second.policy("the copy of " + name);
    if (!pathFromUtf8(name).has_extension() && !isPolicyFile(scenario.directory, name)) {
        std::vector<std::string_view> names;
        for (const BuiltInScenario& each : builtInPolicies()) names.push_back(each.name);
        names.emplace_back("a .json file");
        throw InputError("there is no file or built-in policy " + cited(name) + "; " +
                         suggestion(name, names));
    }
    return std::make_shared<Policy>(readPolicyFile(scenario.directory, name));
}

bool isPolicyKey(std::string_view key) {
    return lowerCase(key).ends_with(".brain.policy");
}

std::string carriedPolicy(std::string_view name, const Policy& policy) {
    std::string json = policyToJson(policy);
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    return fmt::format("{}={}", name, json);
}

std::string_view policyNameIn(std::string_view value) {
    return value.substr(0, value.find("={"));
}

std::string takeCarriedPolicy(Scenario& scenario, const std::string& value) {
    if (sameWord(value, "none")) return {};
    std::string name(policyNameIn(value));
    if (name.size() == value.size()) return name;
    if (name.empty() || builtInPolicyNamed(name) != nullptr)
        throw InputError("a policy that is written out needs a name of its own before the =");
    std::string copy = policyToJson(parsePolicy(std::string_view(value).substr(name.size() + 1), name));
    scenario.policies[name] = std::move(copy);
    return name;
}

Command carryingItsPolicy(const Scenario& scenario, Command command) {
    if (!setsAPolicy(command)) return command;
    const std::string name = unquoted(command.value);
    if (isPolicyFile(scenario.directory, name))
        command.value = carriedPolicy(name, readPolicyFile(scenario.directory, name));
    return command;
}

void copyPolicy(Scenario& scenario, const std::string& name) {
    if (name.empty() || scenario.policies.contains(name)) return;
    if (auto copy = copyOfPolicyFile(scenario.directory, name)) scenario.policies[name] = std::move(*copy);
}

Scenario withPolicyCopies(Scenario scenario) {
    for (const std::string& name : policiesNamedBy(scenario)) copyPolicy(scenario, name);
    return scenario;
}

Scenario withoutSparePolicies(Scenario scenario, const std::filesystem::path& folder) {
    scenario = withPolicyCopies(std::move(scenario));
    const Names named = policiesNamedBy(scenario);
    std::erase_if(scenario.policies, [&](const auto& copy) {
        std::error_code error;
        const bool sameFile =
            equivalent(pathIn(folder, copy.first), pathIn(scenario.directory, copy.first), error);
        return std::ranges::count(named, copy.first) == 0 || sameFile ||
               copyOfPolicyFile(folder, copy.first) == copy.second.text();
    });
    return scenario;
}

void findPolicyErrors(const Findings& findings) {
    for (const Species& species : findings.scenario.species) {
        if (!species.followsPolicy()) continue;
        try {
            sharedPolicy(findings.scenario, species.brain.policy);
        } catch (const InputError& error) {
            findings.add(species, "brain.policy", error.diagnostics().front().text());
        }
    }
}

void findPolicyWarnings(const Findings& findings) {
    const Scenario& scenario = findings.scenario;
    for (const Species& species : scenario.species) {
        if (!species.followsPolicy()) continue;
        const std::string& name = species.brain.policy;
        const Policy policy = policyNamed(scenario, name);
        if (active(species.oxygen) && std::ranges::count(policy.inputs, Observed::Breathless) == 0) {
            findings.add(species, "brain.policy",
                         "this policy does not observe oxygen, and it replaces the alarm, so they may drown");
        }
        const std::optional<std::string> file = copyOfPolicyFile(scenario.directory, name);
        if (file && *file != policyToJson(policy)) {
            findings.add(
                species, "brain.policy",
                fmt::format("the copy in [policies] is used, and {} differs; remove the copy to use the file",
                            name));
        }
    }
}

}  // namespace shoal
