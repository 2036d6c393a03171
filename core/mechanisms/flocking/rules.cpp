#include "core/mechanisms/flocking/rules.h"

#include "core/mechanisms/fear/fear.h"
#include "core/world/step.h"

namespace shoal {

NeighborSums* startSums(Population& school) {
    if (school.species().flock->with.empty()) return nullptr;
    auto& sums = school.find<NeighborSums>() ? school.get<NeighborSums>() : school.attach<NeighborSums>();
    const auto start = [&](Column<float>& column) {
        column.reserve(school.capacity());
        column.zero(0, school.size());
    };
    std::ranges::for_each(sums.counts, start);
    for (Vec3Column& vector : sums.vectors) {
        for (Column<float>* axis : {&vector.x, &vector.y, &vector.z}) start(*axis);
    }
    return &sums;
}

BoidRule::BoidRule(const World& world, Population& school)
    : radius(school.perceptionRadius()), dt(static_cast<float>(world.dt())) {
    const auto fast = [&](const Traits& own) {
        const double rate = own(&FlockParams::alignment);
        return school.species().swim.gait == Gait::Continuous && rate * dt > kMostExplicitPull ? rate : 0;
    };
    const auto slow = [&](const Traits& own) { return own(&FlockParams::alignment) - fast(own); };
    alignment = school.coefficient(slow);
    fastAlignment = school.coefficient(fast);
    const auto spiral = [](const Traits& own) {
        return math::sinCos(math::radians(own(&FlockParams::spiral_degrees)));
    };
    softening = school.coefficient(
        [](const Traits& own) { return own(&FlockParams::spacing) * own(&FlockParams::spacing) / 100; });
    spiralCos = school.coefficient([&](const Traits& own) { return spiral(own).cos; });
    spiralSin = school.coefficient([&](const Traits& own) { return spiral(own).sin; });
    pull = school.coefficient(
        [](const Traits& own) { return own(&FlockParams::cohesion) * own(&SwimParams::speed); });
    push = school.coefficient([](const Traits& own) {
        const double spacing = own(&FlockParams::spacing);
        return -own(&FlockParams::separation) * own(&SwimParams::speed) * spacing * spacing * spacing;
    });
    packWhenAfraid(school, push);
    weight = school.coefficient([&](const Traits& own) { return slow(own) + own(&FlockParams::cohesion); });
}

ZoneRule::ZoneRule(const World&, Population& school)
    : repulsion(school.coefficient(&FlockParams::repulsion_radius)), radius(school.perceptionRadius()) {
    orientation = school.coefficient([](const Traits& own) {
        return own(&FlockParams::repulsion_radius) + own(&FlockParams::orientation_width);
    });
    edgeOfSight = school.coefficient([](const Traits& own) {
        const double field = own(&FlockParams::perception_degrees);
        return field < 360 ? math::sinCos(math::radians(field / 2)).cos : -2.0;
    });
}

}  // namespace shoal
