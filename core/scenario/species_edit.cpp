#include "core/scenario/species_edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/rules.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

void checkNameIsFree(const Scenario& scenario, std::string_view name,
                     std::optional<SpeciesIndex> owner = {}) {
    if (const auto cause = badSpeciesName(name)) throw InputError(*cause);
    const auto taken = speciesNamed(scenario, name);
    if (taken && taken != owner)
        throw InputError("there is already a species " + cited(name) + "; choose another name");
}

SpeciesIndex appendSpecies(Scenario& scenario, Species species, std::string_view name) {
    checkNameIsFree(scenario, name);
    if (scenario.species.size() >= kMaxSpecies) {
        throw InputError(fmt::format("a scenario has at most {} species", kMaxSpecies));
    }
    species.name = name;
    species.color.clear();
    scenario.species.push_back(std::move(species));
    const std::size_t index = scenario.species.size() - 1;
    scenario.species.back().color = speciesColor(scenario, index);
    return static_cast<SpeciesIndex>(index);
}

void letHunt(Species& predator, Species& prey) {
    HuntParams& hunt = predator.hunt ? *predator.hunt : predator.hunt.emplace();
    FleeParams& flee = prey.flee ? *prey.flee : prey.flee.emplace();
    hunt.enabled = flee.enabled = true;
    hunt.prey.push_back(prey.name);
    flee.from.push_back(predator.name);
}

/// Puts `name` for each mention of a species, or drops the mentions when it is empty.
void replaceMentions(Scenario& scenario, SpeciesIndex index, const std::string& name) {
    const std::string old = scenario.species.at(index).name;
    const auto replaceIn = [&](Names& names) {
        const auto isOld = [&](const std::string& listed) { return lowerCase(listed) == lowerCase(old); };
        std::ranges::replace_if(names, isOld, name);
        std::erase(names, "");
    };

    // Returns whether the command has lost its subject.
    const auto replaceInCommand = [&](Command& command) {
        bool concerned = command.species == old;
        if (concerned) command.species = name;
        if (command.action == Action::Set) {
            const ParameterRef ref = findParameter(scenario, command.key);
            if (ref.parameter->type == ValueType::NameList && ref.table->name != "life" &&
                ref.parameter->entry == nullptr) {
                auto names = std::get<Names>(parseValue(*ref.parameter, command.value));
                replaceIn(names);
                command.value = formatValue(names);
            }
            if (ref.table->perSpecies && ref.species == index) {
                concerned = true;
                command.key = keyOf(scenario, ref)
                                  .replace(0, ("species." + tomlKey(old)).size(), "species." + tomlKey(name));
            }
        }
        return concerned && name.empty();
    };
    const auto replaceInEntries = [&]<class Entry>(std::vector<Entry>& entries) {
        std::vector<Entry> kept;
        for (Entry entry : entries) {
            if (!replaceInCommand(entry.command)) kept.push_back(std::move(entry));
        }
        entries = std::move(kept);
    };
    replaceInEntries(scenario.schedule);
    replaceInEntries(scenario.front.controls);
    OpeningView& view = scenario.front.view;
    if (view.follow == old && name.empty()) view.id = 0;
    if (view.follow == old) view.follow = name;
    if (view.around == old) view.around = name;
    if (const std::string prefix = "species." + tomlKey(old) + "."; view.arrow.starts_with(prefix))
        view.arrow = name.empty() ? "" : "species." + tomlKey(name) + "." + view.arrow.substr(prefix.size());

    for (Species& species : scenario.species) {
        if (species.flock) replaceIn(species.flock->with);
        if (species.flee) replaceIn(species.flee->from);
        if (species.hunt) replaceIn(species.hunt->prey);
    }
    for (Zone& zone : scenario.zones) replaceIn(zone.fished);
    for (Placement& placement : scenario.place) {
        if (placement.species == old) placement.species = name;
    }
    std::erase_if(scenario.place, [](const Placement& placement) { return placement.species.empty(); });
}

}  // namespace

std::string unusedSpeciesName(const Scenario& scenario, std::string_view wanted) {
    std::string name(wanted);
    for (int number = 2; speciesNamed(scenario, name); ++number) name = fmt::format("{}_{}", wanted, number);
    return name;
}

SpeciesIndex addSpecies(Scenario& scenario, Species pattern, std::string_view name, const Names& prey,
                        const Names& predators) {
    for (const Names* names : {&prey, &predators}) {
        for (const std::string& other : *names) {
            if (!scenario.findSpecies(other)) throw InputError(unknownSpeciesMessage(scenario, other));
        }
    }
    pattern.spawn.reset();  // it was a place in another world
    if (!Space(scenario.world).hasFloor()) {
        pattern.oxygen.reset();
        pattern.swim.can_breach = false;
    }
    if (pattern.hunt) pattern.hunt->prey.clear();
    if (pattern.flee) pattern.flee->from.clear();
    if (prey.empty()) pattern.hunt.reset();
    if (predators.empty()) pattern.flee.reset();

    const SpeciesIndex index = appendSpecies(scenario, std::move(pattern), name);
    Species& added = scenario.species[index];
    for (Species& other : scenario.species) {
        if (std::ranges::count(prey, other.name) > 0) letHunt(added, other);
        if (std::ranges::count(predators, other.name) > 0) letHunt(other, added);
    }
    return index;
}

SpeciesIndex duplicateSpecies(Scenario& scenario, SpeciesIndex original, std::string_view name) {
    const std::string ownName(name);
    return appendSpecies(scenario, scenario.species.at(original), ownName);
}

void renameSpecies(Scenario& scenario, SpeciesIndex species, std::string_view name) {
    checkNameIsFree(scenario, name, species);
    const std::string ownName(name);
    replaceMentions(scenario, species, ownName);
    scenario.species[species].name = ownName;
}

void removeSpecies(Scenario& scenario, SpeciesIndex species) {
    if (scenario.species.size() <= 1) throw InputError("a scenario needs at least one species");
    replaceMentions(scenario, species, "");
    scenario.species.erase(scenario.species.begin() + species);
}

void replaceZone(Scenario& scenario, std::size_t index, const std::optional<Zone>& zone) {
    Scenario next = scenario;
    const std::string old = scenario.zones.at(index).name;
    if (zone) next.zones[index] = *zone;
    const auto isLost = [&](const Zone& each) {
        return !zone && (each.name == old || (each.shape == ZoneShape::Outside && sameWord(each.of, old)));
    };
    // Returns whether the command has lost its subject.
    const auto rekey = [&](Command& command) {
        if (command.action != Action::Set) return false;
        ParameterRef ref;
        std::vector<Diagnostic> unknown;
        collectFaults(unknown, {}, [&] { ref = findParameter(scenario, command.key); });
        if (ref.table != &zoneTable()) return false;
        command.key = keyOf(next, ref);
        return isLost(scenario.zones[ref.species]);
    };
    const auto rekeyAll = [&]<class Entry>(std::vector<Entry>& entries) {
        for (Entry& entry : std::exchange(entries, {})) {
            if (!rekey(entry.command)) entries.push_back(std::move(entry));
        }
    };
    rekeyAll(next.schedule);
    rekeyAll(next.front.controls);
    std::erase_if(next.zones, isLost);
    for (Zone& other : next.zones) {
        if (zone && sameWord(other.of, old)) other.of = zone->name;
    }
    scenario = std::move(next);
}

}  // namespace shoal
