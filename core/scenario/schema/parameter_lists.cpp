#include "core/scenario/schema/parameter_lists.h"

#include <algorithm>
#include <type_traits>

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

template <class Field>
Value valueOfField(const Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        return std::string(kChoiceWords<Field>.at(static_cast<std::size_t>(field)));
    } else if constexpr (std::is_integral_v<Field> && !std::is_same_v<Field, bool>) {
        return static_cast<std::int64_t>(field);
    } else {
        return field;
    }
}

template <class Field>
Value valueOfField(const std::optional<Field>& field) {
    return valueOfField(field.value_or(Field{}));
}

template <class Entry>
Value valueOfField(const Named<Entry>& entries) {
    Names names;
    for (const auto& [name, entry] : entries) names.push_back(name);
    return names;
}

template <class Entry>
void assignField(Named<Entry>& entries, const Value& value) {
    Named<Entry> listed;
    for (const std::string& name : std::get<Names>(value)) listed[name] = entries[name];
    entries = std::move(listed);
}

template <class Field>
void assignField(Field& field, const Value& value) {
    if constexpr (std::is_enum_v<Field>) {
        const auto& words = kChoiceWords<Field>;
        field = static_cast<Field>(std::ranges::find(words, std::get<std::string>(value)) - words.begin());
    } else if constexpr (std::is_integral_v<Field> && !std::is_same_v<Field, bool>) {
        field = static_cast<Field>(std::get<std::int64_t>(value));
    } else {
        field = std::get<Field>(value);
    }
}

template <class Field>
void assignField(std::optional<Field>& field, const Value& value) {
    assignField(field.emplace(), value);
}

enum class Takes : std::uint8_t { Live, Restart };

/// Describes the field that a chain of member pointers reaches from Owner.
template <class Owner, auto... Members>
Parameter describeField(std::string_view name, double minimum, double maximum, std::string_view unit,
                        Takes effect, std::string_view help) {
    static const Owner defaults{};
    using Field = std::remove_cvref_t<decltype((defaults.*....*Members))>;
    constexpr std::array kTypes{ValueType::Flag,     ValueType::Integer,    ValueType::Real,
                                ValueType::TwoReals, ValueType::ThreeReals, ValueType::Text,
                                ValueType::NameList};
    Parameter parameter{
        name, {}, {}, minimum, maximum, unit, effect == Takes::Live, help, kChoiceWords<Field>};
    parameter.read = [](const void* owner) {
        return valueOfField(((*static_cast<const Owner*>(owner)).*....*Members));
    };
    parameter.write = [](void* owner, const Value& value) {
        assignField(((*static_cast<Owner*>(owner)).*....*Members), value);
    };
    if constexpr (std::is_same_v<Field, Named<double>> || std::is_same_v<Field, Named<std::string>>) {
        static const Parameter entry = [&] {
            Parameter one =
                describeField<typename Field::mapped_type>(name, minimum, maximum, unit, effect, help);
            one.findEntry = [](const void* owner, const std::string& wanted) -> const void* {
                const Field& entries = ((*static_cast<const Owner*>(owner)).*....*Members);
                const auto found = entries.find(wanted);
                return found != entries.end() ? &found->second : nullptr;
            };
            return one;
        }();
        parameter.entry = &entry;
    }
    if constexpr (std::is_same_v<Field, double>) {
        parameter.address = [](const void* owner) {
            return &((*static_cast<const Owner*>(owner)).*....*Members);
        };
    }
    parameter.initial = parameter.read(&defaults);
    parameter.type = std::is_enum_v<Field> ? ValueType::Choice : kTypes.at(parameter.initial.index());
    return parameter;
}

template <class Owner, class AnyScenario>
auto& ownerIn(AnyScenario& scenario, [[maybe_unused]] std::size_t species) {
    if constexpr (std::is_same_v<Owner, Species>) {
        return scenario.species.at(species);
    } else {
        return scenario;
    }
}

template <class Held>
const void* addressOfTable(const Held& held) {
    return &held;
}

template <class Held>
const void* addressOfTable(const std::optional<Held>& held) {
    return held ? &*held : nullptr;
}

