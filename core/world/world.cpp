#include "core/world/world.h"

#include "core/scenario/edit.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

/// Each edit copies the scenario, so it must not hold lists that may be long.
std::shared_ptr<const Scenario> withoutLists(const Scenario& start) {
    auto scenario = std::make_shared<Scenario>(parametersOnly(start));
    scenario->front = start.front;
    scenario->recording = start.recording;
    return scenario;
}

void bindPopulations(World& world) {
    for (Population& population : world.populations) {
        population.bind(*world.scenario);
        world.callEach(&Mechanism::bind, world, population);
    }
}

template <class T>
bool allPlausible(const RawColumn& column, std::size_t count) {
    const auto* values = reinterpret_cast<const T*>(column.bytes());
    return std::all_of(values, values + count, [](T value) { return std::abs(value) < 1e12; });
}

}  // namespace

World::World(const Scenario& start, std::span<const Mechanism> all)
    : mechanisms(all), scenario(withoutLists(start)), space(start.world) {
    keep("tick", tick);
    keep("next_id", nextId);
    keep("commands", commandsApplied);
    keep("agent_steps", agentSteps, ColumnRole::Observer);
    callEach(&Mechanism::setUp, *this);
    for (std::size_t index = 0; index < start.species.size(); ++index) {
        populations.emplace_back(static_cast<SpeciesIndex>(index));
    }
    bindPopulations(*this);
}

void World::edit(const std::string& key, const std::string& value) {
    auto edited = std::make_shared<Scenario>(*scenario);
    setParameter(*edited, key, value);
    scenario = std::move(edited);
    bindPopulations(*this);
    // Only a key's last edit is kept, besides those that later ones may build on: the switch that added a
    // table, and each list of named entries.
    const Parameter& parameter = *findParameter(*scenario, key).parameter;
    bool mayAddTable = parameter.name == "enabled";
    std::erase_if(edits, [&](const auto& earlier) {
        return earlier.first == key && parameter.entry == nullptr && !std::exchange(mayAddTable, false);
    });
    edits.emplace_back(key, value);
}

std::size_t World::headCount() const {
    std::size_t count = 0;
    for (const Population& population : populations) count += population.size();
    return count;
}

std::vector<SpeciesIndex> World::speciesNamed(const Names& names) const {
    std::vector<SpeciesIndex> found;
    for (const Population& population : populations) {
        if (std::ranges::count(names, scenario->species[population.index].name) > 0)
            found.push_back(population.index);
    }
    return found;
}

void World::kill(Population& population, std::size_t row, DeathCause cause, CreatureId by) {
    assert(population.dead[row] == 0);
    population.dead[row] = 1;
    records.events.push_back({.tick = tick,
                              .kind = EventKind::Death,
                              .id = population.id[row],
                              .species = population.index,
                              .cause = cause,
                              .other = by,
                              .place = population.position[row]});
}

std::string World::findFault() const {
    if (tick < 0 || tick > kLastTick) return "the time is out of range";
    for (const Population& population : populations) {
        const std::size_t rows = population.size();
        for (const ColumnEntry& entry : population.columns()) {
            if (!entry.floating || entry.role == ColumnRole::Scratch) continue;
            const auto plausible =
                entry.column->valueSize() == sizeof(float) ? allPlausible<float> : allPlausible<double>;
            if (!plausible(*entry.column, rows)) return entry.name + " is out of range";
        }
        for (std::size_t row = 0; row < rows; ++row) {
            if (static_cast<std::size_t>(population.state[row]) >= kStateNames.size()) return "unknown state";
            if (population.dead[row] != 0) return "a dead creature is left";
            if (!space.holds(math::level(population.position[row]))) return "a creature is outside the world";
        }
    }
    for (const Mechanism& mechanism : mechanisms) {
        if (const char* fault = mechanism.findFault != nullptr ? mechanism.findFault(*this) : nullptr)
            return fault;
    }
    return {};
}

}  // namespace shoal
