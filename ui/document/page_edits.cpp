#include "ui/document/page_edits.h"

#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/validation/front_page_rules.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

bool controlsKey(const Scenario& scenario, const PageControl& control, const std::string& key) {
    return !control.isButton() && keyOf(scenario, findParameter(scenario, control.command.key)) == key;
}

}  // namespace

Pair sliderRange(const Scenario& scenario, const PageControl& control) {
    if (control.range) return *control.range;
    const ParameterRef ref = findParameter(scenario, control.command.key);
    const auto size = [](const Value& value) { return std::abs(parseReal(formatValue(value))); };
    double typical = size(valueOf(scenario, ref));
    if (typical == 0) typical = size(defaultOf(scenario, ref));
    const double widest = parameterNamed(controlParameters(), "range")->maximum;
    const double reach =
        std::min(widest, QString::number(typical == 0 ? 10 : 3 * typical, 'g', 2).toDouble());
    return {std::max(ref.parameter->minimum, -reach), std::min(ref.parameter->maximum, reach)};
}

PageControl controlFor(const Scenario& scenario, const std::string& key) {
    PageControl control{.command = {.key = key}};
    const ValueType type = findParameter(scenario, key).parameter->type;
    if (type == ValueType::Real || type == ValueType::Integer) control.range = sliderRange(scenario, control);
    return control;
}

bool isPinned(const Scenario& scenario, const std::string& key) {
    return std::ranges::any_of(scenario.front.controls, [&](const PageControl& control) {
        return controlsKey(scenario, control, key);
    });
}

void setPinned(ScenarioDraft& draft, const std::string& key, bool pinned) {
    const Scenario& scenario = draft.scenario();
    FrontPage page = scenario.front;
    std::erase_if(page.controls,
                  [&](const PageControl& control) { return controlsKey(scenario, control, key); });
    if (pinned) page.controls.push_back(controlFor(scenario, key));
    setFrontPage(draft, std::move(page));
}

void pinButton(ScenarioDraft& draft, const Command& command) {
    FrontPage page = draft.scenario().front;
    page.controls.push_back({.command = command});
    setFrontPage(draft, std::move(page));
}

void setFrontPage(ScenarioDraft& draft, FrontPage page, const std::optional<std::string>& title) {
    draft.edit(ScenarioDraft::tr("Edit Front Page"), [&](Scenario& scenario) {
        scenario.front = std::move(page);
        if (title) setValue(scenario, findParameter(scenario, "name"), *title);
        std::vector<Diagnostic> faults;
        checkFrontPage(scenario, faults);
        if (!faults.empty()) throw InputError(faults);
    });
}

}  // namespace shoal::ui
