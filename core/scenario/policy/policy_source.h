#pragma once

// Where the policy that `brain.policy` names comes from. A run must not depend on a file that may change, so
// Scenario::policies keeps a copy of each, and a command that names a file carries it as NAME={...}.

#include "core/scenario/policy/policy.h"
#include "core/scenario/scenario_file.h"

namespace shoal {

struct Findings;

/// The stems and texts of resources/policies/*.json.
std::span<const BuiltInScenario> builtInPolicies();

/// A built-in policy, else the scenario's copy, else the file beside the scenario. Throws InputError.
std::shared_ptr<const Policy> sharedPolicy(const Scenario& scenario, const std::string& name);
inline Policy policyNamed(const Scenario& scenario, const std::string& name) {
    return *sharedPolicy(scenario, name);
}

bool isPolicyKey(std::string_view key);

/// A value for `brain.policy` that brings its policy along.
std::string carriedPolicy(std::string_view name, const Policy& policy);

/// Such a value without its policy; any other as it is.
std::string_view policyNameIn(std::string_view value);

/// Keeps the policy that a value carries, and returns its name, which is empty for "none". Throws InputError,
/// and then changes nothing.
std::string takeCarriedPolicy(Scenario& scenario, const std::string& value);

/// The command, carrying the policy file that it names as that file is now. Throws InputError.
Command carryingItsPolicy(const Scenario& scenario, Command command);

/// Copies the file into the scenario, unless it has a copy. Validation reports a file that cannot be read.
void copyPolicy(Scenario& scenario, const std::string& name);
/// The same for all that its species, schedule and controls name.
Scenario withPolicyCopies(Scenario scenario);

/// For a scenario that is saved in `folder`: drops the copies that it does not name or that files there stand
/// for, so that it follows those files when they are trained further.
Scenario withoutSparePolicies(Scenario scenario, const std::filesystem::path& folder);

void findPolicyErrors(const Findings& findings);
void findPolicyWarnings(const Findings& findings);

}  // namespace shoal
