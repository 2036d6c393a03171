#pragma once

// The parameters of every world and creature; each mechanism adds its own in a parameters.h. The scenario's
// structs, reading, writing, validation, --set, sweeps, the editor and the reference page are all made from
// these lists.
//
//   P(type, key, default, minimum, maximum, unit, Live or Restart, help)
//
// The range is inclusive, applies to each element of a Pair or Triple, and is unused for other than numbers.
// Defaults are frozen within a format version.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shoal {

using Pair = std::array<double, 2>;
using Triple = std::array<double, 3>;
using Names = std::vector<std::string>;

inline constexpr double kWidestWorld = 20'000;  ///< m
inline constexpr double kLongestLife = 5e9;     ///< s, which is 158 years

/// Entries that the user names. Each is a parameter of its own, with the range and unit of the whole.
template <class Entry>
using Named = std::map<std::string, Entry>;
inline constexpr std::size_t kMostNamedEntries = 64;

/// The words for an enumeration in a scenario file, in its order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kChoiceWords{};

enum class Boundary : std::uint8_t { Walls, Periodic, Cylinder, Open };
template <>
inline constexpr std::array<std::string_view, 4> kChoiceWords<Boundary>{"walls", "periodic", "cylinder",
                                                                        "open"};

enum class Gait : std::uint8_t { BurstCoast, Continuous };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<Gait>{"burst_coast", "continuous"};

enum class Scenery : std::uint8_t { Auto, Shallows, OpenSea, Ice, Tank };
template <>
inline constexpr std::array<std::string_view, 5> kChoiceWords<Scenery>{"auto", "shallows", "open_sea", "ice",
                                                                       "tank"};

enum class Axis : std::uint8_t { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };
template <>
inline constexpr std::array<std::string_view, 6> kChoiceWords<Axis>{"+x", "-x", "+y", "-y", "+z", "-z"};

