#pragma once

#include <optional>
#include <vector>

#include "core/world/world.h"

// What a command applies to.

namespace shoal {

std::optional<Ball> ballOf(const Command& command);

/// Without a ball, all of the floor is covered.
bool coversFloorAt(const Space& space, const std::optional<Ball>& ball, float x, float z);

/// The creatures that match all of the command's id, species and ball.
std::vector<std::pair<Population*, std::size_t>> creaturesNamedBy(World& world, const Command& command);

/// Keeps a random `count` or `fraction` of the items, or all. A fraction is met on average, however few they
/// are.
template <class Item>
void keepChosen(const World& world, const Command& command, std::vector<Item>& items) {
    Random random = world.random(world.commandsApplied, Purpose::Command);
    std::size_t wanted = items.size();
    if (command.fraction) wanted = random.wholeNumber(*command.fraction * items.size());
    if (command.count) wanted = *command.count;
    if (wanted >= items.size()) return;
    for (std::size_t index = 0; index < wanted; ++index) {
        std::swap(items[index],
                  items[index + static_cast<std::size_t>(random.uniform() * (items.size() - index))]);
    }
    items.resize(wanted);
}

}  // namespace shoal
