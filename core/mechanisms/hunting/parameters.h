#pragma once

#include <algorithm>

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

enum class HuntTrigger : std::uint8_t { Hunger, Rate };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<HuntTrigger>{"hunger", "rate"};

enum class StrikeFrom : std::uint8_t { Center, Mouth };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<StrikeFrom>{"center", "mouth"};

enum class StrikeAt : std::uint8_t { Target, Any };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<StrikeAt>{"target", "any"};

// clang-format off
#define SHOAL_HUNT_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Chases prey.") \
    P(Names, prey, Names{}, 0, 0, "", Live, "The species to hunt.") \
    P(HuntTrigger, trigger, HuntTrigger::Hunger, 0, 0, "", Live, "Hunt when hungry (always, without a life table), or at a fixed rate.") \
    P(double, rate, 0.054, 0, 100, "1/s", Live, "rate: locks a second by an idle hunter with prey in range.") \
    P(double, hunger, 0.85, 0, 1, "", Live, "hunger: hunts below this energy.") \
    P(double, radius, 8, 0.01, 1000, "m", Live, "Locks on the nearest prey within this range.") \
    P(double, dark_sight, 0.5, 0, 1, "", Live, "Share of that range that is left with no light, in a world with day and night.") \
    P(double, escape_factor, 1.5, 1, 100, "", Live, "Prey escapes a lethal hunt at this multiple of the radius.") \
    P(double, duration, 10, 0.001, 1e6, "s", Live, "Longest chase.") \
    P(double, pursuit, 6, 0, 1000, "1/s", Live, "Weight of steering at the prey.") \
    P(bool, lethal, true, 0, 0, "", Live, "Strikes at its prey; otherwise each chase runs its time.") \
    P(StrikeFrom, strike_from, StrikeFrom::Center, 0, 0, "", Live, "Strikes all around its center, or only at prey before its mouth.") \
    P(StrikeAt, strike_at, StrikeAt::Target, 0, 0, "", Restart, "Strikes only at the prey that it chases, or at any that comes within reach during the chase.") \
    P(double, strike_radius, 0.6, 0, 100, "m", Live, "Strikes within this distance of its center or mouth, or on touching the prey.") \
    P(double, strike_success, 0.4, 0, 1, "", Live, "Chance that a strike at a lone prey succeeds.") \
    P(double, confusion, 15, 0.01, 1e9, "", Live, "Number of neighbors around the prey that halves that chance.") \
    P(double, confusion_radius, 0, 0, 1000, "m", Live, "Range of those neighbors. 0 takes the prey's flock radius, even when its flock is off or left out.") \
    P(double, strike_interval, 2, 0.001, 3600, "s", Live, "Wait between strikes; with strike_at = any, between those at the same prey.") \
    P(double, meal, 0.15, 0, 1, "", Live, "Energy gained from a catch.") \
    P(double, rest_after_meal, 0, 0, 1e6, "s", Live, "Rest after a catch.") \
    P(double, rest_after_failure, 0, 0, 1e6, "s", Live, "Rest after any other outcome.")
// clang-format on

SHOAL_PARAMETER_STRUCT(HuntParams, SHOAL_HUNT_PARAMETERS);

/// How far the tip of the snout is ahead of the center.
inline double snoutOf(double bodyLength, double bodyRadius) {
    return std::max(bodyLength / 2, bodyRadius);
}

#define SHOAL_HUNTING_TABLES(WORLD, SPECIES) SPECIES(hunt, HuntParams, SHOAL_HUNT_PARAMETERS)

}  // namespace shoal
