#include "core/mechanisms/drafting/drafting.h"

namespace shoal {
namespace {

void bindSlipstreams(World& world, Population& population) {
    if (!active(world.scenario->drafting) || population.find<Slipstreams>()) return;
    auto& streams = population.attach<Slipstreams>();
    population.add("draft", streams.draft);
    population.add("per_chord_squared", streams.perChordSquared, ColumnRole::Scratch);
    population.add("trail_width_squared", streams.widthSquared, ColumnRole::Scratch);
    streams.trail.resize(world.scenario->drafting->segments + 1);
    assert(streams.trail.size() <= Slipstreams::kMostNodes);
    for (std::size_t node = 0; node < streams.trail.size(); ++node)
        population.add("trail" + std::to_string(node), streams.trail[node]);
}

void startTrail(const World& world, Population& population, std::size_t row, const Newcomer&, Random&) {
    auto* streams = population.find<Slipstreams>();
    for (std::size_t node = 0; streams != nullptr && node < streams->trail.size(); ++node) {
        const auto behind = static_cast<float>(node * world.scenario->drafting->spacing);
        streams->trail[node].set(row, population.position[row] - population.heading[row] * behind);
    }
}

/// Adds the path of this step to each slipstream. It runs after all that moves a creature, since the search
/// counts on a trail that starts within one spacing of its maker.
void layTrails(const Step& step, Population& population) {
    if (!population.find<Slipstreams>()) return;
    const Space& space = step.world.space;
    const auto spacing = static_cast<float>(step.world.scenario->drafting->spacing);
    std::vector<Vec3Column>& trail = population.get<Slipstreams>().trail;
    const auto isDue = [&](std::size_t row) {
        const Vec3 swum = population.position[row] - trail[0][row];
        return glm::dot(swum, swum) >= spacing * spacing;
    };
    step.forRowsWhere(population, isDue, [&](std::size_t row) {
        const Vec3 head = population.position[row];
        if (space.periodic) {
            const Vec3 wrapped = space.laps(head - trail[0][row]);
            for (Vec3Column& node : trail) node.set(row, node[row] + wrapped);
        }
        const Vec3 swum = head - trail[0][row];
        const float distance = glm::length(swum);
        const float passed = std::floor(distance / spacing);
        if (passed < 1) return;
        const Vec3 start = trail[0][row];
        for (std::size_t node = trail.size(); node-- > 0;) {
            const float ahead = passed - static_cast<float>(node);
            trail[node].set(row, ahead > 0 ? start + swum * (ahead * spacing / distance)
                                           : trail[node - static_cast<std::size_t>(passed)][row]);
        }
    });
}

}  // namespace

Mechanism draftingMechanism() {
    return {
        .bind = bindSlipstreams,
        .start = startTrail,
        .stages = {{Phase::Sense, "draft", nullptr, senseSlipstreams}, {Phase::Breathe, "draft", layTrails}}};
}

}  // namespace shoal
