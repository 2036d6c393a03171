#include "core/scenario/schema/parameters.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/scenario/edit.h"
#include "core/scenario/formula/formula.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/traits.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

/// Okabe and Ito's colors, then the same in darker and lighter shades.
std::string paletteColor(std::size_t index) {
    constexpr std::array<unsigned, 8> kOkabeIto{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                0xd55e00, 0x0072b2, 0xf0e442, 0x999999};
    constexpr std::array<int, 9> kPercentLighter{0, -35, 45, -18, 22, -50, 62, -9, 11};
    const int lighter = kPercentLighter.at(index / kOkabeIto.size() % kPercentLighter.size());
    std::string color = "#";
    for (const int shift : {16, 8, 0}) {
        const auto channel = static_cast<int>(kOkabeIto.at(index % kOkabeIto.size()) >> shift & 0xff);
        color += fmt::format("{:02x}", channel + (lighter < 0 ? channel : 255 - channel) * lighter / 100);
    }
    return color;
}

/// Species without a color take, in order, the palette's colors that no other species has chosen.
std::string unchosenColor(const Scenario& scenario, std::size_t wanted) {
    std::size_t skip = 0;
    std::vector<std::string> chosen;
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        const std::string& color = scenario.species[index].color;
        if (index != wanted) chosen.push_back(lowerCase(color));
        if (index < wanted && color.empty()) ++skip;
    }
    for (std::size_t index = 0;; ++index) {
        std::string color = paletteColor(index);
        if (index > chosen.size() || (std::ranges::find(chosen, color) == chosen.end() && skip-- == 0))
            return color;
    }
}

std::string normalColor(std::string_view typed) {
    std::string digits = lowerCase(trimmed(typed));
    if (digits.empty()) return digits;
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw InputError(cited(typed) + " is not a color; write \"#rrggbb\", such as \"#56b4e9\"");
    }
    return "#" + digits;
}

bool isKey(const ParameterRef& ref, std::string_view table, std::string_view name) {
    return ref.table->perSpecies && ref.table->name == table && ref.parameter->name == name;
}

void checkEntryNames(const Names& names) {
    constexpr std::size_t kLongest = 64;
    if (names.size() > kMostNamedEntries)
        throw InputError(fmt::format("there are {} names; the limit is {}", names.size(), kMostNamedEntries));
    for (const std::string& name : names) {
        if (!formula::isFreeName(name) || name.size() > kLongest) {
            throw InputError(
                fmt::format("{} cannot be a name; use up to {} of a to z, digits and _, with no digit "
                            "first, and no word of the formulas such as pi or up",
                            cited(name), kLongest));
        }
        if (std::ranges::count_if(names, [&](const std::string& other) { return sameWord(name, other); }) > 1)
            throw InputError(cited(name) + " is there twice, perhaps in another letter case; rename one");
    }
}

/// Gives names, colors and built-in models their one spelling, and keeps a policy that comes along.
void respell(Scenario& scenario, const ParameterRef& ref, Value& value) {
    if (ref.parameter->entry != nullptr) return checkEntryNames(std::get<Names>(value));
    if (auto* names = std::get_if<Names>(&value)) {
        for (std::string& name : *names) {
            if (isKey(ref, "life", "diet")) {
                name = lowerCase(trimmed(name));
            } else if (const auto species = speciesNamed(scenario, name)) {
                name = scenario.species[*species].name;
            }
        }
    } else if (auto* text = std::get_if<std::string>(&value)) {
        if (const auto species =
                ref.parameter->name == "species" ? speciesNamed(scenario, *text) : std::nullopt)
            *text = scenario.species[*species].name;
        if (isKey(ref, "", "model") && isBuiltInModel(*text)) *text = lowerCase(*text);
        if (isKey(ref, "brain", "policy")) *text = takeCarriedPolicy(scenario, *text);
        if (isKey(ref, "", "color")) *text = normalColor(*text);
        if (isKey(ref, "", "color") && text->empty()) *text = unchosenColor(scenario, ref.species);
    }
}

std::span<const std::string_view> elementNames(const Parameter& parameter) {
    static constexpr std::array<std::string_view, 2> kOfPair{"min", "max"};
    static constexpr std::array<std::string_view, 3> kOfTriple{"x", "y", "z"};
    if (parameter.type == ValueType::TwoReals) return kOfPair;
    if (parameter.type == ValueType::ThreeReals) return kOfTriple;
    return {};
}

double& elementOf(Value& list, int element) {
    auto* pair = std::get_if<Pair>(&list);
    return pair ? pair->at(element) : std::get<Triple>(list).at(element);
}

