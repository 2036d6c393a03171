#include "core/mechanisms/day/daylight.h"

#include <utility>

#include "core/mechanisms/day/readings.h"
#include "core/world/senses.h"

namespace shoal {
namespace {

/// Every creature asks in the same step, so the last answer is kept.
double sunAt(double phase) {
    thread_local double lastPhase = -1;
    thread_local double sun = 0;
    if (std::exchange(lastPhase, phase) != phase) sun = -math::sinCos(2 * math::kPi * phase).cos;
    return sun;
}

Daylight daylightIn(const World& world) {
    return daylightAt(*world.scenario, world.scenario->seconds(world.tick));
}

}  // namespace

Daylight daylightAt(const Scenario& scenario, double seconds) {
    if (!active(scenario.day)) return {};
    const DayParams& params = *scenario.day;
    const double days = params.start / 24 + seconds / params.length;
    const double phase = days - std::floor(days);
    const double sun = sunAt(phase);
    constexpr double kTwilight = 0.25;
    const double risen = std::clamp((sun + kTwilight) / (2 * kTwilight), 0.0, 1.0);
    const double day = risen * risen * (3 - 2 * risen);
    return {24 * phase, sun, day, params.moonlight + (1 - params.moonlight) * day,
            params.plankton_night_depth + (params.plankton_day_depth - params.plankton_night_depth) * day};
}

double lightOn(const Senses& it) {
    return daylightIn(it.world).light;
}

double huntingRange(const World& world, const Traits& own) {
    if (!active(world.scenario->day)) return own(&HuntParams::radius);
    const double inTheDark = own(&HuntParams::dark_sight);
    return own(&HuntParams::radius) * (inTheDark + (1 - inTheDark) * daylightIn(world).light);
}

double riseToPlankton(const World& world, Vec3 place) {
    if (!active(world.scenario->day)) return 0;
    return std::max<double>(-daylightIn(world).planktonDepth, world.floorAt(place)) - place.y;
}

double planktonShareAt(const World& world, Vec3 place) {
    if (!active(world.scenario->day)) return 1;
    const double away = riseToPlankton(world, place) / world.scenario->day->plankton_spread;
    return 1 / (1 + away * away);
}

}  // namespace shoal
