#include "core/world/senses.h"

namespace shoal {

Neighborhood Senses::neighbors(float radius, std::span<const SpeciesIndex> others) const {
    Neighborhood found;
    const auto search = [&](const Population& mates, std::size_t skipped) {
        mates.forEachWithin(position(), radius, [&](std::uint32_t mate, Vec3 offset) {
            if (mate == skipped) return true;
            if (found.count++ == 0 || glm::dot(offset, offset) < glm::dot(found.nearest, found.nearest))
                found.nearest = offset;
            found.center += offset;
            found.heading += mates.heading[mate];
            return true;
        });
    };
    search(population, row);
    for (const SpeciesIndex other : others) {
        if (other != population.index) search(world.populations[other], world.populations[other].size());
    }
    found.center /= static_cast<float>(std::max(found.count, 1U));
    found.heading /= static_cast<float>(std::max(found.count, 1U));
    return found;
}

}  // namespace shoal