/// The distribution that a text gives for a number, within the parameter's range.
std::optional<TraitDistribution> distributionIn(const ParameterRef& ref, const Value& value) {
    const Parameter described = describedBy(ref);
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || (described.type != ValueType::Real && described.type != ValueType::Integer))
        return std::nullopt;
    const std::optional<TraitDistribution> drawn = parseDistribution(*text);
    if (!drawn) return drawn;
    if (!canDiffer(ref)) throw InputError("this cannot differ between creatures; give one number");
    checkedValue(described, drawn->a);
    if (drawn->kind != TraitDistribution::Kind::Normal) checkedValue(described, drawn->b);
    return drawn;
}

/// What the parameter's read, write and address take; null when it is absent.
const void* holderOf(const Scenario& scenario, const ParameterRef& ref) {
    const void* fields = ref.table->find(scenario, ref.species);
    return fields != nullptr && !ref.entry.empty() ? ref.parameter->findEntry(fields, ref.entry) : fields;
}

Value wholeValueOf(const Scenario& scenario, const ParameterRef& ref) {
    if (const void* fields = holderOf(scenario, ref)) return ref.parameter->read(fields);
    return ref.parameter->name == "enabled" ? Value(false) : ref.parameter->initial;
}

std::string entryName(const Scenario& scenario, const ParameterTable& list, std::size_t index) {
    const void* entry = list.find(scenario, index);
    return entry != nullptr ? std::get<std::string>(list.parameters.front().read(entry)) : "";
}

/// The place of a list's entry, by its name or by its number from 1. Throws InputError without a key.
std::size_t findEntry(const Scenario& scenario, const ParameterTable& list, const std::string& wanted) {
    const std::size_t count = list.entries(scenario);
    Names names;
    for (std::size_t index = 0; index < count; ++index) {
        std::string name = entryName(scenario, list, index);
        if (wanted == std::to_string(index + 1) || (!name.empty() && sameWord(name, wanted))) return index;
        if (!name.empty()) names.push_back(std::move(name));
    }
    std::string remedy =
        count == 0 ? "add one to the scenario file" : fmt::format("count from 1 to {}", count);
    if (!names.empty())
        remedy += ", or " + suggestion(wanted, std::vector<std::string_view>(names.begin(), names.end()));
    throw InputError(fmt::format("there is no [[{}]] entry {}; {}", list.name, cited(wanted), remedy));
}

bool holdsNumber(const std::string& text) {
    std::vector<Diagnostic> faults;
    return collectFaults(faults, {}, [&] { parseReal(text); });
}

/// Follows a key such as zone.reserve.size as far as its parameter. Throws InputError without a key.
ParameterRef findInList(const Scenario& scenario, const ParameterTable& list,
                        std::span<const std::string> parts) {
    if (parts.size() < 3) {
        throw InputError(fmt::format("not a whole key; write one such as {0}.1.{1} or {0}.NAME.{1}",
                                     list.name, &list == &zoneTable() ? "mortality" : "count"));
    }
    ParameterRef ref{&list, parameterNamed(list.parameters, parts[2]), findEntry(scenario, list, parts[1])};
    if (ref.parameter == nullptr)
        throw InputError("unknown key; " + suggestion(parts[2], namesOf(list.parameters)));
    if (ref.parameter->name == "name")
        throw InputError("keys go by this name; change it in the scenario file");
    if (ref.parameter->name == "value" && holdsNumber(scenario.schedule[ref.species].command.value))
        ref.parameter = &scheduledNumber();
    return ref;
}

}  // namespace

std::vector<ParameterRef> allParameters(const Scenario& scenario) {
    std::vector<ParameterRef> refs;
    const auto addTables = [&](bool perSpecies, std::size_t species) {
        for (const ParameterTable& table : parameterTables()) {
            if (table.perSpecies != perSpecies) continue;
            for (const Parameter& parameter : table.parameters) {
                refs.push_back({&table, &parameter, species});
                std::ranges::move(entriesOf(scenario, refs.back()), std::back_inserter(refs));
            }
        }
    };
    addTables(false, 0);
    for (std::size_t species = 0; species < scenario.species.size(); ++species) addTables(true, species);
    for (std::size_t zone = 0; zone < scenario.zones.size(); ++zone) {
        for (const Parameter& parameter : std::span(zoneTable().parameters).subspan(1))
            refs.push_back({&zoneTable(), &parameter, zone});
    }
    return refs;
}

