#pragma once

#include <optional>

#include "core/base/math.h"
#include "core/scenario/schema/parameter_table.h"

namespace shoal {

enum class OxygenModel : std::uint8_t { Gauge, Breaths };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<OxygenModel>{"gauge", "breaths"};

// clang-format off
#define SHOAL_OXYGEN_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Must breathe air.") \
    P(OxygenModel, model, OxygenModel::Gauge, 0, 0, "", Restart, "A tank that refills while the animal stays at the surface, or a store in liters that it tops up in single breaths.") \
    P(double, drain, 0.0167, 0, 10, "1/s", Live, "gauge: share of a full tank used each second under water.") \
    P(double, refill, 0.25, 0.001, 100, "1/s", Live, "gauge: share of a full tank gained each second at the surface.") \
    P(double, urgent, 0.3, 0, 1, "", Live, "Level of the alarm, which ends a hunt and sends the animal up.") \
    P(double, resume, 0.95, 0, 1, "", Live, "gauge: level at which it stops breathing and dives.") \
    P(double, effort_cost, 0, 0, 100, "", Live, "gauge: extra use under throttle, as a share of drain. It grows with the square of the throttle, so drain is the cost of a glide.") \
    P(double, refill_slowing, 0, 0, 1, "", Live, "gauge: how much the refill slows as the tank fills. At 1 it is in proportion to the room that is left.") \
    P(double, foresight, 0, 0, 10, "", Live, "Raises the alarm by this multiple of the oxygen that the way up would take.") \
    P(double, idle_ascent, 0, 0, 100, "1/s", Live, "gauge: rate at which it goes up early while it cruises or rests, times the share of the tank that is used.") \
    P(double, dive_depth, 1, 0, kWidestWorld, "m", Live, "Only a trip that goes deeper than this is recorded as a dive.") \
    P(double, store, 36, 0.1, 1000, "ml/kg", Live, "breaths: oxygen in lungs, blood and muscle when they are full.") \
    P(double, resting_use, 3.9, 0, 1000, "ml/kg/min", Live, "breaths: use at rest.") \
    P(double, swimming_use, 0.95, 0, 1000, "ml/kg/min", Live, "breaths: further use at 1 m/s. It grows with the square of the speed.") \
    P(double, uptake, 0.5, 0.001, 1, "", Live, "breaths: share of its deficit that a breath repays.") \
    P(double, max_uptake, 7, 0.01, 1000, "ml/kg", Live, "breaths: the most that one breath takes in.") \
    P(double, breath_time, 0.7, 0.01, 600, "s", Live, "breaths: length of a breath.") \
    P(double, urge, 0.112, 0, 1000, "1/s", Live, "breaths: rate at which it would start up for air with an empty store. 0 leaves it to the alarm.") \
    P(double, urge_exponent, 0.55, 0, 20, "", Live, "breaths: the urge grows with this power of the deficit.") \
    P(double, pause, 4.5, 0, 3600, "s", Live, "breaths: time after a breath in which it feels no urge.") \
    P(double, climb_degrees, 30, 1, 90, "°", Live, "Steepest climb for air. Without always_slopes, only for a single breath that the alarm does not force.") \
    P(bool, always_slopes, false, 0, 0, "", Live, "Keeps to climb_degrees with a gauge and after an alarm too. The alarm comes earlier by what the longer way takes.")
// clang-format on

struct OxygenParams {
    SHOAL_OXYGEN_PARAMETERS(SHOAL_FIELD)

    /// The share of a full store that a second takes, at this throttle for a gauge, else at this speed.
    /// read(field) gives each number.
    template <class Read>
    double use(const Read& read, double throttle, double speed) const {
        if (model == OxygenModel::Gauge) return read(drain) * (1 + read(effort_cost) * throttle * throttle);
        return (read(resting_use) + read(swimming_use) * speed * speed) / (60 * read(store));
    }
    double use(double throttle, double speed) const {
        return use([](double value) { return value; }, throttle, speed);
    }

    /// The length of the way up after an alarm, for each meter of depth.
    template <class Read>
    double wayUp(const Read& read) const {
        return always_slopes ? 1 / math::sinCos(math::radians(read(climb_degrees))).sin : 1;
    }

    bool operator==(const OxygenParams&) const = default;
};

inline bool takesBreaths(const std::optional<OxygenParams>& oxygen) {
    return oxygen && oxygen->enabled && oxygen->model == OxygenModel::Breaths;
}

#define SHOAL_OXYGEN_TABLES(WORLD, SPECIES) SPECIES(oxygen, OxygenParams, SHOAL_OXYGEN_PARAMETERS)

}  // namespace shoal
