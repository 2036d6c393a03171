#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/types.h"
#include "core/scenario/schema/parameter_table.h"

namespace shoal {

enum class Action : std::uint8_t {
    Set,         ///< key, value: changes a live parameter, as --set would
    Add,         ///< species, count; in the ball at position and radius, or anywhere
    Remove,      ///< id; or species (empty: all) with count or fraction, optionally within the ball
    DropFood,    ///< amount of plankton, shared among the columns within radius of position, or all
    ClearKelp,   ///< count or fraction of the plants within radius of position, or of all
    PlantKelp,   ///< count plants of biomass `amount` within radius of position, or anywhere
    SetOxygen,   ///< amount; for the creature id, or all of species
    HoldBreath,  ///< the creature id, or all of species; until the alarm, or for duration at most
    Startle,     ///< those that Remove would take
};
template <>
inline constexpr std::array<std::string_view, 9> kChoiceWords<Action>{
    "set", "add", "remove", "drop_food", "clear_kelp", "plant_kelp", "set_oxygen", "hold_breath", "startle"};

/// A change to a running world. Where neither count nor fraction is given, Remove and ClearKelp take all.
struct Command {
    Action action = Action::Set;
    std::string key{};
    std::string value{};
    std::string species{};
    CreatureId id = kNoCreature;
    std::optional<int> count{};
    std::optional<double> fraction{};
    std::optional<std::array<double, 3>> position{};
    double radius = 3;
    double amount = 1;
    double duration = 0;

    bool ofCurve = false;  ///< an update of a curve, under which individuals keep their differences
    Names stated{};        ///< keys that its action does not take, and that a file gave their default values

    bool operator==(const Command&) const = default;
};

enum class ValueCurve : std::uint8_t { Step, Ramp, Sine };
template <>
inline constexpr std::array<std::string_view, 3> kChoiceWords<ValueCurve>{"step", "ramp", "sine"};

/// A [[schedule]] entry. It runs on the tick nearest `at`, after that tick's sample, in list order.
struct ScheduledCommand {
    double at = 0;
    double every = 0;  ///< seconds between repeats; 0 runs once
    Command command{};
    std::string name{};
    std::optional<double> until{};  ///< the last time at which it may repeat
    /// A Set's value goes from command.value to `to`: by `until`, or there and back in each `period`.
    ValueCurve curve = ValueCurve::Step;
    std::optional<double> to{};
    double period = 0;

    bool followsCurve() const { return command.action == Action::Set && curve != ValueCurve::Step; }

    bool operator==(const ScheduledCommand&) const = default;
};

}  // namespace shoal
