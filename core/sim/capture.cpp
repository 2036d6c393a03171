#include "core/sim/capture.h"

#include "core/control/written_rules.h"
#include "core/mechanisms/coral/coral.h"
#include "core/mechanisms/current/current.h"
#include "core/mechanisms/drafting/drafting.h"
#include "core/mechanisms/hunting/hunting.h"
#include "core/mechanisms/individuals/individuals.h"
#include "core/mechanisms/kelp/kelp.h"
#include "core/mechanisms/plankton/plankton.h"
#include "core/mechanisms/rules/rules.h"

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
    const auto* individuals = population.find<Individuals>();
    const auto* memories = population.find<Memories>();
    into.traits.resize((individuals != nullptr ? individuals->byKey.size() : 0) +
                       (memories != nullptr ? memories->byName.size() : 0));
    auto copy = into.traits.begin();
    const auto copyOwn = [&](const std::string& key, const auto& column) {
        copy->first = key;
        copyColumn(column, rows, copy++->second);
    };
    if (individuals != nullptr) {
        for (const auto& [key, values] : individuals->byKey) copyOwn(key, values.column);
    }
    if (memories != nullptr) {
        for (const auto& [name, memory] : memories->byName) copyOwn(memoryKey(name), memory.value);
    }
}

void captureHunts(const Population& hunters, std::vector<ActiveHunt>& into) {
    const auto* chases = hunters.find<Chases>();
    if (chases == nullptr) return;
    for (std::uint32_t row = 0; row < hunters.size(); ++row) {
        if (chases->target[row] == kNoCreature) continue;
        const CreatureRef prey{static_cast<SpeciesIndex>(chases->targetSpecies[row]), chases->targetRow[row]};
        into.push_back({{hunters.index, row}, prey, Tick{chases->start[row]} - 1});
    }
}

void captureStrikes(const World& world, const Population& hunters, std::vector<RecentStrike>& into) {
    const auto* chases = hunters.find<Chases>();
    for (std::uint32_t row = 0; chases != nullptr && row < hunters.size(); ++row) {
        const Timer tick = chases->struckAt[row];
        const CreatureId prey = chases->struck[row];
        if (prey == kNoCreature || world.secondsSince(tick) > 2 ||
            chases->struckSpecies[row] >= world.populations.size())
            continue;
        const bool caught = chases->lastTarget[row] == prey &&
                            chases->lastOutcome[row] == static_cast<std::uint32_t>(HuntOutcome::Caught);
        into.push_back({{hunters.index, row},
                        tick,
                        caught,
                        prey,
                        static_cast<SpeciesIndex>(chases->struckSpecies[row]),
                        chases->struckOffset[row]});
    }
}

void captureHabitat(const World& world, Snapshot& into) {
    into.seabed = world.seabed;
    into.current = currentOver(world, 0);
    into.daylight = daylightAt(*world.scenario, into.time());
    into.coral.assign(world.seabed ? world.seabed->coral.size() : 0, {});
    for (const Population& population : world.populations) {
        const auto* homes = population.find<Homes>();
        for (std::size_t row = 0; homes != nullptr && row < population.size(); ++row) {
            if (homes->head[row] == Homes::kNone) continue;
            CoralUse& use = into.coral[homes->head[row] - 1];
            ++use.residents;
            use.inside += isSheltered(population, row) ? 1 : 0;
        }
    }
}

FocusSnapshot captureFocus(const World& world, CreatureRef creature) {
    const Population& population = world.populations[creature.species];
    const std::uint32_t row = creature.row;
    FocusSnapshot focus;
    focus.id = population.id[row];
    focus.creature = creature;
    focus.age = world.scenario->seconds(world.stepsSinceBirth(population.born[row]));
    if (const auto* chases = population.find<Chases>()) {
        focus.target = chases->target[row];
        if (chases->lastTarget[row] != kNoCreature && chases->lastSpecies[row] < world.populations.size()) {
            focus.lastHunt = {chases->lastEnd[row], static_cast<HuntOutcome>(chases->lastOutcome[row]),
                              chases->lastTarget[row], static_cast<SpeciesIndex>(chases->lastSpecies[row])};
        }
    }
    population.forEachWithin(population.position[row], population.traits(row).perceptionRadius(),
                             [&](std::uint32_t other, Vec3) {
                                 if (other != row) focus.neighbors.push_back(other);
                                 return true;
                             });
    const auto* streams = population.find<Slipstreams>();
    if (streams == nullptr) return focus;
    std::vector<Vec3>& path = focus.slipstream;
    path.push_back(population.position[row]);
    for (const Vec3Column& node : streams->trail) path.push_back(node[row]);
    const auto grown = static_cast<float>(glm::length(path[0] - path[1]) / world.scenario->drafting->spacing);
    path.back() = glm::mix(path.back(), path[path.size() - 2], std::min(1.0F, grown));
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
    if (const Species& species = population.species(); active(species.rules)) {
        for (auto& [text, pull] :
             WrittenRules(species, nullptr).steeringTerms(world, population, creature.row))
            terms.push_back({std::move(text), pull, true});
    }
    return terms;
}

void capture(const World& world, CreatureId focus, Snapshot& into) {
    into.tick = world.tick;
    into.scenario = world.scenario;
    into.species.resize(world.populations.size());
    into.hunts.clear();
    into.strikes.clear();
    for (const Population& population : world.populations) {
        captureSpecies(population, into.species[population.index]);
        captureHunts(population, into.hunts);
        captureStrikes(world, population, into.strikes);
    }
    into.kelp.clear();
    for (const Plant& plant : world.get<Kelp>().plants)
        into.kelp.push_back({plant.id, plant.x, plant.z, static_cast<float>(plant.biomass)});
    const auto& plankton = world.get<Plankton>();
    into.plankton.columnsX = plankton.columnsX;
    into.plankton.columnsZ = plankton.columnsZ;
    into.plankton.amount.assign(plankton.amount.begin(), plankton.amount.end());
    captureHabitat(world, into);
    into.focus.reset();
    if (const auto creature = focus != kNoCreature ? into.find(focus) : std::nullopt)
        into.focus = captureFocus(world, *creature);
}

}  // namespace shoal
