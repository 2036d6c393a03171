#include "core/mechanisms/patterns/watch.h"
#include "core/world/step.h"

namespace shoal {
namespace {

void bindPatternWatch(World& world, Population& population) {
    const Species& species = population.species();
    if (!hasPatterns({*world.scenario, species, species})) return;
    if (!population.find<PatternWatch>()) {
        world.keep(std::to_string(population.index) + "/patterns", population.attach<PatternWatch>().memory,
                   ColumnRole::Observer);
    }
    std::vector<SpeciesIndex>& hunters = population.get<PatternWatch>().hunters;
    hunters.clear();
    for (const Population& other : world.populations) {
        const Species& hunter = world.scenario->species[other.index];
        const bool hunts = active(hunter.hunt) && std::ranges::count(hunter.hunt->prey, species.name) > 0;
        const bool feared = active(species.flee) && std::ranges::count(species.flee->from, hunter.name) > 0;
        if (other.index != population.index && (hunts || feared)) hunters.push_back(other.index);
    }
}

void findPatterns(const Step& step, Population& population) {
    auto* watch = population.find<PatternWatch>();
    if (watch == nullptr || watch->hunters.empty() || !step.sampling.enabled) return;
    watchSchool({step.world, population, watch->hunters, watch->memory, step.world.records.patterns});
}

}  // namespace

Mechanism patternsMechanism() {
    return {.bind = bindPatternWatch, .stages = {{Phase::Sense, "patterns", findPatterns}}};
}

}  // namespace shoal