// Fields carry their scenario keys' names.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SHOAL_FIELD(type, key, initial, ...) type key = initial;
#define SHOAL_PARAMETER_STRUCT(Name, LIST)            \
    struct Name {                                     \
        LIST(SHOAL_FIELD)                             \
        bool operator==(const Name&) const = default; \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// For the entries of a list that are not wanted.
#define SHOAL_SKIP(...)

// clang-format off
#define SHOAL_WORLD_PARAMETERS(P) \
    P(Triple, size, (Triple{60, 14, 60}), 0.1, kWidestWorld, "m", Restart, "Width (x), depth (y) and length (z) of the water.") \
    P(Boundary, boundary, Boundary::Walls, 0, 0, "", Restart, "Six repelling walls; a world that wraps around on all three axes; an upright round wall, as wide as the lesser of width and length; or open water, which wraps at the sides and keeps its surface and floor.") \
    P(bool, planar, false, 0, 0, "", Restart, "Every creature swims level at half the depth, as in shallow water seen from above.") \
    P(int, steps_per_second, 60, 1, 1000, "1/s", Restart, "Fixed steps in one simulated second.") \
    P(double, acceleration, 0.2, 0, 100, "1/s", Live, "Top speeds gained per second, per unit of thrust, in the burst_coast gait.") \
    P(double, wall_margin, 2, 0.001, 1000, "m", Live, "Distance from a wall at which it starts to repel.") \
    P(double, wall_peak, 40, 0, 10000, "m/s²", Live, "A wall's push at the wall itself; it grows with the cube of the penetration.") \
    P(double, gravity, 9.81, 0.1, 100, "m/s²", Live, "Acts only in the air.") \
    P(double, water_density, 1025, 0, 20000, "kg/m³", Live, "Sets the form drag.") \
    P(Scenery, scenery, Scenery::Auto, 0, 0, "", Live, "How the place is drawn; no run depends on it. auto is a tank if no side is over 2 m, the open sea if the sides wrap and there is no terrain or kelp, and otherwise shallows.")

#define SHOAL_SPECIES_PARAMETERS(P) \
    P(int, count, 0, 0, 5000000, "", Restart, "Creatures placed at random at the start, in addition to any [[place]].") \
    P(std::string, model, "fish", 0, 0, "", Live, "fish, sardine, zebrafish, dolphin, manatee, narwhal, shark, or a model file's path relative to the scenario.") \
    P(Axis, model_forward, Axis::PlusZ, 0, 0, "", Live, "The axis along which the model file faces.") \
    P(std::string, model_clip, "Swim", 0, 0, "", Live, "The model's swimming animation; the first is used when none has this name.") \
    P(std::string, color, "", 0, 0, "", Live, "The species' color as #rrggbb; by default the next of a color-blind-safe palette.")

#define SHOAL_SPAWN_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Start inside a ball instead of anywhere in the water.") \
    P(Triple, center, (Triple{0, -7, 0}), -kWidestWorld, kWidestWorld, "m", Restart, "Center of the ball.") \
    P(double, radius, 5, 0, kWidestWorld, "m", Restart, "Radius of the ball; only its part in the water is used.")

#define SHOAL_BODY_PARAMETERS(P) \
    P(double, length, 0.3, 0.001, 100, "m", Live, "Length from nose to tail, as drawn. The mouth is half of it ahead of the center.") \
    P(double, radius, 0.06, 0.001, 50, "m", Live, "Radius of the sphere that collides and breathes.") \
    P(double, mass, 0.3, 1e-6, 1e6, "kg", Live, "Mass, for collisions and form drag.") \
    P(double, area, 0.004, 0, 1000, "m²", Live, "Cross-section, for form drag.") \
    P(double, drag_coefficient, 0, 0, 10, "", Live, "Form drag coefficient; 0 turns form drag off.")

#define SHOAL_SWIM_PARAMETERS(P) \
    P(Gait, gait, Gait::BurstCoast, 0, 0, "", Restart, "Burns and coasts, or the steady swimming of classic boids.") \
    P(double, speed, 1.2, 0, 100, "m/s", Live, "Cruise speed. In the continuous gait it defaults to midway between the limits.") \
    P(double, drag, 2.27, 0, 100, "1/s", Live, "Linear drag. In the continuous gait it defaults to 0.") \
    P(double, thrust, 8.36, 0, 1000, "", Live, "burst_coast: multiplies the world's acceleration.") \
    P(double, burn, 0.43, 0.001, 1e6, "s", Live, "burst_coast: length of a burn.") \
    P(double, burn_spread, 0, 0, 2, "", Live, "burst_coast: how much burns differ in length, as the deviation of its logarithm.") \
    P(double, strength_spread, 0, 0, 2, "", Restart, "burst_coast: how much burns differ in speed and thrust, as the deviation of their logarithm.") \
    P(Pair, coast, (Pair{0.1, 0.4}), 0, 1e6, "s", Live, "burst_coast: shortest and longest coast.") \
    P(double, urgent_coast, 0.25, 0, 1, "", Live, "burst_coast: share of a coast that is left when fleeing, hunting or surfacing.") \
    P(double, turn_rate, 4, 0.01, 100, "rad/s", Live, "burst_coast: fastest turn.") \
    P(double, min_speed, 0.5, 0, 100, "m/s", Live, "continuous: lowest speed.") \
    P(double, max_speed, 2.5, 0, 100, "m/s", Live, "continuous: highest speed, before a panic or dash.") \
    P(double, max_acceleration, 8, 0, 10000, "m/s²", Live, "continuous: cap on the summed steering and propulsion.") \
    P(double, propulsion, 0, 0, 10000, "m/s²", Live, "continuous: steady forward push.") \
    P(bool, can_breach, false, 0, 0, "", Live, "May leave the water.")

#define SHOAL_BRAIN_PARAMETERS(P) \
    P(double, tick, 0.2, 0.001, 60, "s", Live, "Time between decisions.") \
    P(double, wander, 0.3, 0, 100, "1/s", Live, "Weight of a random turn, drawn at each decision; 0 swims straight.") \
    P(double, leveling, 0, 0, 100, "1/s", Live, "Weight of the urge to swim level.") \
    P(double, depth, 5, 0, kWidestWorld, "m", Live, "Preferred depth, when depth_pull is above 0.") \
    P(double, depth_pull, 0, 0, 100, "1/s", Live, "Weight of the pull toward the preferred depth, unless it is hunting, after kelp or short of air.") \
    P(std::string, policy, "", 0, 0, "", Live, "A trained network that replaces the built-in steering and the oxygen alarm: a built-in one's name, or a .json file's path relative to the scenario.")

// clang-format on

SHOAL_PARAMETER_STRUCT(WorldParams, SHOAL_WORLD_PARAMETERS);
SHOAL_PARAMETER_STRUCT(SpawnParams, SHOAL_SPAWN_PARAMETERS);
SHOAL_PARAMETER_STRUCT(BodyParams, SHOAL_BODY_PARAMETERS);
SHOAL_PARAMETER_STRUCT(SwimParams, SHOAL_SWIM_PARAMETERS);
SHOAL_PARAMETER_STRUCT(BrainParams, SHOAL_BRAIN_PARAMETERS);

}  // namespace shoal
