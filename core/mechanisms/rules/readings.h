#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

/// The others of its species within rules.radius.
Neighborhood neighborsOf(const Senses& it);

// clang-format off
#define SHOAL_RULES_READINGS(READING, INPUT, ACTION) \
    READING("time", Number, "Seconds since the start of the run.", it.time()) \
    READING("dt", Number, "Seconds between two of its decisions.", it.world.secondsPerDecision(it.traits())) \
    READING("id", Number, "Its id: 1, 2, ... in order of birth.", it.id()) \
    READING("age", Number, "Its age in seconds.", it.age()) \
    READING("population", Number, "How many of its species are alive.", it.population.size()) \
    READING("world.size", Vector, "The width, depth and length of the water.", it.world.space.size) \
    READING("neighbors.count", Number, "How many others of its species are within rules.radius.", it.once(neighborsOf).count) \
    READING("neighbors.center", Vector, "Their mean position; its own when it is alone.", it.position() + it.once(neighborsOf).center) \
    READING("neighbors.offset", Vector, "From it to that center.", it.once(neighborsOf).center) \
    READING("neighbors.heading", Vector, "The mean of their headings, which is short when they disagree.", it.once(neighborsOf).heading) \
    READING("neighbors.nearest", Vector, "From it to the nearest of them.", it.once(neighborsOf).nearest) \
    READING("lot", Number, "A random number from 0 to 1 that it keeps for life.", Random(it.world.scenario->seed, it.id(), -1, Purpose::Rule).uniform())
// clang-format on

}  // namespace shoal
