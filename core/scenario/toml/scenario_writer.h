#pragma once

#include <string>

#include "core/scenario/schema/parameters.h"

namespace shoal {

// The pieces of toToml(). Each starts with an empty line and its header.

/// Empty for an absent table.
std::string tableToToml(const Scenario& scenario, const ParameterTable& table, std::size_t species);
std::string viewToToml(const OpeningView& view);
std::string placementToToml(const Placement& placement);
std::string zoneToToml(const Zone& zone);
std::string commandToToml(const ScheduledCommand& entry);
std::string controlToToml(const PageControl& control);
std::string copiesToToml(const Scenario& scenario);

/// As tomlValue(), but a text of several lines is written on as many.
std::string tomlBlock(const Value& value);

}  // namespace shoal