std::vector<ParameterRef> entriesOf(const Scenario& scenario, const ParameterRef& ref) {
    std::vector<ParameterRef> entries;
    if (ref.parameter->entry == nullptr) return entries;
    const Value names = valueOf(scenario, ref);
    for (const std::string& name : std::get<Names>(names))
        entries.push_back({ref.table, ref.parameter->entry, ref.species, -1, name});
    return entries;
}

ParameterRef findParameter(const Scenario& scenario, std::string_view key) {
    const auto refuse = [&](const std::string& message) {
        return InputError({Diagnostic{.key = std::string(key), .message = message}});
    };
    std::vector<std::string> parts;
    for (const std::string_view part : splitOutsideQuotes(key, '.')) parts.push_back(unquoted(part));
    std::span<const std::string> rest = parts;

    ParameterRef ref;
    const bool perSpecies = sameWord(rest[0], "species");
    if (sameWord(rest[0], "zone") || sameWord(rest[0], "schedule")) {
        try {
            ref = findInList(scenario, sameWord(rest[0], "zone") ? zoneTable() : scheduleTable(), rest);
        } catch (const InputError& error) {
            throw refuse(error.what());
        }
        rest = rest.subspan(2);
    } else if (perSpecies) {
        if (rest.size() < 3) throw refuse("not a whole key; write one such as species.NAME.swim.speed");
        const auto species = speciesNamed(scenario, rest[1]);
        if (!species) throw refuse(unknownSpeciesMessage(scenario, rest[1]));
        ref.species = *species;
        rest = rest.subspan(2);
    } else if (speciesNamed(scenario, rest[0]) && !tableNamed(rest[0], false) && rest.size() > 1) {
        throw refuse("unknown key; did you mean " + cited("species." + std::string(key)) + "?");
    } else if (sameWord(rest[0], "place") || sameWord(rest[0], "format") || sameWord(rest[0], "control") ||
               sameWord(rest[0], "view") || parameterNamed(frontPageParameters(), rest[0])) {
        throw refuse("this is not a parameter; change it in the scenario file");
    }
    if (ref.parameter == nullptr) {
        ref.table = rest[0].empty() ? nullptr : tableNamed(rest[0], perSpecies);
        if (ref.table) {
            rest = rest.subspan(1);
            if (rest.empty())
                throw refuse("this is a table; add one of " + listOfChoices(namesOf(ref.table->parameters)));
        } else {
            ref.table = tableNamed("", perSpecies);
        }
        ref.parameter = parameterNamed(ref.table->parameters, rest[0]);
        if (!ref.parameter) throw refuse(unknownKeyMessage(*ref.table, rest[0]));
    }
    if (rest.size() == 1) return ref;

    if (ref.parameter->entry != nullptr && rest.size() == 2) {
        const std::vector<ParameterRef> entries = entriesOf(scenario, ref);
        std::vector<std::string_view> names;
        for (const ParameterRef& entry : entries) {
            if (sameWord(entry.entry, rest[1])) return entry;
            names.emplace_back(entry.entry);
        }
        throw refuse("unknown key; " + (names.empty() ? "first name it in " + keyOf(scenario, ref)
                                                      : suggestion(rest[1], names)));
    }

    const std::span<const std::string_view> elements = elementNames(*ref.parameter);
    for (std::size_t index = 0; index < elements.size() && rest.size() == 2; ++index) {
        if (sameWord(elements[index], rest[1]))
            return {ref.table, ref.parameter, ref.species, static_cast<int>(index)};
    }
    throw refuse("unknown key; use " + keyOf(scenario, ref) +
                 (elements.empty() ? "" : ", alone or followed by " + listOfChoices(elements)));
}

std::string tableKey(const Scenario& scenario, const ParameterTable& table, std::size_t species) {
    if (table.entries != nullptr) {
        const std::string name = entryName(scenario, table, species);
        return fmt::format("{}.{}", table.name, name.empty() ? std::to_string(species + 1) : tomlKey(name));
    }
    if (!table.perSpecies) return std::string(table.name);
    return "species." + tomlKey(scenario.species.at(species).name) + (table.name.empty() ? "" : ".") +
           std::string(table.name);
}

std::string keyOf(const Scenario& scenario, const ParameterRef& ref) {
    std::string key = tableKey(scenario, *ref.table, ref.species);
    key += (key.empty() ? "" : ".") + std::string(ref.parameter->name);
    if (ref.element >= 0) key += "." + std::string(elementNames(*ref.parameter)[ref.element]);
    return ref.entry.empty() ? key : key + "." + ref.entry;
}

