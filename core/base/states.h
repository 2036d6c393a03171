#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// These values are stored in saved runs and their names in result files: add only at the end.

namespace shoal {

enum class State : std::uint8_t { Cruise, Forage, Flee, Hunt, Surface, Breathe, Rest };
enum class HuntOutcome : std::uint8_t {
    Caught,
    Escaped,
    TimedOut,
    OutOfAir,
    TargetGone,
    HunterDied,
    BrokeOff
};
enum class DeathCause : std::uint8_t { Predation, Starvation, Drowning, Age, Removed, Fishing };
enum class EventKind : std::uint8_t { Birth, Death, Alarm, Breath, Intervention };

inline constexpr std::array<std::string_view, 7> kStateNames{"cruise",  "forage",  "flee", "hunt",
                                                             "surface", "breathe", "rest"};
inline constexpr std::array<std::string_view, 7> kOutcomeNames{
    "caught", "escaped", "timed_out", "out_of_air", "target_gone", "hunter_died", "broke_off"};
inline constexpr std::array<std::string_view, 6> kCauseNames{"predation", "starvation", "drowning",
                                                             "age",       "removed",    "fishing"};
inline constexpr std::array<std::string_view, 5> kEventNames{"birth", "death", "alarm", "breath",
                                                             "intervention"};

constexpr std::string_view nameOf(State value) {
    return kStateNames.at(static_cast<std::size_t>(value));
}
constexpr std::string_view nameOf(HuntOutcome value) {
    return kOutcomeNames.at(static_cast<std::size_t>(value));
}
constexpr std::string_view nameOf(DeathCause value) {
    return kCauseNames.at(static_cast<std::size_t>(value));
}
constexpr std::string_view nameOf(EventKind value) {
    return kEventNames.at(static_cast<std::size_t>(value));
}

}  // namespace shoal
