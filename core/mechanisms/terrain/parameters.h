#pragma once

#include "core/scenario/terrain/height_grid.h"

namespace shoal {

// clang-format off
#define SHOAL_TERRAIN_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "The floor has a shape, which nothing can enter.") \
    P(std::string, file, "", 0, 0, "", Restart, "An ESRI ASCII grid of heights in meters, negative under water, relative to the scenario. It is stretched over the world, first row at -z. Without it the floor is generated.") \
    P(GridValues, values, GridValues::Auto, 0, 0, "", Restart, "What the file's numbers are. With auto they are heights, but a grid that is over two thirds positive must say.") \
    P(int, seed, 1, 0, 1000000000, "", Restart, "Picks the generated floor and the coral's places, which the run's own seed leaves alone.") \
    P(double, slope, 0.3, 0, 0.9, "", Restart, "generated: share of the depth by which the sand rises toward +z.") \
    P(double, crest, 0.75, 0, 0.95, "", Restart, "generated: share of the depth to which the reef crest rises; 0 leaves it out.") \
    P(double, roughness, 1, 0, 3, "", Restart, "generated: scales the dunes, spurs and boulders.") \
    P(int, knolls, 10, 0, 1000, "", Restart, "generated: heads of coral rock that stand on the sand.") \
    P(Pair, knoll_radius, (Pair{3, 4.5}), 0.1, 1000, "m", Restart, "generated: least and greatest radius of a knoll.") \
    P(double, margin, 1, 0.001, 1000, "m", Live, "Distance from the ground at which it starts to repel.")
// clang-format on

SHOAL_PARAMETER_STRUCT(TerrainParams, SHOAL_TERRAIN_PARAMETERS);

#define SHOAL_TERRAIN_TABLES(WORLD, SPECIES) WORLD(terrain, TerrainParams, SHOAL_TERRAIN_PARAMETERS)

}  // namespace shoal