bool isPresent(const Scenario& scenario, const ParameterRef& ref) {
    return holderOf(scenario, ref) != nullptr;
}

bool isRelevant(const Scenario& scenario, const ParameterRef& ref) {
    if (ref.table == &zoneTable()) return isUsed(scenario.zones.at(ref.species), *ref.parameter);
    // The help of a parameter that belongs to one choice starts with that choice and a colon.
    const std::string_view variant = ref.parameter->help.substr(0, ref.parameter->help.find(':'));
    for (const Parameter& sibling : ref.table->parameters) {
        if (std::ranges::find(sibling.choices, variant) == sibling.choices.end()) continue;
        return valueOf(scenario, {ref.table, &sibling, ref.species}) == Value(std::string(variant));
    }
    return true;
}

Value valueOf(const Scenario& scenario, const ParameterRef& ref) {
    if (isKey(ref, "", "color")) return speciesColor(scenario, ref.species);
    Value value = wholeValueOf(scenario, ref);
    return ref.element < 0 ? value : Value(elementOf(value, ref.element));
}

Value writtenValueOf(const Scenario& scenario, const ParameterRef& ref) {
    const TraitDistribution* drawn = distributionOf(scenario, ref);
    return drawn != nullptr && isPresent(scenario, ref) ? Value(drawn->text()) : valueOf(scenario, ref);
}

const double* fieldOf(const Scenario& scenario, const ParameterRef& ref) {
    const void* fields = holderOf(scenario, ref);
    return fields != nullptr ? ref.parameter->address(fields) : nullptr;
}

Value parseWritten(const ParameterRef& ref, std::string_view text) {
    const std::optional<TraitDistribution> drawn = distributionIn(ref, unquoted(text));
    return drawn ? Value(drawn->text()) : parseValue(describedBy(ref), text);
}

Value defaultOf(const Scenario& scenario, const ParameterRef& ref) {
    if (isKey(ref, "", "color")) return unchosenColor(scenario, ref.species);
    if (ref.table->perSpecies && scenario.species.at(ref.species).swim.gait == Gait::Continuous) {
        const SwimParams& swim = scenario.species[ref.species].swim;
        if (isKey(ref, "swim", "speed")) return (swim.min_speed + swim.max_speed) / 2;
        if (isKey(ref, "swim", "drag")) return 0.0;
    }
    Value value = ref.parameter->initial;
    return ref.element < 0 ? value : Value(elementOf(value, ref.element));
}

void setValue(Scenario& scenario, const ParameterRef& ref, const Value& value) {
    Value checked;
    std::optional<TraitDistribution> drawn;
    try {
        if (!ref.entry.empty() && !isPresent(scenario, ref)) throw InputError("there is no such entry");
        drawn = distributionIn(ref, value);
        checked = checkedValue(describedBy(ref), drawn ? Value(drawn->center()) : value);
        respell(scenario, ref, checked);
    } catch (const InputError& error) {
        throw InputError({Diagnostic{.key = keyOf(scenario, ref), .message = error.what()}});
    }
    if (ref.element >= 0) {
        Value list = wholeValueOf(scenario, ref);
        elementOf(list, ref.element) = std::get<double>(checked);
        checked = list;
    }
    const std::vector<ParameterRef> entries = entriesOf(scenario, ref);
    ref.table->obtain(scenario, ref.species);
    ref.parameter->write(const_cast<void*>(holderOf(scenario, ref)), checked);
    for (const ParameterRef& entry : entries) {
        if (!isPresent(scenario, entry))
            scenario.species[ref.species].distributions.erase(traitKey(scenario, entry));
    }
    if (drawn) {
        scenario.species[ref.species].distributions[traitKey(scenario, ref)] = *drawn;
    } else if (distributionOf(scenario, ref) != nullptr) {
        scenario.species[ref.species].distributions.erase(traitKey(scenario, ref));
    }
}

void setParameter(Scenario& scenario, std::string_view key, std::string_view value) {
    const ParameterRef ref = findParameter(scenario, key);
    std::vector<Diagnostic> faults;
    collectFaults(faults, {.key = keyOf(scenario, ref)},
                  [&] { setValue(scenario, ref, parseWritten(ref, value)); });
    throwIfAny(std::move(faults));
}

std::string speciesColor(const Scenario& scenario, std::size_t species) {
    const std::string& own = scenario.species.at(species).color;
    return own.empty() ? unchosenColor(scenario, species) : own;
}

}  // namespace shoal
