#include "core/scenario/validation/front_page_rules.h"

#include <fmt/format.h>

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

/// The largest world, with every mechanism on: a command that does not fit it fits under no settings.
Scenario mostPermissive(const Scenario& scenario) {
    Scenario world = parametersOnly(scenario);
    for (const ParameterRef& ref : allParameters(scenario)) {
        if (ref.table->optional && ref.parameter->name == "enabled") setValue(world, ref, true);
    }
    for (Species& species : world.species) {
        if (species.oxygen) species.oxygen->model = OxygenModel::Breaths;
    }
    world.world.size.fill(findParameter(world, "world.size").parameter->maximum);
    return world;
}

void checkParameterControl(const Scenario& scenario, const PageControl& control, const std::string& key,
                           std::vector<Diagnostic>& faults) {
    const Command& command = control.command;
    Parameter parameter;
    const auto find = [&] {
        if (command.key.empty()) throw InputError("missing; give a parameter's key, or else an action");
        parameter = describedBy(findParameter(scenario, command.key));
        if (!control.isButton() && !canBeControlled(parameter)) {
            throw InputError(cited(command.key) +
                             " is not one number, flag or choice; add a value to make a button, or name one "
                             "number of a list, as in world.size.y");
        }
    };
    if (!collectFaults(faults, {.key = key + "key"}, find)) return;
    if (control.isButton()) {
        collectFaults(faults, {.key = key + "value"}, [&] { parseValue(parameter, command.value); });
    } else if (control.range) {
        collectFaults(faults, {.key = key + "range"}, [&, range = *control.range] {
            if (parameter.type != ValueType::Real && parameter.type != ValueType::Integer)
                throw InputError("only a number has a range; remove it");
            if (range[0] >= range[1])
                throw InputError(
                    fmt::format("{} is not below {}; put the smaller number first", range[0], range[1]));
            for (const double end : range) parseValue(parameter, formatValue(end));
        });
    }
}

void checkControl(const Scenario& permissive, const PageControl& control, const std::string& key,
                  std::vector<Diagnostic>& faults) {
    const auto refuse = [&](std::string_view name, std::string message) {
        faults.push_back({.key = key + std::string(name), .message = std::move(message)});
    };
    if (control.label.size() > kMaxControlLabelBytes)
        refuse("label", fmt::format("the label is over {} bytes long; shorten it", kMaxControlLabelBytes));
    if (control.isButton() && control.range) refuse("range", "a button has no range; remove it");
    // The button itself is refused for those.
    ScheduledCommand entry{.command = control.command};
    entry.command.stated.clear();
    for (const Parameter& parameter : scheduleParameters()) {
        if (isGiven(entry, parameter) && !isUsed(control.command, parameter))
            refuse(parameter.name, "this control has no use for it; remove it, or give the action that does");
    }
    if (control.command.action == Action::Set) return checkParameterControl(permissive, control, key, faults);
    try {
        requirePossible(permissive, control.command);
    } catch (const InputError& error) {
        for (const Diagnostic& fault : error.diagnostics()) refuse(fault.key, fault.message);
    }
}

void checkView(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    const OpeningView& view = scenario.front.view;
    const auto refuse = [&](const std::string& name, std::string message) {
        faults.push_back({.key = "view." + name, .message = std::move(message)});
    };
    for (const auto& [key, name] : {std::pair("follow", view.follow), std::pair("around", view.around)}) {
        if (!name.empty() && !scenario.findSpecies(name)) refuse(key, unknownSpeciesMessage(scenario, name));
    }
    for (const std::string& name : view.overlays.value_or(Names{})) {
        if (std::ranges::count(kOverlayWords, lowerCase(name)) == 0)
            refuse("overlays", "there is no overlay " + cited(name) + "; " + suggestion(name, kOverlayWords));
    }
    if (view.chosenCamera() != OpeningCamera::Orbit && (view.target || !view.around.empty()))
        refuse(view.target ? "target" : "around", "only the orbit camera uses it; add camera = \"orbit\"");
}

}  // namespace

double arrowDegrees(const Scenario& scenario) {
    const std::string& key = scenario.front.view.arrow;
    Value value;
    try {
        value = valueOf(scenario, findParameter(scenario, key));
    } catch (const InputError& error) {
        throw InputError(cited(key) + " is not a parameter (" + error.diagnostics().front().message + ")");
    }
    if (const auto* degrees = std::get_if<double>(&value)) return *degrees;
    throw InputError(cited(key) + " is not a number of degrees");
}

bool canBeControlled(const Parameter& parameter) {
    return parameter.type == ValueType::Real || parameter.type == ValueType::Integer ||
           parameter.type == ValueType::Flag || parameter.type == ValueType::Choice;
}

void checkFrontPage(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    const FrontPage& page = scenario.front;
    const auto within = [&](std::size_t size, std::size_t limit, const char* key, const char* things) {
        if (size > limit)
            faults.push_back(
                {.key = key, .message = fmt::format("{} {} are over the limit of {}", size, things, limit)});
        return size <= limit;
    };
    checkView(scenario, faults);
    within(page.about.size(), kMaxAboutBytes, "about", "bytes");
    within(page.charts.size(), kMaxPageCharts, "charts", "charts");
    if (page.controls.empty() || !within(page.controls.size(), kMaxControls, "control", "controls")) return;
    const Scenario permissive = mostPermissive(scenario);
    for (std::size_t index = 0; index < page.controls.size(); ++index)
        checkControl(permissive, page.controls[index], fmt::format("control.{}.", index + 1), faults);
}

}  // namespace shoal
