#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/scenario/scenario.h"

namespace shoal {

/// One --set KEY=VALUE. --seed N is the setting seed=N.
struct Setting {
    std::string key{};
    std::string value{};

    bool operator==(const Setting&) const = default;
};

/// Splits KEY=VALUE. Throws InputError when there is no =.
Setting parseSetting(std::string_view text);

/// A valid scenario and where it came from.
struct ScenarioFile {
    Scenario scenario{};
    std::string text{};            ///< as written, without the settings
    std::filesystem::path path{};  ///< empty for a built-in scenario
    std::vector<Diagnostic> warnings{};
    std::vector<std::string> derived{};  ///< omitted keys whose defaults follow other keys
};

enum class ReadFor : std::uint8_t {
    Running,    ///< what findRefusals() names is a fault
    Editing,    ///< it is not
    Recalling,  ///< nor does a setting that names a file replace the scenario's copy of it
};

/// Reads a built-in scenario by name, or else a TOML file. Settings count as if they were written in it.
/// Throws InputError with all of the faults, each with its file, line and key.
ScenarioFile loadScenario(const std::filesystem::path& nameOrPath, std::span<const Setting> settings = {},
                          ReadFor use = ReadFor::Running);

/// The same for text. Messages call it `label`, and its model paths are relative to `directory`.
ScenarioFile parseScenario(std::string_view text, const std::string& label = {},
                           const std::filesystem::path& directory = {},
                           std::span<const Setting> settings = {}, ReadFor use = ReadFor::Running);

/// The valid scenario that recalling it with these further settings would give. Throws InputError.
Scenario withSettings(const ScenarioFile& file, std::span<const Setting> settings);

/// The complete scenario, every value stated; parseScenario() gives it back exactly.
/// For text that will live in another folder, pass relocated(scenario, folder).
std::string toToml(const Scenario& scenario);

/// `original` changed as little as possible to read as `scenario`: its comments and order stay.
std::string patchToml(std::string_view original, const Scenario& scenario);

/// With a copy of each policy and terrain file that it names, so that a run does not depend on them.
Scenario withFileCopies(Scenario scenario);

/// A setting that names a policy or terrain file means that file as it is now, so this replaces the
/// scenario's copy: with the file beside the scenario, or else with that in the working folder.
void renewFileCopy(Scenario& scenario, const Setting& setting);

/// The same scenario with its model paths, scheduled ones too, relative to another folder.
Scenario relocated(Scenario scenario, const std::filesystem::path& directory);

/// Writes atomically, by patching `original` (ScenarioFile::text) unless that is empty, and returns the
/// text written. Model paths stay right. Throws InputError for an invalid scenario.
std::string saveScenario(const Scenario& scenario, const std::filesystem::path& path,
                         std::string_view original = {});

/// Whether a species' `model` names one of Shoal's own animals and not a file.
bool isBuiltInModel(std::string_view model);

/// The file that a species' `model` names; empty for a built-in model.
std::filesystem::path modelPath(const Scenario& scenario, std::string_view model);

struct BuiltInScenario {
    std::string_view name;  ///< what loadScenario() takes
    std::string_view text;
    bool lesson = false;
};

/// reef first, then the others by name, then the lessons.
std::span<const BuiltInScenario> builtInScenarios();

}  // namespace shoal
