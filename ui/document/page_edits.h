#pragma once

#include <optional>

#include "core/scenario/schema/parameters.h"

namespace shoal::ui {

class ScenarioDraft;

/// The ends of the slider for a number: the control's own, or else a span around the scenario's value.
Pair sliderRange(const Scenario& scenario, const PageControl& control);

/// A slider, switch or list for the key.
PageControl controlFor(const Scenario& scenario, const std::string& key);

/// Whether the front page has a slider or switch for the key.
bool isPinned(const Scenario& scenario, const std::string& key);

// Each is one step that can be undone, and throws InputError when the page cannot take the control.
void setPinned(ScenarioDraft& draft, const std::string& key, bool pinned);
void pinButton(ScenarioDraft& draft, const Command& command);
void setFrontPage(ScenarioDraft& draft, FrontPage page, const std::optional<std::string>& title = {});

}  // namespace shoal::ui
