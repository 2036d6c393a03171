#pragma once

#include "ui/scene/import/creature_model.h"

namespace shoal::ui {

/// The triangles that each skinned level aims at.
inline constexpr std::array<std::size_t, kSkinnedLevels> kLevelTriangles{30'000, 1'400, 320};

/// Derives every level of detail from skinned[0] of a fitted model.
void makeLevels(CreatureModel& model);

}  // namespace shoal::ui
