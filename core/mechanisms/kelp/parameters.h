#pragma once

#include "core/scenario/schema/parameter_table.h"

namespace shoal {

enum class PlantForm : std::uint8_t { Kelp, Seagrass };
template <>
inline constexpr std::array<std::string_view, 2> kChoiceWords<PlantForm>{"kelp", "seagrass"};

// clang-format off
#define SHOAL_KELP_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Kelp grows on the floor.") \
    P(int, count, 80, 0, 200000, "", Restart, "Plants at the start.") \
    P(double, growth, 0.015, 0, 4, "1/s", Live, "Logistic growth rate of a plant's biomass, which runs from 0 to 1.") \
    P(double, height, 10, 0, 1000, "m", Live, "Height of a plant at full biomass.") \
    P(double, lifespan, 900, 1, kLongestLife, "s", Live, "Mean life of a plant.") \
    P(double, lifespan_spread, 0.2, 0, 0.9, "", Live, "Share by which a new plant's lifespan may differ from the mean.") \
    P(double, seed_rate, 0.006, 0, 4, "1/s", Live, "Seeds a second from a plant at full biomass.") \
    P(Pair, seed_distance, (Pair{3, 12}), 0, 1000, "m", Live, "Nearest and farthest that a seed lands.") \
    P(double, spacing, 3, 0.1, 1000, "m", Live, "A seed fails when another plant is this near.") \
    P(double, seedling, 0.05, 0.001, 1, "", Live, "Biomass of a new plant.") \
    P(double, cover_radius, 0.8, 0, 100, "m", Live, "Prey this near a stalk is in cover.") \
    P(double, cover_biomass, 0.5, 0, 1, "", Live, "A plant gives cover above this biomass.") \
    P(PlantForm, form, PlantForm::Kelp, 0, 0, "", Live, "How a plant is drawn; no run depends on it.")
// clang-format on

SHOAL_PARAMETER_STRUCT(KelpParams, SHOAL_KELP_PARAMETERS);

#define SHOAL_KELP_TABLES(WORLD, SPECIES) WORLD(kelp, KelpParams, SHOAL_KELP_PARAMETERS)

}  // namespace shoal
