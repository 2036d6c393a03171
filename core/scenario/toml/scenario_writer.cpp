#include "core/scenario/toml/scenario_writer.h"

#include <fmt/format.h>

#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

std::string tomlLine(const Parameter& parameter, const Value& value) {
    return fmt::format("{} = {}\n", parameter.name, tomlValue(value));
}

/// Whether the text, written without quotes, is read back as the same text.
bool isPlainLiteral(const std::string& text) {
    if (text == "true" || text == "false") return true;
    std::vector<Diagnostic> faults;
    std::string again;
    collectFaults(faults, {}, [&] { again = formatValue(parseReal(text)); });
    return !text.empty() && again == text;
}

std::string commandLines(const ScheduledCommand& entry, bool timed) {
    std::string text;
    for (const Parameter& parameter : scheduleParameters()) {
        const std::string_view name = parameter.name;
        const bool alwaysHasValue = (name == "at" && timed) || name == "action" || name == "value" ||
                                    name == "radius" || name == "amount";
        if (!isGiven(entry, parameter) && !(alwaysHasValue && isUsed(entry, parameter))) continue;
        text += name == "value" && isPlainLiteral(entry.command.value)
                    ? "value = " + entry.command.value + "\n"
                    : tomlLine(parameter, parameter.read(&entry));
    }
    return text;
}

std::string frontPageLines(const FrontPage& page) {
    std::string text;
    for (const Parameter& parameter : frontPageParameters()) {
        const Value value = parameter.read(&page);
        if (value != parameter.initial) text += fmt::format("{} = {}\n", parameter.name, tomlBlock(value));
    }
    return text;
}

}  // namespace

std::string viewToToml(const OpeningView& view) {
    std::string text;
    for (const Parameter& parameter : viewParameters()) {
        if (isGiven(view, parameter)) text += tomlLine(parameter, parameter.read(&view));
    }
    return text.empty() ? text : "\n[view]\n" + text;
}

std::string tableToToml(const Scenario& scenario, const ParameterTable& table, std::size_t species) {
    if (!table.find(scenario, species)) return {};
    const std::string key = tableKey(scenario, table, species);
    std::string text = key.empty() ? "" : "\n[" + key + "]\n";
    for (const Parameter& parameter : table.parameters) {
        const ParameterRef ref{&table, &parameter, species};
        if (parameter.entry == nullptr) text += tomlLine(parameter, writtenValueOf(scenario, ref));
        for (const ParameterRef& entry : entriesOf(scenario, ref))
            text += fmt::format("{}.{} = {}\n", parameter.name, entry.entry,
                                tomlValue(writtenValueOf(scenario, entry)));
    }
    return text;
}

std::string placementToToml(const Placement& placement) {
    std::string text = "\n[[place]]\n";
    for (const Parameter& parameter : placeParameters())
        text += tomlLine(parameter, parameter.read(&placement));
    return text;
}

std::string zoneToToml(const Zone& zone) {
    std::string text = "\n[[zone]]\n";
    for (const Parameter& parameter : zoneTable().parameters) {
        const Value value = parameter.read(&zone);
        if (isUsed(zone, parameter) || value != parameter.initial) text += tomlLine(parameter, value);
    }
    return text;
}

std::string commandToToml(const ScheduledCommand& entry) {
    return "\n[[schedule]]\n" + commandLines(entry, true);
}

std::string controlToToml(const PageControl& control) {
    std::string text = "\n[[control]]\n";
    if (!control.label.empty()) text += "label = " + tomlString(control.label) + "\n";
    text += control.isButton() ? commandLines({.command = control.command}, false)
                               : "key = " + tomlString(control.command.key) + "\n";
    if (control.range) text += "range = " + tomlValue(*control.range) + "\n";
    return text;
}

std::string copiesToToml(const Scenario& scenario) {
    std::string text = scenario.policies.empty() ? "" : "\n[policies]\n";
    for (const auto& [name, copy] : scenario.policies)
        text += tomlKey(name) + " = " + tomlBlock(copy.text()) + "\n";
    if (!scenario.terrains.empty()) text += "\n[terrains]\n";
    for (const auto& [name, grid] : scenario.terrains)
        text += tomlKey(name) + " = " + tomlBlock(toEsriGrid(grid)) + "\n";
    return text;
}

std::string tomlBlock(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text || text->find('\n') == std::string::npos) return tomlValue(value);
    std::string block = R"(""")";
    for (std::size_t start = 0; start <= text->size();) {
        const std::size_t end = std::min(text->find('\n', start), text->size());
        const std::string line = tomlString(std::string_view(*text).substr(start, end - start));
        block += '\n' + line.substr(1, line.size() - 2);
        start = end + 1;
    }
    return block + R"(""")";
}

std::string toToml(const Scenario& scenario) {
    std::string text = fmt::format("format = {}\n", kScenarioFormat);
    for (const ParameterTable& table : parameterTables()) {
        if (table.perSpecies) continue;
        text += tableToToml(scenario, table, 0);
        if (table.name.empty()) text += frontPageLines(scenario.front) + viewToToml(scenario.front.view);
    }
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        for (const ParameterTable& table : parameterTables()) {
            if (table.perSpecies) text += tableToToml(scenario, table, species);
        }
    }
    for (const Zone& zone : scenario.zones) text += zoneToToml(zone);
    for (const Placement& placement : scenario.place) text += placementToToml(placement);
    for (const ScheduledCommand& entry : scenario.schedule) text += commandToToml(entry);
    for (const PageControl& control : scenario.front.controls) text += controlToToml(control);
    return text + copiesToToml(scenario);
}

}  // namespace shoal
