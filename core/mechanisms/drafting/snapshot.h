#pragma once

/// From the creature backward; empty without drafting.
#define SHOAL_DRAFTING_SNAPSHOT(WORLD, FOCUS) FOCUS(std::vector<Vec3>, slipstream)
