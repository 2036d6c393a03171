#include "core/mechanisms/fleeing/fleeing.h"

namespace shoal {
namespace {

void bindFear(World& world, Population& population) {
    if (!active(population.species().flee)) return;
    if (!population.find<Fear>()) {
        auto& fear = population.attach<Fear>();
        population.add("escape", fear.escape, ColumnRole::Scratch);
        population.add("threats", fear.threats, ColumnRole::Scratch);
    }
    population.get<Fear>().predators = world.speciesNamed(population.species().flee->from);
}

void senseThreats(const Step& step, Population& population) {
    auto* fear = population.find<Fear>();
    if (fear == nullptr) return;
    fear->threats.zero(0, population.size());
    fear->escape.zero(population.size());
    const Coefficient radius = population.coefficient(&FleeParams::radius);
    for (const SpeciesIndex predator : fear->predators)
        addThreats(step, population, step.world.populations[predator], radius);
}

PullNames flightPulls(const World&, const Population& population) {
    return population.find<Fear>() && !population.species().followsPolicy() ? PullNames{"flight"}
                                                                            : PullNames{};
}

}  // namespace

Mechanism fleeingMechanism() {
    return {.bind = bindFear, .stages = {{Phase::Sense, "flee", senseThreats}}, .pulls = flightPulls};
}

}  // namespace shoal
