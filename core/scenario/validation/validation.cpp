#include "core/scenario/validation/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/findings.h"
#include "core/scenario/validation/front_page_rules.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

void addFault(std::vector<Diagnostic>& faults, std::string key, std::string message) {
    faults.push_back({.key = std::move(key), .message = std::move(message)});
}

void checkRanges(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    Scenario scratch = parametersOnly(scenario);
    for (const ParameterRef& ref : allParameters(scenario)) {
        if (!isPresent(scenario, ref)) continue;
        collectFaults(faults, {}, [&] { setValue(scratch, ref, writtenValueOf(scenario, ref)); });
    }
}

void checkRoster(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    if (scenario.species.empty()) {
        addFault(faults, "species", "a scenario needs a species; add a table such as [species.fish]");
    }
    std::size_t creatures = scenario.place.size();
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        const Species& species = scenario.species[index];
        const std::string key = "species." + tomlKey(species.name);
        if (const auto cause = badSpeciesName(species.name)) addFault(faults, key, *cause);
        if (speciesNamed(scenario, species.name) != index)
            addFault(faults, key, "two species have this name; rename one");
        const bool wasWithin = creatures <= kMaxCreatures;
        creatures += static_cast<std::size_t>(std::max(species.count, 0));
        if (wasWithin && creatures > kMaxCreatures) {
            addFault(
                faults, key + ".count",
                fmt::format("this makes {} creatures in all; the limit is {}", creatures, kMaxCreatures));
        }
        if (!active(species.spawn)) continue;
        if (const auto cause = outsideWorld(scenario.world, species.spawn->center)) {
            addFault(faults, key + ".spawn.center", *cause);
        }
    }
}

void checkPlacements(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    for (std::size_t index = 0; index < scenario.place.size() && faults.size() < kEnoughFaults; ++index) {
        const Placement& placement = scenario.place[index];
        const std::string key = fmt::format("place.{}.", index + 1);
        for (const Parameter& parameter : placeParameters()) {
            collectFaults(faults, {.key = key + std::string(parameter.name)},
                          [&] { checkedValue(parameter, parameter.read(&placement)); });
        }
        const auto species = scenario.findSpecies(placement.species);
        if (!species) addFault(faults, key + "species", unknownSpeciesMessage(scenario, placement.species));
        const bool mayFly = !species || scenario.species[*species].swim.can_breach;
        if (const auto cause = outsideWorld(scenario.world, placement.position, mayFly ? kMaxAltitude : 0)) {
            addFault(faults, key + "position", *cause);
        }
    }
}

/// Whether the entry's times and curve are sound, so that its repeats can be worked out.
bool checkTiming(const Scenario& scenario, const ScheduledCommand& entry, const std::string& key,
                 std::vector<Diagnostic>& faults) {
    const std::size_t before = faults.size();
    for (const std::string name : {"at", "every", "until", "to", "period"}) {
        const Parameter& parameter = *parameterNamed(scheduleParameters(), name);
        collectFaults(faults, {.key = key + name}, [&] { checkedValue(parameter, parameter.read(&entry)); });
    }
    if (faults.size() > before) return false;
    const Findings findings{scenario, faults};
    if (entry.every > 0 && scenario.nearestTick(entry.every) < 1) {
        findings.add(key + "every", fmt::format("{} s is less than a step; use at least {:.3g}", entry.every,
                                                scenario.seconds(1)));
    }
    if (entry.until && *entry.until < entry.at)
        findings.add(key + "until",
                     fmt::format("{} s is before at, {} s; make it later", *entry.until, entry.at));
    if (entry.followsCurve()) {
        findings.require(entry.to.has_value(), key + "to", "missing; a curve goes from value to this");
        findings.require(entry.curve != ValueCurve::Ramp || entry.until, key + "until",
                         "missing; say when the ramp ends");
        findings.require(entry.curve != ValueCurve::Sine || entry.period >= 2 * scenario.seconds(1),
                         key + "period",
                         fmt::format("a sine needs a period of two steps or more; use at least {:.3g}",
                                     2 * scenario.seconds(1)));
    }
    return faults.size() == before;
}

