#pragma once

#include <string>
#include <string_view>

#include "core/scenario/scenario.h"

namespace shoal {

/// Sets the parameter at a dotted key from text, as --set does. Throws InputError, and changes nothing,
/// for an unknown key or a value outside the parameter's own range.
void setParameter(Scenario& scenario, std::string_view key, std::string_view value);

/// Throws InputError unless the command can be applied to a running world of this scenario: its species
/// and mechanism exist, its place is in the water, and a Set names a live key and leaves the scenario valid.
void requirePossible(const Scenario& scenario, const Command& command);

/// The same, and also throws for a command that would make the run's result wrong. Every new command needs
/// this.
void validateCommand(const Scenario& scenario, const Command& command);

/// The tick of an entry's first run (repeat 0) or of a later one: the nearest to that repeat's own time.
Tick tickOfRepeat(const Scenario& scenario, const ScheduledCommand& entry, std::int64_t repeat);

/// Seconds between an entry's repeats; 0 for one that runs once.
double repeatInterval(const Scenario& scenario, const ScheduledCommand& entry);

/// The number of its last repeat: 0 for one that runs once, and INT64_MAX for one that never ends.
std::int64_t lastRepeat(const Scenario& scenario, const ScheduledCommand& entry);

/// Its command, with the value that its curve has by then. Throws InputError for a curve of what is no
/// number.
Command commandOfRepeat(const Scenario& scenario, const ScheduledCommand& entry, std::int64_t repeat);

/// What a valid Set writes. A curve moves its key's distribution along, wherever that stays in range.
std::string valueToSet(const Scenario& scenario, const Command& command);

/// The command in words, for events.csv and chart marks.
std::string describe(const Command& command);
/// The same, or a whole curve in words.
std::string describe(const ScheduledCommand& entry);

}  // namespace shoal
