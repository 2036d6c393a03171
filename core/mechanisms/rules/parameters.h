#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_RULES_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Live, "Follows written rules, on top of its instinct or policy.") \
    P(Named<double>, constants, {}, -1e9, 1e9, "", Live, "Named numbers that the formulas read, as in { k = 2 }. Each is a parameter, such as constants.k.") \
    P(Named<std::string>, memories, {}, 0, 0, "", Live, "Named numbers that each creature keeps, each with the formula for its next value. They start at 0.") \
    P(std::string, steer, "", 0, 0, "", Live, "The formula for a vector that is added to the urge, as weight times direction.") \
    P(std::string, dash, "", 0, 0, "", Live, "The formula for when to dash, in place of dash.chance.") \
    P(std::string, hunt, "", 0, 0, "", Live, "The formula for when to start a hunt, in place of hunt.trigger.") \
    P(std::string, surface, "", 0, 0, "", Live, "The formula for when to go for air before the alarm.") \
    P(std::string, throttle, "", 0, 0, "", Live, "The formula for its throttle, in place of its burns, coasts and dashes: 0 glides, 1 cruises, and more sprints, up to 10.") \
    P(std::string, target, "", 0, 0, "", Live, "The formula that scores each prey in range when a hunt starts. The highest is chased, in place of the nearest.") \
    P(std::string, give_up, "", 0, 0, "", Live, "The formula for when to drop the prey that it chases.") \
    P(std::string, strike, "", 0, 0, "", Live, "The formula for the chance that a strike succeeds, in place of the usual one, which it reads as prey.chance.") \
    P(double, radius, 2, 0.01, 1000, "m", Live, "How near others of its species must be for a formula to count them as neighbors.") \
    P(double, sight, 10, 0.01, 1000, "m", Live, "How near a predator or a podmate must be for a formula to see it.")
// clang-format on

SHOAL_PARAMETER_STRUCT(RulesParams, SHOAL_RULES_PARAMETERS);

#define SHOAL_RULES_TABLES(WORLD, SPECIES) SPECIES(rules, RulesParams, SHOAL_RULES_PARAMETERS)

}  // namespace shoal
