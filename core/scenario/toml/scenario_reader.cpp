#include "core/scenario/toml/scenario_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/edit.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/terrain/terrain_source.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

constexpr std::size_t kMaxReaderFaults = 200;

std::string dotted(const std::string& table, std::string_view name) {
    return table + (table.empty() ? "" : ".") + tomlKey(name.substr(0, 256));
}

}  // namespace

ScenarioReader::ScenarioReader(std::string_view text, std::string label) : label_(std::move(label)) {
    if (trimmed(text).empty()) throw InputError({{label_, 0, {}, "the file is empty"}});
    TomlDocument document = parseToml(text, label_);
    faults_ = std::move(document.faults);
    textWarnings_ = std::move(document.warnings);
    whole_ = document.whole;
    readFormat(document.root);
    // Species come first, because other keys name them.
    for (const TomlNode& child : document.root.children) {
        if (sameWord(child.key, "species")) listSpecies(child);
    }
    for (const TomlNode& child : document.root.children) readTopLevel(child);
    depthStated_ = lines_.contains("world.size");

    const auto respell = [&](std::string& name) {
        if (const auto species = speciesNamed(scenario_, name)) name = scenario_.species[*species].name;
    };
    for (Placement& placement : scenario_.place) respell(placement.species);
    for (ScheduledCommand& entry : scenario_.schedule) respell(entry.command.species);
    for (Zone& zone : scenario_.zones) std::ranges::for_each(zone.fished, respell);
    for (PageControl& control : scenario_.front.controls) respell(control.command.species);
    respell(scenario_.front.view.follow);
    respell(scenario_.front.view.around);
}

ScenarioReader::ScenarioReader(const ScenarioFile& file)
    : scenario_(file.scenario),
      omitted_(file.derived),
      depthStated_(std::ranges::count(file.derived, "world.size") == 0) {}

void ScenarioReader::readFormat(const TomlNode& root) {
    for (const TomlNode& child : root.children) {
        if (!sameWord(child.key, "format") || !claim("format", child.line)) continue;
        std::int64_t format = kScenarioFormat;
        collectFaults(faults_, {label_, child.line, "format"},
                      [&] { format = parseInteger(settingText(child)); });
        if (format > kScenarioFormat) {
            throw InputError(
                {{label_, child.line, "format",
                  fmt::format("format {} is newer than this Shoal, which reads format {}; update Shoal",
                              format, kScenarioFormat)}});
        }
        if (format < 1)
            refuse(child.line, "format", fmt::format("there is no format {}; write format = 1", format));
    }
    if (whole_ && !lines_.contains("format")) refuse(1, "format", "missing; start the file with format = 1");
}

void ScenarioReader::listSpecies(const TomlNode& all) {
    constexpr const char* kRemedy = "give each species a table with its name, such as [species.fish]";
    lines_.emplace("species", all.line);
    if (all.kind != TomlNode::Kind::Table) return refuse(all.line, "species", kRemedy);
    for (const TomlNode& child : all.children) {
        if (child.kind != TomlNode::Kind::Table) {
            refuse(child.line, dotted("species", child.key), kRemedy);
        } else if (!speciesNamed(scenario_, child.key)) {
            if (scenario_.species.size() == kMaxSpecies) {
                refuse(child.line, "species",
                       fmt::format("there are more species than the limit of {}", kMaxSpecies));
                throwIfAny(faults_);
            }
            scenario_.species.push_back({.name = child.key});
        }
    }
}

void ScenarioReader::readTopLevel(const TomlNode& node) {
    if (sameWord(node.key, "species")) {
        for (const TomlNode& child : node.children) {
            const auto species = speciesNamed(scenario_, child.key);
            if (species && child.kind == TomlNode::Kind::Table)
                readTable(child, *tableNamed("", true), *species);
        }
    } else if (sameWord(node.key, "place") || sameWord(node.key, "schedule") || sameWord(node.key, "zone") ||
               sameWord(node.key, "control")) {
        readEntries(node, lowerCase(node.key));
    } else if (sameWord(node.key, "view")) {
        if (node.kind != TomlNode::Kind::Table)
            return refuse(node.line, "view", "expected a table; write [view] with its keys below");
        readEntry(node, "view", viewParameters(), {}, &scenario_.front.view);
    } else if (sameWord(node.key, "policies") && node.kind == TomlNode::Kind::Table) {
        for (const TomlNode& copy : node.children) scenario_.policies[copy.key] = copy.text;
    } else if (sameWord(node.key, "terrains") && node.kind == TomlNode::Kind::Table) {
        for (const TomlNode& copy : node.children) {
            collectFaults(faults_, {label_, copy.line, dotted("terrains", copy.key)}, [&] {
                scenario_.terrains[copy.key] = parseEsriGrid(copy.text, "the copy of " + copy.key);
            });
        }
    } else if (const Parameter* parameter = parameterNamed(frontPageParameters(), node.key)) {
        const std::string key(parameter->name);
        if (!claim(key, node.line)) return;
        collectFaults(faults_, {label_, node.line, key},
                      [&] { parameter->write(&scenario_.front, readValue(*parameter, node)); });
    } else if (!sameWord(node.key, "format")) {
        readTable({.children = {node}}, *tableNamed("", false), 0);
    }
}

