#include "core/world/senses.h"

#include "core/mechanisms/flocking/flocking.h"
#include "core/mechanisms/flocking/readings.h"

namespace shoal {
namespace {

struct Gathering : Component {
    std::optional<Vec3> point;
};

}  // namespace

void findGatheringPoint(const World& world, Population& population) {
    if (!population.find<Gathering>()) population.attach<Gathering>();
    population.get<Gathering>().point = gatheringPointOf(world, population);
}

Vec3 towardOwnKind(const Senses& it) {
    const auto* gathering = it.find<Gathering>();
    if (gathering == nullptr || !gathering->point) return Vec3(0);
    return unitOrZero(it.world.space.offset(it.position(), *gathering->point));
}

Neighborhood schoolmatesOf(const Senses& it) {
    if (!active(it.species().flock)) return {};
    const auto radius = static_cast<float>(it.traits().perceptionRadius());
    const Names& with = it.species().flock->with;
    return with.empty() ? it.neighbors(radius) : it.neighbors(radius, it.world.speciesNamed(with));
}

double nearnessOfMate(const Senses& it) {
    const Neighborhood school = it.once(schoolmatesOf);
    return school.count > 0 ? nearness(school.nearest, static_cast<float>(it.traits().perceptionRadius()))
                            : 0;
}

}  // namespace shoal
