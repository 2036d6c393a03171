#pragma once

#include <optional>

#include "core/world/step.h"

namespace shoal {

/// Start the steering of this step. The zonal rule leaves a unit direction, still without its noise.
void steerAsBoids(const Step& step, Population& population);
void steerByZones(const Step& step, Population& population);

/// The size of the group that a creature is in; 1 for a species that does not school.
std::uint32_t schoolSizeOf(const Step& step, Population& population, std::size_t row);

/// The size and center of that group as of now, before the move. It is safe on any thread, and the first call
/// in a step visits every creature.
std::pair<std::uint32_t, Vec3> schoolAround(const Population& population, std::size_t row);

/// The center of a species that gathers. It visits every member, so find it once a step.
std::optional<Vec3> gatheringPointOf(const World& world, Population& population);
void findGatheringPoint(const World& world, Population& population);

}  // namespace shoal