template <class Owner, auto... Member>
ParameterTable describeTable(std::string_view name, std::vector<Parameter> parameters) {
    using Held = std::remove_cvref_t<decltype((std::declval<Owner>().*....*Member))>;
    static constexpr bool kOptional = requires(Held held) {
        held.has_value();
    };
    ParameterTable table{name, std::is_same_v<Owner, Species>, kOptional, std::move(parameters)};
    table.find = [](const Scenario& scenario, std::size_t species) -> const void* {
        return addressOfTable((ownerIn<Owner>(scenario, species).*....*Member));
    };
    if constexpr (std::is_same_v<Owner, Species>) {
        table.findIn = [](const Species& species) { return addressOfTable((species.*....*Member)); };
    }
    table.obtain = [](Scenario& scenario, std::size_t species) -> void* {
        Held& held = (ownerIn<Owner>(scenario, species).*....*Member);
        if constexpr (kOptional) {
            return held ? &*held : &held.emplace();
        } else {
            return &held;
        }
    };
    return table;
}

template <auto List>
ParameterTable describeList(std::string_view name, std::vector<Parameter> parameters) {
    ParameterTable table{name, false, false, std::move(parameters)};
    table.entries = [](const Scenario& scenario) { return (scenario.*List).size(); };
    table.find = [](const Scenario& scenario, std::size_t index) -> const void* {
        return index < (scenario.*List).size() ? &(scenario.*List)[index] : nullptr;
    };
    table.obtain = [](Scenario& scenario, std::size_t index) -> void* { return &(scenario.*List).at(index); };
    return table;
}

// clang-format off
#define SHOAL_SCENARIO_PARAMETERS(P) \
    P(, name, , 0, 0, "", Live, "A title for the window and for reports.") \
    P(, description, , 0, 0, "", Live, "A sentence or two about the scenario.") \
    P(, seed, , 0, 0x1p63, "", Restart, "The same scenario and seed always give the same run.")

#define SHOAL_PLACE_PARAMETERS(P) \
    P(, species, , 0, 0, "", Restart, "The creature's species. Required.") \
    P(, position, , -kWidestWorld, kWidestWorld, "m", Restart, "Where it starts: y is 0 at the surface and negative below. Required.") \
    P(, velocity, , -1000, 1000, "m/s", Restart, "Its velocity, which also sets its heading.") \
    P(, oxygen, , 0, 1, "", Restart, "Its oxygen gauge.") \
    P(, energy, , 0, 1, "", Restart, "Its energy.") \
    P(, age, , 0, kLongestLife, "s", Restart, "Its age.")

#define SHOAL_TIMING_PARAMETERS(P) \
    P(, name, , 0, 0, "", Restart, "A name for keys such as schedule.NAME.count.") \
    P(, at, , 0, kMaxSeconds, "s", Restart, "When the command runs. Required.") \
    P(, every, , 0, kMaxSeconds, "s", Restart, "Time between repeats; 0 runs it once, or updates a curve at least once a second.") \
    P(, until, , 0, kMaxSeconds, "s", Restart, "When the repeats or the curve end. A ramp needs it.")

#define SHOAL_CURVE_PARAMETERS(P) \
    P(, curve, , 0, 0, "", Restart, "set: whether the number changes at once, or goes on from value along a curve.") \
    P(, to, , -1e12, 1e12, "", Restart, "ramp, sine: where the ramp ends, or where the sine turns back.") \
    P(, period, , 0, kMaxSeconds, "s", Restart, "sine: the time there and back.")

#define SHOAL_COMMAND_PARAMETERS(P) \
    P(, action, , 0, 0, "", Restart, "What to do. Required.") \
    P(, key, , 0, 0, "", Restart, "set: a live parameter's dotted key.") \
    P(, value, , 0, 0, "", Restart, "set: its new value.") \
    P(, species, , 0, 0, "", Restart, "add, remove, set_oxygen, hold_breath, startle: the species; remove and startle take from all without it.") \
    P(, id, , 0, 0x1p63, "", Restart, "remove, set_oxygen, hold_breath, startle: one creature instead of a species.") \
    P(, count, , 0, kMaxCreatures, "", Restart, "add, remove, plant_kelp, clear_kelp, startle: how many.") \
    P(, fraction, , 0, 1, "", Restart, "remove, clear_kelp, startle: the share to take. Without count or fraction, all.") \
    P(, position, , -kWidestWorld, kWidestWorld, "m", Restart, "Where to act; without it, everywhere.") \
    P(, radius, , 0, 2 * kWidestWorld, "m", Restart, "How far from position to act.") \
    P(, amount, , 0, 1e9, "", Restart, "Plankton for drop_food, biomass for plant_kelp, the level for set_oxygen.") \
    P(, duration, , 0, kMaxSeconds, "s", Restart, "hold_breath: how long, unless the alarm comes first; 0 holds until the alarm.")