void ScenarioReader::readTable(const TomlNode& node, const ParameterTable& table, std::size_t species) {
    const std::string prefix = tableKey(scenario_, table, species);
    if (node.kind != TomlNode::Kind::Table) {
        return refuse(node.line, prefix,
                      fmt::format("expected a table; write [{}] with its keys below{}", prefix,
                                  table.optional ? ", such as enabled = false" : ""));
    }
    if (!prefix.empty()) lines_.emplace(prefix, node.line);
    table.obtain(scenario_, species);
    for (const TomlNode& child : node.children) {
        const bool mayNest = table.name.empty() && !child.key.empty();
        if (const Parameter* parameter = parameterNamed(table.parameters, child.key)) {
            readParameter(child, {&table, parameter, species});
        } else if (const ParameterTable* inner =
                       mayNest ? tableNamed(child.key, table.perSpecies) : nullptr) {
            readTable(child, *inner, species);
        } else {
            refuse(child.line, dotted(prefix, child.key), unknownKeyMessage(table, child.key));
        }
    }
}

void ScenarioReader::readParameter(const TomlNode& node, const ParameterRef& ref) {
    const std::string key = keyOf(scenario_, ref);
    if (!claim(key, node.line)) return;
    const auto read = [&] {
        if (ref.parameter->entry == nullptr) {
            return setValue(scenario_, ref,
                            ref.parameter->type == ValueType::Text ? readValue(*ref.parameter, node)
                                                                   : parseWritten(ref, settingText(node)));
        }
        if (node.kind != TomlNode::Kind::Table) {
            throw InputError(fmt::format("expected names with values, as in {} = {{ a = {} }}",
                                         ref.parameter->name,
                                         ref.parameter->entry->type == ValueType::Text ? "\"a + 1\"" : "2"));
        }
        Names names;
        for (const TomlNode& child : node.children) names.push_back(child.key);
        setValue(scenario_, ref, names);
        for (const TomlNode& child : node.children)
            readParameter(child, {ref.table, ref.parameter->entry, ref.species, -1, child.key});
    };
    if (collectFaults(faults_, {label_, node.line, key}, read)) return;
    // Without the names, every formula of the table that uses one would be refused too.
    refused_.insert(ref.parameter->entry != nullptr ? tableKey(scenario_, *ref.table, ref.species) : key);
}

void ScenarioReader::readEntries(const TomlNode& node, const std::string& name) {
    // [[Place]] and [[place]] are two lists to TOML, and their order would be lost.
    if (!claim(name, node.line)) return;
    // A lone [place] is taken for [[place]].
    for (const TomlNode& entry :
         node.kind == TomlNode::Kind::List ? std::span(node.children) : std::span(&node, 1)) {
        if (entry.kind != TomlNode::Kind::Table) {
            return refuse(entry.line, name, "expected tables; start each entry with [[" + name + "]]");
        }
        if (name == "control") {
            PageControl& control = scenario_.front.controls.emplace_back();
            readEntry(entry, fmt::format("control.{}", scenario_.front.controls.size()), controlParameters(),
                      {}, &control);
        } else if (name == "zone") {
            constexpr std::array<std::string_view, 1> kRequired{"name"};
            Zone& zone = scenario_.zones.emplace_back();
            readEntry(entry, fmt::format("zone.{}", scenario_.zones.size()), zoneTable().parameters,
                      kRequired, &zone);
        } else if (name == "place") {
            constexpr std::array<std::string_view, 2> kRequired{"species", "position"};
            Placement& placement = scenario_.place.emplace_back();
            readEntry(entry, fmt::format("place.{}", scenario_.place.size()), placeParameters(), kRequired,
                      &placement);
        } else {
            constexpr std::array<std::string_view, 2> kRequired{"at", "action"};
            ScheduledCommand& command = scenario_.schedule.emplace_back();
            readEntry(entry, fmt::format("schedule.{}", scenario_.schedule.size()), scheduleParameters(),
                      kRequired, &command);
        }
    }
}

void ScenarioReader::readEntry(const TomlNode& node, const std::string& key,
                               std::span<const Parameter> parameters,
                               std::span<const std::string_view> required, void* fields) {
    lines_.emplace(key, node.line);
    const std::size_t faultsBefore = faults_.size();
    for (const TomlNode& child : node.children) {
        const Parameter* parameter = parameterNamed(parameters, child.key);
        if (!parameter) {
            refuse(child.line, dotted(key, child.key),
                   "unknown key; " + suggestion(child.key, namesOf(parameters)));
        } else if (const std::string own = dotted(key, parameter->name); claim(own, child.line)) {
            collectFaults(faults_, {label_, child.line, own}, [&] {
                // A Set's value has the type of whichever key it sets.
                parameter->write(
                    fields, parameter->name == "value" ? settingText(child) : readValue(*parameter, child));
            });
        }
    }
    for (const std::string_view name : required) {
        if (whole_ && !lines_.contains(dotted(key, name)))
            refuse(node.line, dotted(key, name), "missing; add it");
    }
    if (faults_.size() > faultsBefore) refused_.insert(key);
    if (faults_.size() > kMaxReaderFaults) throwIfAny(faults_);
}

