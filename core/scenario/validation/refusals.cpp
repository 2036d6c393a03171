#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/individual_check.h"
#include "core/scenario/validation/rules.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

std::vector<Diagnostic> refusalsOfValues(const Scenario& scenario) {
    std::vector<Diagnostic> faults;
    for (const Checks& checks : allChecks()) {
        if (checks.refusals != nullptr) checks.refusals({scenario, faults});
    }
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        if (!scenario.species[index].distributions.empty())
            IndividualCheck(scenario, index).checkStatedDraws(faults);
    }
    return faults;
}

/// Bodies in a heap cannot be parted, and each step would try every pair of them.
std::optional<std::string> tooCrowded(const Scenario& scenario, const Species& species, double count,
                                      std::optional<double> radius) {
    constexpr double kMostOverlaps = 1000;
    if (!active(scenario.collisions) || count <= kMostOverlaps) return std::nullopt;
    double overlaps = count;
    for (std::size_t axis = 0; axis < 3; axis += scenario.world.planar ? 2 : 1) {
        const double half = scenario.world.size.at(axis) / 2;
        const double room = std::min(half, radius.value_or(half));
        if (room > 2 * species.body.radius) overlaps *= 2 * species.body.radius / room;
    }
    if (overlaps <= kMostOverlaps) return std::nullopt;
    return fmt::format(
        "each of these {} bodies would start inside some {:.0f} others, and collisions can part at most {}; "
        "start fewer, give them a wider radius or world, or turn collisions off",
        count, overlaps, kMostOverlaps);
}

void refuseUnusedArguments(const Findings& findings, const Command& command) {
    const ScheduledCommand entry{.command = command};
    for (const Parameter& parameter : scheduleParameters()) {
        if (!isGiven(entry, parameter)) continue;
        if (isUsed(command, parameter)) {
            if (parameter.name == "id" && command.id == kNoCreature)
                findings.add("id", "no creature has the id 0; ids start at 1");
            if (parameter.name == "species" && command.species.empty() && command.id == kNoCreature)
                findings.add("species", "the name is empty; name a species, or remove this to mean all");
            if (command.id != kNoCreature && (parameter.name == "count" || parameter.name == "fraction"))
                findings.add(parameter.name, "an id names one creature; remove this, or the id");
            continue;
        }
        Command placed = command;
        placed.position.emplace();
        std::vector<std::string_view> taken;
        for (const Parameter& other : scheduleParameters()) {
            if (other.name != "action" && isUsed(placed, other)) taken.push_back(other.name);
        }
        findings.add(parameter.name,
                     isUsed(placed, parameter)
                         ? "this needs a position, or the command would act everywhere; add one"
                         : fmt::format("{} takes no {}; remove it, or use {}",
                                       kChoiceWords<Action>.at(static_cast<std::size_t>(command.action)),
                                       parameter.name, listOfChoices(taken)));
    }
}

/// Under a curve each creature keeps its proportion to the others, and none is left at 0.
bool erasesDifferences(const Scenario& scenario, const ScheduledCommand& entry) {
    const ParameterRef ref = findParameter(scenario, entry.command.key);
    if (!canDiffer(ref) || ref.parameter->minimum < 0) return false;
    const double from = parseReal(unquoted(entry.command.value));
    return std::ranges::any_of(traitsOf(scenario, ref.species), [&](const Trait& trait) {
        if (trait.field != fieldOf(scenario, ref)) return false;
        if (entry.curve == ValueCurve::Sine && (from == 0 || entry.to == 0.0)) return true;
        return trait.distribution != nullptr ? from == 0 || *trait.field == 0
                                             : from == 0 && *trait.field != 0;
    });
}

/// A normal distribution has no ends, but values that a curve heaps on a limit never come apart again.
bool squeezesNormal(const Scenario& scenario, const ScheduledCommand& entry) {
    const ParameterRef ref = findParameter(scenario, entry.command.key);
    const TraitDistribution* drawn = distributionOf(scenario, ref);
    if (drawn == nullptr || drawn->kind != TraitDistribution::Kind::Normal || drawn->a <= 0) return false;
    const Parameter& key = *ref.parameter;
    return key.minimum >= 0 &&
           std::ranges::any_of(
               std::array{parseReal(unquoted(entry.command.value)), entry.to.value_or(drawn->a)},
               [&](double center) {
                   const double spread = 3 * drawn->b * center / drawn->a;
                   // A minimum below 1 only stands for "above 0", which scaling keeps.
                   return center > drawn->a
                              ? center + spread > key.maximum
                              : center < drawn->a && key.minimum >= 1 && center - spread < key.minimum;
               });
}