#define SHOAL_FRONT_PAGE_PARAMETERS(P) \
    P(, about, , 0, 0, "", Restart, "The question and what to try, in Markdown.") \
    P(, charts, , 0, 0, "", Restart, "The charts that matter, by name; the window opens on the first.")

#define SHOAL_VIEW_PARAMETERS(P) \
    P(, at, , 0, kMaxSeconds, "s", Restart, "The time to run to first.") \
    P(, camera, , 0, 0, "", Restart, "auto follows when there is whom to follow, and else orbits.") \
    P(, follow, , 0, 0, "", Restart, "The species of which one is selected.") \
    P(, id, , 0, 0x1p63, "", Restart, "Which one; the lowest id, if that one is not alive.") \
    P(, around, , 0, 0, "", Restart, "orbit: the species with one of whose groups the camera drifts.") \
    P(, target, , -10 * kWidestWorld, 10 * kWidestWorld, "m", Restart, "orbit: the point looked at.") \
    P(, yaw, , -360, 360, "°", Restart, "The camera's turn to the left: from looking along -z, or from behind whom it follows.") \
    P(, pitch, , -90, 90, "°", Restart, "How far it looks down.") \
    P(, distance, , 0, 10 * kWidestWorld, "m", Restart, "How far off it is; 0 fits the subject.") \
    P(, coloring, , 0, 0, "", Restart, "natural, species, state, speed, or a quantity such as oxygen.") \
    P(, overlays, , 0, 0, "", Restart, "Those to show, of trail, radii, neighbors, prey, slipstream and steering.") \
    P(, science, , 0, 0, "", Restart, "Opens in the science view.") \
    P(, arrow, , 0, 0, "", Restart, "A parameter's key. Its value is drawn as a direction, in degrees from +x toward -z.")

