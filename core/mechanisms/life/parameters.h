#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

// clang-format off
#define SHOAL_LIFE_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Spends energy, feeds, breeds and ages.") \
    P(double, lifespan, 900, 0.1, kLongestLife, "s", Live, "Mean life.") \
    P(double, lifespan_spread, 0.2, 0, 0.9, "", Live, "Share by which a newborn's lifespan may differ from the mean.") \
    P(double, maturity, 60, 0, kLongestLife, "s", Live, "Age at which it may breed.") \
    P(double, starve_time, 90, 0.1, 1e9, "s", Live, "Time from full to starved at rest.") \
    P(double, swim_cost, 0, 0, 10, "kg/J", Live, "Energy spent for each joule per kilogram of work against drag.") \
    P(Names, diet, Names{}, 0, 0, "", Live, "Any of plankton and kelp. Prey is listed under hunt.") \
    P(double, hunger, 0.8, 0, 1, "", Live, "Forages below this energy.") \
    P(double, forage_weight, 1, 0, 1000, "1/s", Live, "Weight of steering toward food.") \
    P(double, plankton_gain, 0.03, 0, 10, "1/s", Live, "Energy gained in plentiful plankton.") \
    P(double, plankton_half, 0.5, 0.001, 1e6, "", Live, "Plankton in a column at which the gain is half that.") \
    P(double, plankton_use, 1, 0, 1e6, "", Live, "Plankton eaten for each unit of energy gained.") \
    P(double, graze_radius, 40, 0.1, 1000, "m", Live, "How far it looks for kelp.") \
    P(double, graze_reach, 1.5, 0.01, 100, "m", Live, "How near a stalk it must be to eat.") \
    P(double, graze_biomass, 0.3, 0, 1, "", Live, "Seeks plants above this biomass.") \
    P(double, graze_stubble, 0.15, 0, 1, "", Live, "Biomass that it leaves standing.") \
    P(double, graze_rate, 0.05, 0, 10, "1/s", Live, "Biomass eaten a second.") \
    P(double, graze_gain, 0.4, 0, 100, "", Live, "Energy gained for each unit of biomass.") \
    P(double, birth_rate, 0.04, 0, 10, "1/s", Live, "Births a second by a mature, well-fed animal with no others near.") \
    P(double, breed_energy, 0.7, 0, 1, "", Live, "May breed above this energy.") \
    P(double, birth_energy, 0.3, 0.001, 1, "", Live, "Energy that a parent gives to its young.") \
    P(double, crowding, 7.5, 0.01, 1e9, "", Live, "Number of its own species nearby that halves the birth rate.") \
    P(int, crowding_exponent, 1, 1, 2, "", Live, "Power of that ratio: 2 makes crowding bite more sharply.") \
    P(double, crowding_radius, 25, 0.01, kWidestWorld, "m", Live, "Range within which crowding is counted.")
// clang-format on

SHOAL_PARAMETER_STRUCT(LifeParams, SHOAL_LIFE_PARAMETERS);

#define SHOAL_LIFE_TABLES(WORLD, SPECIES) SPECIES(life, LifeParams, SHOAL_LIFE_PARAMETERS)

}  // namespace shoal
