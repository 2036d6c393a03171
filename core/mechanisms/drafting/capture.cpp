#include "core/mechanisms/drafting/drafting.h"
#include "core/sim/snapshot.h"

namespace shoal {

void captureDrafting(const World& world, Snapshot& into) {
    if (!into.focus) return;
    const Population& population = world.populations[into.focus->creature.species];
    const std::uint32_t row = into.focus->creature.row;
    const auto* streams = population.find<Slipstreams>();
    if (streams == nullptr) return;
    std::vector<Vec3>& path = into.focus->slipstream;
    path.push_back(population.position[row]);
    for (const Vec3Column& node : streams->trail) path.push_back(node[row]);
    const auto grown = static_cast<float>(glm::length(path[0] - path[1]) / world.scenario->drafting->spacing);
    path.back() = glm::mix(path.back(), path[path.size() - 2], std::min(1.0F, grown));
}

}  // namespace shoal