/// The longest time for which a run may not look at a key: the habitat and a creature's life move more slowly
/// than the steps.
double secondsBetweenLooks(const Scenario& scenario, const ParameterRef& ref) {
    const std::string_view table = ref.table->name;
    double seconds = table == "plankton" || table == "kelp" ? 0.25 : 0;  // as World::habitatSeconds()
    if (table == "life" || (table == "hunt" && ref.parameter->name == "rate"))
        seconds = scenario.species[ref.species].brain.tick;
    return scenario.seconds(std::max<Tick>(1, scenario.nearestTick(seconds)));
}

std::vector<Diagnostic> refusalsOfRepeat(Scenario& scenario, const ScheduledCommand& entry,
                                         std::int64_t repeat) {
    if (entry.followsCurve() && repeat == 0 && erasesDifferences(scenario, entry)) {
        return {{.key = "curve",
                 .message =
                     "each creature has its own value of this key, which a curve scales, so 0 would erase "
                     "their differences; keep the curve and the key's center above 0"}};
    }
    if (entry.followsCurve() && repeat == 0 && squeezesNormal(scenario, entry)) {
        return {{.key = "curve",
                 .message = "it would scale some creatures' own values out of the key's range, and erase "
                            "their differences; shorten the curve, or narrow the distribution"}};
    }
    if (entry.followsCurve() && repeat == 0 && entry.curve == ValueCurve::Sine) {
        const double between =
            std::max(entry.every, secondsBetweenLooks(scenario, findParameter(scenario, entry.command.key)));
        if (entry.period < 2 * between) {
            return {{.key = "period",
                     .message =
                         fmt::format("the run takes up this key only every {:.3g} s, and would miss a faster "
                                     "swing; use at least {:.3g}, or set the sine's mean",
                                     between, 2 * between)}};
        }
    }
    return refuseOrApply(scenario, commandOfRepeat(scenario, entry, repeat));
}

}  // namespace

std::vector<Diagnostic> refuseOrApply(Scenario& scenario, const Command& command) {
    std::vector<Diagnostic> faults;
    const Findings findings{scenario, faults};
    refuseUnusedArguments(findings, command);
    if (const auto species = scenario.findSpecies(command.species);
        species && command.action == Action::Add) {
        const auto cause = tooCrowded(scenario, scenario.species[*species], command.count.value_or(0),
                                      command.position ? std::optional(command.radius) : std::nullopt);
        findings.require(!cause, "count", cause.value_or(""));
    }
    if (command.action != Action::Set) return faults;

    Scenario edited = scenario;
    setParameter(edited, command.key, valueToSet(scenario, command));
    const ParameterRef ref = findParameter(edited, command.key);
    if (command.ofCurve && distributionOf(scenario, ref) != nullptr &&
        distributionOf(edited, ref) == nullptr) {
        findings.add(
            "curve",
            fmt::format("a center of {} would take {} out of the key's range, {}; shorten the "
                        "curve, or narrow the distribution",
                        command.value, distributionOf(scenario, ref)->text(), describeRange(*ref.parameter)));
    }
    for (const Diagnostic& fault : refusalsOfValues(edited)) {
        // A saved run that holds such a fault still takes other edits.
        if (std::ranges::count(refusalsOfValues(scenario), fault.key, &Diagnostic::key) == 0)
            findings.add("value", fault.text());
    }
    scenario = std::move(edited);
    return faults;
}

std::vector<Diagnostic> findRefusals(const Scenario& scenario) {
    std::vector<Diagnostic> faults = refusalsOfValues(scenario);
    // Results would bear such a name, and two that differ in that letter would be one.
    const auto requireReadable = [&](std::string key, const std::string& name) {
        if (name.find("\ufffd") == std::string::npos) return;
        faults.push_back(
            {.key = std::move(key),
             .message = "a letter of this name is unreadable; retype it, or save the file as UTF-8"});
    };
    for (std::size_t index = 0; index < scenario.zones.size(); ++index)
        requireReadable(fmt::format("zone.{}.name", index + 1), scenario.zones[index].name);
    for (const Species& species : scenario.species) {
        requireReadable("species." + tomlKey(species.name), species.name);
        const bool inBall = active(species.spawn);
        if (const auto cause = tooCrowded(scenario, species, species.count,
                                          inBall ? std::optional(species.spawn->radius) : std::nullopt))
            Findings{scenario, faults}.add(species, inBall ? "spawn.radius" : "count", *cause);
    }
    checkSchedule(scenario, refusalsOfRepeat, faults);
    return faults;
}

}  // namespace shoal
