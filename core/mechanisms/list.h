#pragma once

#include "core/scenario/formula/formula.h"
#include "core/world/senses.h"

namespace shoal {

/// In the order of list.cmake.
std::span<const Mechanism> allMechanisms();

/// Fills a request with one of the mechanisms' readings, for the creatures of a batch.
void gatherReading(std::size_t reading, std::span<const Senses> batch, const formula::Request& request);

/// What a policy observes, by Observed, and the directions that it may choose, by Chosen.
void perceive(const Senses& it, std::span<float> observed, std::span<Vec3> directions);

}  // namespace shoal
