#include "core/world/world.h"

#include "core/scenario/edit.h"

namespace shoal {

World::World(const Scenario& start) : scenario(std::make_shared<Scenario>(start)), space(start.world) {
    for (std::size_t index = 0; index < start.species.size(); ++index) {
        populations.emplace_back(*scenario, static_cast<SpeciesIndex>(index));
    }
    if (active(start.plankton)) plankton = Plankton(space, *start.plankton);
}

void World::edit(const std::string& key, const std::string& value) {
    auto edited = std::make_shared<Scenario>(*scenario);
    setParameter(*edited, key, value);
    for (Population& population : populations) population.bind(*edited);
    scenario = std::move(edited);
    edits.emplace_back(key, value);
}

std::size_t World::headCount() const {
    std::size_t count = 0;
    for (const Population& population : populations) count += population.size();
    return count;
}

}  // namespace shoal
