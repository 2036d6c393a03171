#include "core/mechanisms/rules/written_rules.h"
#include "core/sim/snapshot.h"

namespace shoal {

void captureRules(const World& world, Snapshot& into) {
    if (!into.focus) return;
    const Population& population = world.populations[into.focus->creature.species];
    if (!active(population.species().rules)) return;
    const WrittenRules rules(*world.scenario, population.species(), nullptr);
    for (auto& [text, pull] : rules.steeringTerms(world, population, into.focus->creature.row))
        into.focus->steering.push_back({std::move(text), pull, true});
}

}  // namespace shoal
