#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

double distanceToWall(const Senses& it);

/// The walls and the floor as a policy sees them. The surface is no wall.
struct WallView {
    float depth = 0;
    float nearness = 0;
    Vec3 away{};
};
WallView viewOfWalls(const Senses& it);

// clang-format off
#define SHOAL_SWIMMING_READINGS(READING, INPUT, ACTION) \
    READING("position", Vector, "Where it is; y is 0 at the surface and negative below.", it.position()) \
    READING("velocity", Vector, "Its velocity.", it.velocity()) \
    READING("heading", Vector, "Where it faces, with length 1.", it.heading()) \
    READING("speed", Number, "Its speed.", glm::length(it.velocity())) \
    READING("depth", Number, "Meters below the surface.", it.depth()) \
    READING("wall.distance", Number, "Meters to the nearest side or the floor; 1e9 in a periodic world.", distanceToWall(it)) \
    READING("floor.depth", Number, "Meters from the surface to the floor under it.", -it.world.floorAt(it.position())) \
    INPUT(Speed, "speed", true, "its speed over twice its cruise speed, up to 1", std::min(1.0, glm::length(it.velocity()) / (2 * it.traits()(&SwimParams::speed) + 1e-9))) \
    INPUT(Climb, "climb", true, "the upward part of its heading, from -1 to 1", it.heading().y) \
    INPUT(Depth, "depth", Space(scenario.world).hasFloor(), "0 at the surface and 1 on the floor", it.once(viewOfWalls).depth) \
    INPUT(WallNear, "wall_near", Space(scenario.world).hasFloor(), "1 at a wall or the floor, falling to 0 at twice `world.wall_margin`", it.once(viewOfWalls).nearness) \
    ACTION(Up, "up", true, "straight up", math::kUp) \
    ACTION(Level, "level", true, "against the upward part of its heading", math::kUp * -it.heading().y) \
    ACTION(Wander, "wander", true, "at random, drawn at each decision", it.random().direction()) \
    ACTION(FromWall, "from_wall", Space(scenario.world).hasFloor(), "away from the walls and the floor, as strongly as they are near", it.once(viewOfWalls).away)
// clang-format on

}  // namespace shoal
