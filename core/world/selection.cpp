#include "core/world/selection.h"

namespace shoal {

std::optional<Ball> ballOf(const Command& command) {
    if (!command.position) return std::nullopt;
    return Ball{toVec3(*command.position), static_cast<float>(command.radius)};
}

bool coversFloorAt(const Space& space, const std::optional<Ball>& ball, float x, float z) {
    return !ball || glm::length(space.offset(ball->center, Vec3(x, ball->center.y, z))) <= ball->radius;
}

std::vector<std::pair<Population*, std::size_t>> creaturesNamedBy(World& world, const Command& command) {
    const std::optional<Ball> ball = ballOf(command);
    std::vector<std::pair<Population*, std::size_t>> named;
    for (Population& population : world.populations) {
        if (!command.species.empty() && command.species != population.species().name) continue;
        for (std::size_t row = 0; row < population.size(); ++row) {
            if (command.id != kNoCreature && command.id != population.id[row]) continue;
            if (ball &&
                glm::length(world.space.offset(ball->center, population.position[row])) > ball->radius)
                continue;
            named.emplace_back(&population, row);
        }
    }
    return named;
}

}  // namespace shoal
