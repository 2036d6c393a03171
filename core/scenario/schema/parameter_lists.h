#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/scenario/schema/parameters.h"

namespace shoal {

/// The keys of a [[place]] entry; they read and write a Placement.
const std::vector<Parameter>& placeParameters();

/// The keys of a [[schedule]] entry; they read and write a ScheduledCommand.
const std::vector<Parameter>& scheduleParameters();

/// The keys of a [[control]] entry; they read and write a PageControl.
const std::vector<Parameter>& controlParameters();

/// The front page's keys at the top of the file; they read and write a FrontPage. They are in no table,
/// because neither a setting nor a sweep has a use for them.
const std::vector<Parameter>& frontPageParameters();

/// The keys of [view], which is in no table for the same reason; they read and write an OpeningView.
const std::vector<Parameter>& viewParameters();

/// Whether the entry gives this key a value other than the one it would have anyway.
bool isGiven(const ScheduledCommand& entry, const Parameter& parameter);
bool isGiven(const OpeningView& view, const Parameter& parameter);

/// Whether the command's action makes use of this key.
bool isUsed(const Command& command, const Parameter& parameter);

/// The same for a whole entry, with its timing and its curve.
bool isUsed(const ScheduledCommand& entry, const Parameter& parameter);
bool isUsed(const Zone& zone, const Parameter& parameter);

/// A schedule entry's `value` while it is a number, so that a sweep can take it over a range.
const Parameter& scheduledNumber();

/// Null when there is none of that name, in any letter case.
const Parameter* parameterNamed(std::span<const Parameter> parameters, std::string_view name);
const ParameterTable* tableNamed(std::string_view name, bool perSpecies);

std::vector<std::string_view> namesOf(std::span<const Parameter> parameters);

/// The cause and remedy for a name that is no key or sub-table of the table.
std::string unknownKeyMessage(const ParameterTable& table, std::string_view name);

/// The species of that name, in any letter case.
std::optional<SpeciesIndex> speciesNamed(const Scenario& scenario, std::string_view name);
std::string unknownSpeciesMessage(const Scenario& scenario, std::string_view name);

}  // namespace shoal
