#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace shoal {

/// Ids rise from 1 and are never reused.
using CreatureId = std::uint64_t;
inline constexpr CreatureId kNoCreature = 0;

/// A species' place in its scenario's list.
using SpeciesIndex = std::uint16_t;

/// Where a creature is in a world or a snapshot, until its rows are sorted again.
struct CreatureRef {
    SpeciesIndex species = 0;
    std::uint32_t row = 0;
};

/// The number of steps taken since the start of the run.
using Tick = std::int64_t;

/// Meters. y points up, the surface is y = 0, and x and z are centered on 0.
using Vec3 = glm::vec3;

}  // namespace shoal
