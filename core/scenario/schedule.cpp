#include <fmt/format.h>

#include <algorithm>

#include "core/base/math.h"
#include "core/scenario/edit.h"
#include "core/scenario/schema/traits.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

double timeOfRepeat(const Scenario& scenario, const ScheduledCommand& entry, std::int64_t repeat) {
    const double time = entry.at + static_cast<double>(repeat) * repeatInterval(scenario, entry);
    return entry.followsCurve() ? std::min(time, entry.until.value_or(time)) : time;
}

}  // namespace

double repeatInterval(const Scenario& scenario, const ScheduledCommand& entry) {
    if (entry.every > 0 || !entry.followsCurve()) return entry.every;
    constexpr double kFewestUpdates = 24;
    const double span =
        entry.curve == ValueCurve::Sine ? entry.period : entry.until.value_or(entry.at) - entry.at;
    return std::clamp(span / kFewestUpdates, scenario.seconds(1), 1.0);
}

Tick tickOfRepeat(const Scenario& scenario, const ScheduledCommand& entry, std::int64_t repeat) {
    return scenario.nearestTick(timeOfRepeat(scenario, entry, repeat));
}

std::int64_t lastRepeat(const Scenario& scenario, const ScheduledCommand& entry) {
    const double interval = repeatInterval(scenario, entry);
    if (interval <= 0) return 0;
    if (!entry.until) return INT64_MAX;
    const double repeats = std::clamp((*entry.until - entry.at) / interval, 0.0, 1e15);
    // A curve has a last update at its very end.
    constexpr double kSlack = 1e-9;
    return static_cast<std::int64_t>(entry.followsCurve() ? std::ceil(repeats - kSlack) : repeats + kSlack);
}

Command commandOfRepeat(const Scenario& scenario, const ScheduledCommand& entry, std::int64_t repeat) {
    Command command = entry.command;
    if (!entry.followsCurve()) return command;
    const Parameter parameter = describedBy(findParameter(scenario, command.key));
    const ValueType type = parameter.type;
    if (type != ValueType::Real && type != ValueType::Integer)
        throw InputError(cited(command.key) + " is not one number, so it cannot follow a curve");
    const double from = parseReal(unquoted(command.value));
    const double to = entry.to.value_or(from);
    double elapsed = timeOfRepeat(scenario, entry, repeat) - entry.at;
    const bool last = repeat >= lastRepeat(scenario, entry);
    // A rate or a speed takes the curve's mean until the next update, so that it adds up as the curve does.
    double held = 0;
    if (parameter.unit.ends_with("/s") && entry.every == 0 && !last) {
        const double now = scenario.seconds(tickOfRepeat(scenario, entry, repeat));
        held = scenario.seconds(tickOfRepeat(scenario, entry, repeat + 1)) - now;
        elapsed = now + held / 2 - entry.at;
    }
    double share = 1;
    if (entry.curve == ValueCurve::Sine) {
        const double turns = elapsed / entry.period;
        const double half = math::kPi * held / entry.period;
        const double flattening = half > 0 ? math::sinCos(half).sin / half : 1;
        share = (1 - flattening * math::sinCos(2 * math::kPi * (turns - std::floor(turns))).cos) / 2;
    } else if (!last) {
        share = elapsed / (entry.until.value_or(entry.at) - entry.at);
    }
    const double value = std::clamp(from * (1 - share) + to * share, std::min(from, to), std::max(from, to));
    command.value = type == ValueType::Real ? formatValue(value)
                                            : formatValue(static_cast<std::int64_t>(std::llround(value)));
    command.ofCurve = true;
    return command;
}

std::string valueToSet(const Scenario& scenario, const Command& command) {
    if (!command.ofCurve) return command.value;
    const ParameterRef ref = findParameter(scenario, command.key);
    const TraitDistribution* drawn = distributionOf(scenario, ref);
    if (drawn == nullptr) return command.value;
    const auto move = TraitMove::between(*ref.parameter, drawn->center(), parseReal(command.value));
    if (!move) return command.value;
    bool fits = true;
    const auto moved = [&](double end) {
        const double inRange = std::clamp(move->of(end), ref.parameter->minimum, ref.parameter->maximum);
        fits = fits && std::abs(move->of(end) - inRange) <= 1e-9 * std::abs(inRange);
        return inRange;
    };
    TraitDistribution next = *drawn;
    next.a = moved(next.a);
    next.b = next.kind == TraitDistribution::Kind::Normal ? next.b * move->factor : moved(next.b);
    return fits ? next.text() : command.value;
}

std::string describe(const ScheduledCommand& entry) {
    const Command& command = entry.command;
    if (!entry.followsCurve()) return describe(command);
    const std::string until = entry.until ? fmt::format(" until {:.10g} s", *entry.until) : "";
    if (entry.curve == ValueCurve::Ramp)
        return fmt::format("ramp {} from {} to {}{}", command.key, command.value, entry.to.value_or(0),
                           until);
    return fmt::format("swing {} from {} to {} and back every {:.10g} s{}", command.key, command.value,
                       entry.to.value_or(0), entry.period, until);
}

}  // namespace shoal