/// Whether both ends of the curve are values of its key, in the scenario as it stands when the curve begins.
bool checkCurveEnds(const Scenario& scenario, const ScheduledCommand& entry, const std::string& key,
                    std::vector<Diagnostic>& faults) {
    Parameter parameter;
    const auto findKey = [&] { parameter = describedBy(findParameter(scenario, entry.command.key)); };
    return collectFaults(faults, {.key = key + "key"}, findKey) &&
           collectFaults(faults, {.key = key + "value"},
                         [&] {
                             commandOfRepeat(scenario, entry, 0);
                             parseValue(parameter, entry.command.value);
                         }) &&
           collectFaults(faults, {.key = key + "to"},
                         [&] { parseValue(parameter, formatValue(entry.to.value_or(0))); });
}

/// The next repeat that is worth checking, if any. Of a curve, that is some points of its first round.
std::optional<std::int64_t> nextChecked(const Scenario& scenario, const ScheduledCommand& entry,
                                        std::int64_t repeat) {
    constexpr std::int64_t kPoints = 16;
    std::int64_t last = lastRepeat(scenario, entry);
    if (entry.followsCurve() && entry.curve == ValueCurve::Sine)
        last = std::min<std::int64_t>(last, std::llround(entry.period / 2 / repeatInterval(scenario, entry)));
    if (entry.command.action != Action::Set || repeat >= last) return std::nullopt;
    return std::min(last, repeat + 1 + (entry.followsCurve() ? last / kPoints : 0));
}

std::vector<Diagnostic> errorsOfRepeat(Scenario& scenario, const ScheduledCommand& entry,
                                       std::int64_t repeat) {
    return checkAndApply(scenario, commandOfRepeat(scenario, entry, repeat));
}

/// Refuses an add that is sure to pass the limit. One that deaths might make room for is checked when due.
void checkScheduledAdds(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    std::set<std::pair<Tick, std::size_t>> agenda;
    for (std::size_t index = 0; index < scenario.schedule.size(); ++index) {
        const ScheduledCommand& entry = scenario.schedule[index];
        if (entry.command.action == Action::Remove && entry.every > 0) return;
        agenda.emplace(scenario.nearestTick(entry.at), index);
    }
    const bool mortal =
        !scenario.zones.empty() || std::ranges::any_of(allChecks(), [&](const Checks& checks) {
            return checks.bringsDeaths != nullptr &&
                   std::ranges::any_of(scenario.species, checks.bringsDeaths);
        });
    std::size_t fewest = scenario.place.size();
    for (const Species& species : scenario.species) fewest += static_cast<std::size_t>(species.count);
    Tick previous = 0;
    for (const auto& [tick, index] : agenda) {
        const Command& command = scenario.schedule[index].command;
        if (command.action == Action::Remove || (mortal && tick > previous)) fewest = 0;
        previous = tick;
        if (command.action != Action::Add) continue;
        const auto added = static_cast<std::size_t>(command.count.value_or(0));
        if (const auto cause = tooManyToAdd(fewest, added)) {
            addFault(faults, fmt::format("schedule.{}.count", index + 1), *cause);
            return;
        }
        fewest += added;
    }
}

}  // namespace

Scenario parametersOnly(const Scenario& scenario) {
    Scenario copy{.name = scenario.name,
                  .description = scenario.description,
                  .seed = scenario.seed,
                  .world = scenario.world,
                  .species = scenario.species,
                  .zones = scenario.zones,
                  .policies = scenario.policies,
                  .terrains = scenario.terrains,
                  .directory = scenario.directory};
#define SHOAL_COPY_TABLE(name, ...) copy.name = scenario.name;
    SHOAL_ALL_TABLES(SHOAL_COPY_TABLE, SHOAL_SKIP)
    return copy;
}

void checkCombinations(const Scenario& scenario, std::vector<Diagnostic>& faults) {
    for (const Checks& checks : allChecks()) {
        if (checks.errors != nullptr) checks.errors({scenario, faults});
    }
}