bool ScenarioReader::claim(const std::string& key, int line) {
    const auto [earlier, first] = lines_.emplace(key, line);
    if (!first) {
        refuse(std::max(line, earlier->second), key,
               fmt::format("a duplicate of line {}, in another spelling; keep only one",
                           std::min(line, earlier->second)));
    }
    return first;
}

void ScenarioReader::refuse(int line, const std::string& key, const std::string& message) {
    faults_.push_back({label_, line, key, message});
    refused_.insert(key);
    if (faults_.size() > kMaxReaderFaults) throwIfAny(faults_);
}

void ScenarioReader::apply(std::span<const Setting> settings) {
    for (const Setting& setting : settings) {
        collectFaults(faults_, {}, [&] {
            setParameter(scenario_, setting.key, setting.value);
            ParameterRef whole = findParameter(scenario_, setting.key);
            const int element = std::exchange(whole.element, -1);
            if ((element < 0 || element == 1) && keyOf(scenario_, whole) == "world.size") depthStated_ = true;
            // The faults of a list's entry go by its number.
            lines_[whole.table->entries != nullptr
                       ? fmt::format("{}.{}.{}", whole.table->name, whole.species + 1, whole.parameter->name)
                       : keyOf(scenario_, whole)] = 0;
        });
    }
}

/// A world whose depth nobody stated is deep enough for its grid.
void ScenarioReader::deriveDepth() {
    double& depth = scenario_.world.size[1];
    depth = WorldParams{}.size[1];
    if (!active(scenario_.terrain)) return;
    copyTerrain(scenario_, scenario_.terrain->file);
    const auto grid = scenario_.terrains.find(scenario_.terrain->file);
    if (grid == scenario_.terrains.end()) return;
    depth = std::clamp<double>(std::ceil(-std::ranges::min(*grid->second.heights)), depth,
                               findParameter(scenario_, "world.size").parameter->maximum);
}

std::vector<std::string> ScenarioReader::deriveDefaults() {
    std::vector<std::string> derived;
    if (!depthStated_) {
        deriveDepth();
        derived.emplace_back("world.size");
    }
    const ParameterTable* swim = tableNamed("swim", true);
    for (std::size_t species = 0; species < scenario_.species.size(); ++species) {
        scenario_.species[species].color = speciesColor(scenario_, species);
        for (const std::string_view name : {"speed", "drag"}) {
            const ParameterRef ref{swim, parameterNamed(swim->parameters, name), species};
            std::string key = keyOf(scenario_, ref);
            if (lines_.contains(key) || (omitted_ && std::ranges::count(*omitted_, key) == 0)) continue;
            setValue(scenario_, ref, defaultOf(scenario_, ref));
            derived.push_back(std::move(key));
        }
    }
    for (std::size_t index = 0; index < scenario_.schedule.size(); ++index)
        noteStated(fmt::format("schedule.{}", index + 1), scenario_.schedule[index].command);
    for (std::size_t index = 0; index < scenario_.front.controls.size(); ++index)
        noteStated(fmt::format("control.{}", index + 1), scenario_.front.controls[index].command);
    return derived;
}

void ScenarioReader::noteStated(const std::string& key, Command& command) const {
    for (const char* name : {"radius", "amount", "id", "species"}) {
        const Parameter& parameter = *parameterNamed(scheduleParameters(), name);
        const bool chooses = parameter.name == "id" || parameter.name == "species";
        if (lines_.contains(dotted(key, name)) && (chooses || !isUsed(command, parameter)) &&
            !isGiven({.command = command}, parameter))
            command.stated.emplace_back(name);
    }
}

void ScenarioReader::validate() {
    scenario_ = withFileCopies(std::move(scenario_));
    for (Diagnostic& fault : findErrors(scenario_)) {
        // Leave out what may only follow from an earlier fault.
        const std::string parent = fault.key.substr(0, fault.key.rfind('.'));
        const bool needsWorld = fault.key.ends_with(".position") || fault.key.ends_with(".center");
        if (refused_.contains(fault.key) || refused_.contains(parent)) continue;
        if (needsWorld && refused_.contains("world.size")) continue;
        if (!whole_ && !lines_.contains(fault.key)) continue;
        faults_.push_back(located(std::move(fault)));
    }
    throwIfAny(faults_, textWarnings_);
}

Diagnostic ScenarioReader::located(Diagnostic diagnostic) const {
    diagnostic.file = label_;
    for (std::string key = diagnostic.key; !key.empty();) {
        if (const auto found = lines_.find(key); found != lines_.end()) {
            diagnostic.line = found->second;
            if (diagnostic.line == 0) diagnostic.file.clear();
            break;
        }
        const std::size_t dot = key.rfind('.');
        key.resize(dot == std::string::npos ? 0 : dot);
    }
    return diagnostic;
}

}  // namespace shoal
