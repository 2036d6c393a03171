#pragma once

/// In m/s. Velocities are through the water, and leave it out.
#define SHOAL_CURRENT_SNAPSHOT(WORLD, FOCUS) WORLD(Vec3, current)
