#include "core/mechanisms/flocking/rules.h"

#include "core/mechanisms/fear/fear.h"

namespace shoal {

NeighborSums* startSums(Population& school, std::size_t nearest) {
    const bool mixed = !school.species().flock->with.empty();
    if (!mixed && nearest == 0) return nullptr;
    auto& sums = school.find<NeighborSums>() ? school.get<NeighborSums>() : school.attach<NeighborSums>();
    const auto start = [&](Column<float>& column) {
        column.reserve(school.capacity());
        column.zero(0, school.size());
    };
    std::ranges::for_each(sums.counts, start);
    for (Vec3Column& vector : sums.vectors) {
        for (Column<float>* axis : {&vector.x, &vector.y, &vector.z}) start(*axis);
    }
    if (nearest == 0) return &sums;
    start(sums.horizon);
    for (Column<float>& column : std::span(sums.least).first(mixed ? nearest + 2 : 0)) {
        column.reserve(school.capacity());
        std::fill_n(column.data(), school.size(), std::numeric_limits<float>::max());
    }
    return &sums;
}

BoidRule::BoidRule(const World& world, Population& school)
    : radius(school.perceptionRadius()),
      dt(static_cast<float>(world.dt())),
      hasBlindAngle(school.coefficient(&FlockParams::blind_degrees).most > 0),
      nearest(static_cast<std::size_t>(tableOf<FlockParams>(school.species()).neighbors)) {
    edgeOfSight = school.coefficient([](const Traits& own) {
        const double blind = own(&FlockParams::blind_degrees);
        const double cos = blind > 0 ? -math::sinCos(math::radians(blind / 2)).cos : -2.0;
        return cos * std::abs(cos);
    });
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

void settleTies(const Step& step, const Population& school, const BoidRule& rule, NeighborSums& sums) {
    struct Seen {
        std::pair<float, CreatureId> rank;
        Vec3 offset, velocity;
    };
    const auto isTied = [&](std::size_t row) { return sums.horizon[row] == 0; };
    step.forRowsWhere(school, isTied, [&](std::size_t row) {
        std::array<Seen, kMostHeededNeighbors + 1> nearest;
        std::size_t count = 0;
        const auto meet = [&](const Population& others) {
            others.forEachWithin(
                school.position[row], rule.radius[row], [&](std::uint32_t other, Vec3 offset) {
                    const Seen seen{
                        {glm::dot(offset, offset), others.id[other]}, offset, others.velocity[other]};
                    const float ahead = glm::dot(offset, school.heading[row]);
                    if (others.id[other] == school.id[row] ||
                        ahead * std::abs(ahead) < rule.edgeOfSight[row] * seen.rank.first)
                        return true;
                    std::size_t place = count;
                    for (; place > 0 && seen.rank < nearest[place - 1].rank; --place)
                        nearest[place] = nearest[place - 1];
                    nearest[place] = seen;
                    count = std::min(count + 1, rule.nearest);
                    return true;
                });
        };
        forEachOtherKind(step.world, school, meet);
        meet(school);
        // As in the kernel, each meets itself.
        nearest[count++] = {{}, Vec3(0), school.velocity[row]};
        sums.counts[0][row] = static_cast<float>(count);
        auto& [offsets, velocities, crowd] = sums.vectors;
        for (const Seen& seen : std::span(nearest).first(count)) {
            const float soft = seen.rank.first + rule.softening[row];
            offsets.set(row, offsets[row] + seen.offset);
            velocities.set(row, velocities[row] + seen.velocity);
            crowd.set(row, crowd[row] + seen.offset / (soft * soft));
        }
    });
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
