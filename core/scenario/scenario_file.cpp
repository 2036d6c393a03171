#include "core/scenario/scenario_file.h"

#include <algorithm>
#include <utility>

#include "core/base/named_file.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/setting_checks.h"
#include "core/scenario/terrain/terrain_source.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/scenario_reader.h"
#include "core/scenario/toml/text_file.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

std::filesystem::path realFolder(const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(folder.empty() ? "." : folder, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
    return error ? whole : real;
}

std::string relocatedModel(const Scenario& scenario, const std::string& model,
                           const std::filesystem::path& folder) {
    if (isBuiltInModel(model) || model.empty() || pathFromUtf8(model).is_absolute()) return model;
    const std::filesystem::path file = modelPath(scenario, model);
    const std::filesystem::path real = realFolder(file.parent_path()) / file.filename();
    const std::filesystem::path relative = real.lexically_relative(folder);
    const std::string moved = pathToUtf8(relative.empty() ? real : relative);
    return isBuiltInModel(moved) ? "./" + moved : moved;
}

}  // namespace

Setting parseSetting(std::string_view text) {
    const std::vector<std::string_view> parts = splitOutsideQuotes(text, '=');
    if (parts.size() < 2 || parts[0].empty()) {
        throw InputError(cited(text) + " is not KEY=VALUE; write a setting such as species.fish.count=500");
    }
    const auto keyEnd = static_cast<std::size_t>(parts[0].data() - text.data()) + parts[0].size();
    return {std::string(parts[0]), std::string(trimmed(text.substr(text.find('=', keyEnd) + 1)))};
}

ScenarioFile loadScenario(const std::filesystem::path& nameOrPath, std::span<const Setting> settings,
                          ReadFor use) {
    const std::string label = pathToUtf8(nameOrPath);
    std::vector<std::string_view> names;
    for (const BuiltInScenario& builtIn : builtInScenarios()) {
        if (sameWord(builtIn.name, label))
            return parseScenario(builtIn.text, std::string(builtIn.name), {}, settings, use);
        names.push_back(builtIn.name);
    }
    std::error_code error;
    if (!nameOrPath.has_extension() && !nameOrPath.has_parent_path() &&
        !std::filesystem::exists(nameOrPath, error)) {
        throw InputError("there is no file or built-in scenario " + cited(label) + "; " +
                         suggestion(label, names));
    }
    ScenarioFile file =
        parseScenario(readTextFile(nameOrPath), label, realFolder(nameOrPath.parent_path()), settings, use);
    file.path = std::filesystem::absolute(nameOrPath);
    return file;
}

ScenarioFile parseScenario(std::string_view text, const std::string& label,
                           const std::filesystem::path& directory, std::span<const Setting> settings,
                           ReadFor use) {
    ScenarioReader reader(text, label);
    reader.scenario().directory = directory;
    reader.apply(settings);
    for (const Setting& setting : settings) {
        if (use != ReadFor::Recalling) renewFileCopy(reader.scenario(), setting);
    }
    DecodedText decoded = decodeText(text, label);
    ScenarioFile file{.text = std::move(decoded.text),
                      .warnings = std::move(decoded.warnings),
                      .derived = reader.deriveDefaults()};
    reader.validate();
    if (use == ReadFor::Running) {
        std::vector<Diagnostic> refusals = findRefusals(reader.scenario());
        for (Diagnostic& refusal : refusals) refusal = reader.located(std::move(refusal));
        throwIfAny(std::move(refusals));
    }
    for (Diagnostic& warning : checkSettings(reader.scenario(), settings))
        file.warnings.push_back(std::move(warning));
    for (Diagnostic& warning : findWarnings(reader.scenario()))
        file.warnings.push_back(reader.located(std::move(warning)));
    file.scenario = std::move(reader.scenario());
    return file;
}

Scenario withSettings(const ScenarioFile& file, std::span<const Setting> settings) {
    ScenarioReader reader(file);
    reader.apply(settings);
    reader.deriveDefaults();
    reader.validate();
    return std::move(reader.scenario());
}

Scenario withFileCopies(Scenario scenario) {
    if (scenario.terrain) copyTerrain(scenario, scenario.terrain->file);
    return withPolicyCopies(std::move(scenario));
}

void renewFileCopy(Scenario& scenario, const Setting& setting) {
    const bool isPolicy = isPolicyKey(setting.key);
    const std::string name = unquoted(setting.value);
    if (isPolicy ? !scenario.policies.contains(name)
                 : !sameWord(setting.key, "terrain.file") || !scenario.terrains.contains(name))
        return;
    for (const std::filesystem::path& folder : {scenario.directory, realFolder({})}) {
        std::error_code absent;
        if (!is_regular_file(folder / pathFromUtf8(name), absent)) continue;
        const std::filesystem::path own = std::exchange(scenario.directory, folder);
        isPolicy ? scenario.policies.erase(name) : scenario.terrains.erase(name);
        isPolicy ? copyPolicy(scenario, name) : copyTerrain(scenario, name);
        scenario.directory = own;
        return;
    }
}

Scenario relocated(Scenario scenario, const std::filesystem::path& directory) {
    const std::filesystem::path folder = realFolder(directory);
    if (folder != realFolder(scenario.directory)) {
        for (Species& species : scenario.species)
            species.model = relocatedModel(scenario, species.model, folder);
        const auto relocate = [&](Command& command) {
            if (command.action != Action::Set || !lowerCase(command.key).ends_with(".model")) return;
            command.value = formatValue(relocatedModel(scenario, unquoted(command.value), folder));
        };
        for (ScheduledCommand& entry : scenario.schedule) relocate(entry.command);
        for (PageControl& control : scenario.front.controls) relocate(control.command);
    }
    scenario.directory = folder;
    return scenario;
}

std::string saveScenario(const Scenario& scenario, const std::filesystem::path& path,
                         std::string_view original) {
    throwIfAny(findErrors(scenario));
    const std::filesystem::path folder = path.parent_path();
    Scenario moved = withFileCopies(scenario);
    if (original.find("[policies]") == std::string_view::npos)
        moved = withoutSparePolicies(std::move(moved), folder);
    if (original.find("[terrains]") == std::string_view::npos)
        moved = withoutSpareTerrains(std::move(moved), folder);
    moved = relocated(std::move(moved), folder);
    std::string text = original.empty() ? toToml(moved) : patchToml(original, moved);
    NamedFile(path, FileKind::Scenario).write(text);
    return text;
}

bool isBuiltInModel(std::string_view model) {
    constexpr std::array kModels{"fish", "sardine", "zebrafish", "dolphin", "manatee", "narwhal", "shark"};
    return std::ranges::any_of(kModels, [&](std::string_view name) { return sameWord(name, model); });
}

std::filesystem::path modelPath(const Scenario& scenario, std::string_view model) {
    if (isBuiltInModel(model)) return {};
    return pathIn(scenario.directory, std::string(model));
}

}  // namespace shoal