#define SHOAL_PAGE_CONTROL_PARAMETERS(P) \
    P(, label, , 0, 0, "", Restart, "What the control is called; by default, its key or its command in words.") \
    P(, range, , -1e9, 1e9, "", Restart, "The ends of a slider; by default, a span around the parameter's value.")

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SHOAL_DESCRIBE(type, key, initial, minimum, maximum, unit, effect, help) \
    describeField<Fields, &Fields::key>(#key, minimum, maximum, unit, Takes::effect, help),
#define SHOAL_DESCRIBE_COMMAND(type, key, initial, minimum, maximum, unit, effect, help) \
    describeField<Fields, &Fields::command, &Command::key>(#key, minimum, maximum, unit, Takes::effect, help),
#define SHOAL_DESCRIBE_ALL(Struct, LIST) \
    [] { using Fields = Struct; return std::vector<Parameter>{LIST(SHOAL_DESCRIBE)}; }()
#define SHOAL_TABLE(Owner, member, Struct, LIST) \
    describeTable<Owner, &Owner::member>(#member, SHOAL_DESCRIBE_ALL(Struct, LIST))
#define SHOAL_WORLD_TABLE(...) SHOAL_TABLE(Scenario, __VA_ARGS__),
#define SHOAL_SPECIES_TABLE(...) SHOAL_TABLE(Species, __VA_ARGS__),
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/// Files list hunt before life, unlike the mechanisms, and a sweep's fingerprint depends on that order.
std::vector<ParameterTable> inFileOrder(std::vector<ParameterTable> tables) {
    std::iter_swap(std::ranges::find(tables, "life", &ParameterTable::name),
                   std::ranges::find(tables, "hunt", &ParameterTable::name));
    return tables;
}

}  // namespace

const std::vector<ParameterTable>& parameterTables() {
    static const std::vector<ParameterTable> tables = inFileOrder({
        describeTable<Scenario>("", SHOAL_DESCRIBE_ALL(Scenario, SHOAL_SCENARIO_PARAMETERS)),
            SHOAL_TABLE(Scenario, world, WorldParams, SHOAL_WORLD_PARAMETERS),
            SHOAL_ALL_TABLES(SHOAL_WORLD_TABLE, SHOAL_SKIP)  //
        describeTable<Species>("", SHOAL_DESCRIBE_ALL(Species, SHOAL_SPECIES_PARAMETERS)),
            SHOAL_TABLE(Species, spawn, SpawnParams, SHOAL_SPAWN_PARAMETERS),
            SHOAL_TABLE(Species, body, BodyParams, SHOAL_BODY_PARAMETERS),
            SHOAL_TABLE(Species, swim, SwimParams, SHOAL_SWIM_PARAMETERS),
            SHOAL_TABLE(Species, brain, BrainParams, SHOAL_BRAIN_PARAMETERS),
            SHOAL_ALL_TABLES(SHOAL_SKIP, SHOAL_SPECIES_TABLE)  //
    });
    return tables;
}

const std::vector<Parameter>& placeParameters() {
    static const std::vector<Parameter> parameters = SHOAL_DESCRIBE_ALL(Placement, SHOAL_PLACE_PARAMETERS);
    return parameters;
}

const ParameterTable& zoneTable() {
    static const ParameterTable table =
        describeList<&Scenario::zones>("zone", SHOAL_DESCRIBE_ALL(Zone, SHOAL_ZONE_PARAMETERS));
    return table;
}

const ParameterTable& scheduleTable() {
    using Fields = ScheduledCommand;
    static const ParameterTable table = describeList<&Scenario::schedule>(
        "schedule", {SHOAL_TIMING_PARAMETERS(SHOAL_DESCRIBE) SHOAL_COMMAND_PARAMETERS(SHOAL_DESCRIBE_COMMAND)
                         SHOAL_CURVE_PARAMETERS(SHOAL_DESCRIBE)});
    return table;
}

const std::vector<Parameter>& scheduleParameters() {
    return scheduleTable().parameters;
}

const Parameter& scheduledNumber() {
    static const Parameter number = [] {
        Parameter value = *parameterNamed(scheduleParameters(), "to");
        value.name = "value";
        value.help = parameterNamed(scheduleParameters(), "value")->help;
        value.read = [](const void* entry) {
            return Value(parseReal(static_cast<const ScheduledCommand*>(entry)->command.value));
        };
        value.write = [](void* entry, const Value& given) {
            static_cast<ScheduledCommand*>(entry)->command.value = formatValue(given);
        };
        return value;
    }();
    return number;
}

const std::vector<Parameter>& controlParameters() {
    using Fields = PageControl;
    static const std::vector<Parameter> parameters{SHOAL_PAGE_CONTROL_PARAMETERS(SHOAL_DESCRIBE)
                                                       SHOAL_COMMAND_PARAMETERS(SHOAL_DESCRIBE_COMMAND)};
    return parameters;
}

const std::vector<Parameter>& frontPageParameters() {
    static const std::vector<Parameter> parameters =
        SHOAL_DESCRIBE_ALL(FrontPage, SHOAL_FRONT_PAGE_PARAMETERS);
    return parameters;
}

const std::vector<Parameter>& viewParameters() {
    static const std::vector<Parameter> parameters = SHOAL_DESCRIBE_ALL(OpeningView, SHOAL_VIEW_PARAMETERS);
    return parameters;
}

bool isGiven(const OpeningView& view, const Parameter& parameter) {
    if (parameter.name == "target") return view.target.has_value();
    if (parameter.name == "yaw") return view.yaw.has_value();
    if (parameter.name == "pitch") return view.pitch.has_value();
    if (parameter.name == "overlays") return view.overlays.has_value();
    return parameter.read(&view) != parameter.initial;
}

bool isGiven(const ScheduledCommand& entry, const Parameter& parameter) {
    if (std::ranges::count(entry.command.stated, parameter.name) > 0) return true;
    if (parameter.name == "until") return entry.until.has_value();
    if (parameter.name == "to") return entry.to.has_value();
    if (parameter.name == "count") return entry.command.count.has_value();
    if (parameter.name == "fraction") return entry.command.fraction.has_value();
    if (parameter.name == "position") return entry.command.position.has_value();
    return parameter.read(&entry) != parameter.initial;
}

bool isUsed(const Command& command, const Parameter& parameter) {
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, parameter.name) != names.end();
    };
    if (among({"action"})) return true;
    const bool ball = among({"position"}) || (among({"radius"}) && command.position);
    switch (command.action) {
        case Action::Set:
            return among({"key", "value"});
        case Action::Add:
            return ball || among({"species", "count"});
        case Action::Remove:
        case Action::Startle:
            return ball || among({"id", "species", "count", "fraction"});
        case Action::DropFood:
            return ball || among({"amount"});
        case Action::ClearKelp:
            return ball || among({"count", "fraction"});
        case Action::PlantKelp:
            return ball || among({"count", "amount"});
        case Action::SetOxygen:
            return ball || among({"id", "species", "amount"});
        case Action::HoldBreath:
            return ball || among({"id", "species", "duration"});
    }
    return false;
}

