#pragma once

// What a learner observes and what it can do. Each mechanism's readings.h gives its signals their names and
// values. Files name their signals, so an old one keeps its name and its scale. It also keeps its order here,
// which is that of a learner's arrays, and that in which the directions are summed.

#include <array>
#include <cstdint>
#include <string_view>

namespace shoal {

struct Scenario;
struct Species;

// clang-format off
enum class Observed : std::uint8_t {
    Speed, Climb, Depth, WallNear, PredatorNear, PredatorAhead, PredatorClosing, PreyNear, PreyAhead, PreyClosing,
    Hunting, Resting, Crowd, MateNear, Breathless, AtSurface, Hungry, DashReady, Count,
};
/// The directions come first, and Dash is the first of the switches.
enum class Chosen : std::uint8_t {
    Up, Level, Wander, FromWall, FromPredator, WithPredator, Sidestep, ToPrey, WithPrey, ToSchool, WithSchool,
    FromMate, ToFood, Dash, Hunt, Graze, Count,
};
// clang-format on

struct Signal {
    std::string_view name{};
    /// Whether it means anything to this species.
    bool (*appliesTo)(const Scenario&, const Species&) = nullptr;
    std::string_view meaning{};
};

extern const std::array<Signal, static_cast<std::size_t>(Observed::Count)> kObservations;
extern const std::array<Signal, static_cast<std::size_t>(Chosen::Count)> kActions;

}  // namespace shoal
