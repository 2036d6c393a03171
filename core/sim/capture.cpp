#include "core/sim/capture.h"

#include "core/mechanisms/all_captures.h"

namespace shoal {
namespace {

template <class From, class To>
void copyColumn(const Column<From>& column, std::size_t rows, std::vector<To>& into) {
    into.assign(column.data(), column.data() + rows);
}

void copyColumn(const Vec3Column& column, std::size_t rows, Vec3Array& into) {
    copyColumn(column.x, rows, into.x);
    copyColumn(column.y, rows, into.y);
    copyColumn(column.z, rows, into.z);
}

void copyQuantity(const ColumnEntry* entry, std::size_t rows, std::vector<float>& into) {
    if (entry == nullptr) return into.clear();
    if (entry->column->valueSize() == sizeof(float))
        return copyColumn(static_cast<const Column<float>&>(*entry->column), rows, into);
    copyColumn(static_cast<const Column<double>&>(*entry->column), rows, into);
}

void captureSpecies(const Population& population, SpeciesSnapshot& into) {
    const std::size_t rows = population.size();
    copyColumn(population.id, rows, into.id);
    copyColumn(population.position, rows, into.position);
    copyColumn(population.velocity, rows, into.velocity);
    copyColumn(population.heading, rows, into.heading);
    copyColumn(population.state, rows, into.state);
    copyColumn(population.throttle, rows, into.throttle);
    copyColumn(population.effort, rows, into.effort);
    copyColumn(population.stroke, rows, into.stroke);
    copyColumn(population.yawRate, rows, into.yawRate);
#define SHOAL_COPY_QUANTITY(key, ...) copyQuantity(population.column(#key), rows, into.key);
    SHOAL_ALL_RECORDS(SHOAL_SKIP, SHOAL_COPY_QUANTITY)
    std::size_t shown = 0;
    for (const ColumnEntry& entry : population.columns()) {
        if (entry.shownAs.empty()) continue;
        if (shown == into.traits.size()) into.traits.emplace_back();
        into.traits[shown].first = entry.shownAs;
        copyQuantity(&entry, rows, into.traits[shown++].second);
    }
    into.traits.resize(shown);
}

FocusSnapshot captureFocus(const World& world, CreatureRef creature) {
    const Population& population = world.populations[creature.species];
    const std::uint32_t row = creature.row;
    FocusSnapshot focus{population.id[row], creature,
                        world.scenario->seconds(world.stepsSinceBirth(population.born[row]))};
    population.forEachWithin(population.position[row], population.traits(row).perceptionRadius(),
                             [&](std::uint32_t other, Vec3) {
                                 if (other != row) focus.neighbors.push_back(other);
                                 return true;
                             });
    return focus;
}

}  // namespace

std::vector<SteeringTerm> steeringOf(const World& world, CreatureRef creature) {
    const Population& population = world.populations[creature.species];
    const auto speed = static_cast<float>(population.traits(creature.row)(&SwimParams::speed));
    const Vec3 scale = Vec3(1, world.space.planar ? 0 : 1, 1) * (speed > 0 ? 1 / speed : 0);
    std::vector<SteeringTerm> terms;
    for (const Mechanism& mechanism : world.mechanisms) {
        if (mechanism.pulls == nullptr) continue;
        for (const char* name : mechanism.pulls(world, population)) terms.push_back({name});
    }
    for (SteeringTerm& term : terms) {
        for (const auto& [name, pull] : population.pulls) {
            if (term.name == name) term.pull += pull * scale;
        }
    }
    return terms;
}

#define SHOAL_DECLARE_CAPTURE(function) void function(const World&, Snapshot&);
SHOAL_ALL_CAPTURES(SHOAL_DECLARE_CAPTURE)

void capture(const World& world, CreatureId focus, Snapshot& into) {
    into.tick = world.tick;
    into.scenario = world.scenario;
    into.seabed = world.seabed;
    into.species.resize(world.populations.size());
    for (const Population& population : world.populations)
        captureSpecies(population, into.species[population.index]);
    into.focus.reset();
    if (const auto creature = focus != kNoCreature ? into.find(focus) : std::nullopt)
        into.focus = captureFocus(world, *creature);
#define SHOAL_CAPTURE(function) function(world, into);
    SHOAL_ALL_CAPTURES(SHOAL_CAPTURE)
}

}  // namespace shoal