bool isUsed(const ScheduledCommand& entry, const Parameter& parameter) {
    const std::string_view name = parameter.name;
    if (name == "curve") return entry.command.action == Action::Set;
    if (name == "to") return entry.followsCurve();
    if (name == "period") return entry.followsCurve() && entry.curve == ValueCurve::Sine;
    return name == "name" || name == "at" || name == "every" || name == "until" ||
           isUsed(entry.command, parameter);
}

bool isUsed(const Zone& zone, const Parameter& parameter) {
    if (parameter.name == "of") return zone.shape == ZoneShape::Outside;
    if (parameter.name == "center") return zone.shape != ZoneShape::Outside;
    if (parameter.name == "size") return zone.shape == ZoneShape::Box;
    return parameter.name != "radius" || zone.shape == ZoneShape::Ball;
}

const Parameter* parameterNamed(std::span<const Parameter> parameters, std::string_view name) {
    for (const Parameter& parameter : parameters) {
        if (sameWord(parameter.name, name)) return &parameter;
    }
    return nullptr;
}

const ParameterTable* tableNamed(std::string_view name, bool perSpecies) {
    for (const ParameterTable& table : parameterTables()) {
        if (table.perSpecies == perSpecies && sameWord(table.name, name)) return &table;
    }
    return nullptr;
}

std::vector<std::string_view> namesOf(std::span<const Parameter> parameters) {
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) names.push_back(parameter.name);
    return names;
}

std::string unknownKeyMessage(const ParameterTable& table, std::string_view name) {
    std::vector<std::string_view> names = namesOf(table.parameters);
    std::vector<std::string> homes;
    if (parameterNamed(frontPageParameters(), name)) homes.emplace_back("the top of the file");
    for (const ParameterTable& other : parameterTables()) {
        const bool sibling = other.perSpecies == table.perSpecies && !other.name.empty();
        if (sibling && table.name.empty()) names.push_back(other.name);
        const std::string owner = other.perSpecies ? "species.NAME" : "";
        const std::string home =
            owner + (owner.empty() || other.name.empty() ? "" : ".") + std::string(other.name);
        if (parameterNamed(other.parameters, name) &&
            (other.perSpecies == table.perSpecies || home.empty())) {
            homes.push_back(home.empty() ? "the top of the file" : "[" + home + "]");
        }
        if (sameWord(other.name, name) && !name.empty()) return "misplaced; this is the table [" + home + "]";
    }
    if (table.name.empty() && !table.perSpecies)
        names.insert(names.end(), {"format", "species", "place", "schedule", "zone", "about", "charts",
                                   "control", "view"});
    if (!homes.empty() && homes.size() <= 3 && nearestWord(name, names).empty()) {
        return "unknown key here; it belongs in " +
               listOfChoices(std::vector<std::string_view>(homes.begin(), homes.end()));
    }
    return "unknown key; " + suggestion(name, names);
}

std::optional<SpeciesIndex> speciesNamed(const Scenario& scenario, std::string_view name) {
    const std::string wanted = lowerCase(name);
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        if (lowerCase(scenario.species[index].name) == wanted) return static_cast<SpeciesIndex>(index);
    }
    return std::nullopt;
}

std::string unknownSpeciesMessage(const Scenario& scenario, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Species& species : scenario.species) names.emplace_back(species.name);
    return "there is no species " + cited(name) + (names.empty() ? "" : "; " + suggestion(name, names));
}

}  // namespace shoal
