#include "core/experiments/training/training_world.h"

#include <algorithm>

#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

Scenario shrunk(Scenario scenario, double share) {
    // In less room the walls would be all that there is to learn.
    constexpr double kNarrowest = 30;
    Triple& size = scenario.world.size;
    const double scale = std::min(1.0, std::max(std::sqrt(share), kNarrowest / std::min(size[0], size[2])));
    const auto narrow = [&](Triple& point) { point = {point[0] * scale, point[1], point[2] * scale}; };
    const auto thin = [](auto& count, double by) {
        count =
            static_cast<std::remove_reference_t<decltype(count)>>(std::ceil(static_cast<double>(count) * by));
    };
    narrow(size);
    if (scenario.kelp) thin(scenario.kelp->count, scale * scale);
    if (scenario.terrain) thin(scenario.terrain->knolls, scale * scale);
    if (scenario.coral) thin(scenario.coral->count, scale * scale);
    for (Species& species : scenario.species) {
        thin(species.count, share);
        if (species.spawn) narrow(species.spawn->center);
    }
    for (Zone& zone : scenario.zones) {
        narrow(zone.center);
        narrow(zone.size);
        zone.radius *= scale;
        zone.quota *= share;
    }
    for (Placement& placement : scenario.place) narrow(placement.position);
    for (ScheduledCommand& entry : scenario.schedule) {
        if (entry.command.position) narrow(*entry.command.position);
        if (entry.command.count) thin(*entry.command.count, share);
    }
    return scenario;
}

}  // namespace

Scenario trainingWorld(const Scenario& scenario, int creatures) {
    Scenario whole = scenario;
    whole.front = {};
    if (creatures == 0) return whole;
    Scenario coarse = whole;
    coarse.world.steps_per_second = std::min(20, whole.world.steps_per_second);
    if (!findObstacles(coarse).empty()) coarse = whole;
    double total = 1e-9;
    for (const Species& species : whole.species) total += species.count;
    // A periodic world may be too small for its searches.
    for (double room = creatures; room < total; room *= 2) {
        if (Scenario small = shrunk(coarse, room / total); findObstacles(small).empty()) return small;
    }
    return coarse;
}

}  // namespace shoal