void checkSchedule(const Scenario& scenario, RepeatCheck check, std::vector<Diagnostic>& faults) {
    std::set<std::tuple<Tick, std::size_t, std::int64_t>> agenda;
    std::set<std::string> names;
    for (std::size_t index = 0; index < scenario.schedule.size() && faults.size() < kEnoughFaults; ++index) {
        const ScheduledCommand& entry = scenario.schedule[index];
        const std::string key = fmt::format("schedule.{}.", index + 1);
        if (!entry.name.empty()) {
            if (const auto cause = badEntryName(entry.name)) addFault(faults, key + "name", *cause);
            std::string spelling = lowerCase(entry.name);
            std::ranges::replace(spelling, '-', '_');
            if (!names.insert(spelling).second)
                addFault(faults, key + "name", "two entries have this name; rename one");
        }
        if (checkTiming(scenario, entry, key, faults))
            agenda.emplace(tickOfRepeat(scenario, entry, 0), index, 0);
    }
    // Repeated settings can clash only later, so their first repeats are checked too.
    int repeatsLeft = 1000;
    Scenario edited = parametersOnly(scenario);
    while (!agenda.empty() && faults.size() < kEnoughFaults) {
        const auto [tick, index, repeat] = *agenda.begin();
        agenda.erase(agenda.begin());
        const ScheduledCommand& entry = scenario.schedule[index];
        if (entry.followsCurve() &&
            !checkCurveEnds(edited, entry, fmt::format("schedule.{}.", index + 1), faults))
            continue;
        const std::vector<Diagnostic> found = check(edited, entry, repeat);

        for (const Diagnostic& fault : found) {
            addFault(
                faults, fmt::format("schedule.{}.{}", index + 1, fault.key),
                (repeat > 0 ? fmt::format("when it repeats at {:.10g} s, ", scenario.seconds(tick)) : "") +
                    fault.message);
        }

        if (const auto next = nextChecked(scenario, entry, repeat);
            next && found.empty() && repeatsLeft-- > 0)
            agenda.emplace(tickOfRepeat(scenario, entry, *next), index, *next);
    }
}

std::optional<std::string> outsideWorld(const WorldParams& world, const Triple& point, double altitude) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double low = axis == 1 ? -world.size[1] : -world.size.at(axis) / 2;
        const double high = axis == 1 ? altitude : -low;
        if (point.at(axis) >= low && point.at(axis) <= high) continue;
        return fmt::format("{0} = {1} is outside the world; use {0} from {2} to {3}{4}", "xyz"[axis],
                           point.at(axis), low, high,
                           axis == 1 ? " (the surface is 0, and depths are negative)" : "");
    }
    const double radius = std::min(world.size[0], world.size[2]) / 2;
    if (world.boundary == Boundary::Cylinder && std::hypot(point[0], point[2]) > radius) {
        return fmt::format("x = {}, z = {} is outside the round wall; stay within {} of the center", point[0],
                           point[2], radius);
    }
    return std::nullopt;
}

std::optional<std::string> badSpeciesName(std::string_view name) {
    if (trimmed(name).empty()) return "a species needs a name";
    if (name.size() > kMaxSpeciesNameBytes)
        return fmt::format("the name is over {} bytes long; shorten it", kMaxSpeciesNameBytes);
    if (!isUtf8(name) || name.find('\0') != std::string_view::npos) return "the name is not valid text";
    return std::nullopt;
}

std::optional<std::string> badEntryName(std::string_view name) {
    if (trimmed(name).find_first_not_of("0123456789") == std::string_view::npos)
        return "a name needs more than digits, since keys also count the entries";
    return badSpeciesName(name);
}

std::optional<std::string> tooManyToAdd(std::size_t living, std::size_t added) {
    if (living + added <= kMaxLivingCreatures) return std::nullopt;
    return fmt::format("adding {} creatures to {} would pass a run's limit of {}; add fewer", added, living,
                       kMaxLivingCreatures);
}

std::vector<Diagnostic> findErrors(const Scenario& scenario) {
    std::vector<Diagnostic> faults;
    if (scenario.species.size() > kMaxSpecies) {
        addFault(faults, "species", fmt::format("there are more species than the limit of {}", kMaxSpecies));
        return faults;
    }
    if (scenario.zones.size() > kMaxZones) {
        addFault(faults, "zone", fmt::format("there are more zones than the limit of {}", kMaxZones));
        return faults;
    }
    checkRanges(scenario, faults);
    checkRoster(scenario, faults);
    checkCombinations(scenario, faults);
    checkPlacements(scenario, faults);
    checkSchedule(scenario, errorsOfRepeat, faults);
    checkFrontPage(scenario, faults);
    if (faults.empty()) checkScheduledAdds(scenario, faults);
    return faults;
}

std::vector<Diagnostic> findObstacles(const Scenario& scenario) {
    const std::vector<Diagnostic> errors = findErrors(scenario);
    return errors.empty() ? findRefusals(scenario) : errors;
}

void validate(const Scenario& scenario) {
    throwIfAny(findObstacles(scenario));
}

}  // namespace shoal
