#pragma once

#include <optional>
#include <string>

class QWidget;

namespace shoal::ui {

class ScenarioDraft;

/// Asks for a new species' name, template, prey and predators, and adds it. Returns the name, unless
/// canceled.
std::optional<std::string> askAndAddSpecies(QWidget* parent, ScenarioDraft& draft);

}  // namespace shoal::ui
