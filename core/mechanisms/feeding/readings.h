#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

std::optional<Sighting> foodOf(const Senses& it);
bool eatsPlankton(const Senses& it);

// clang-format off
#define SHOAL_FEEDING_READINGS(READING, INPUT, ACTION) \
    READING("foraging", Number, "Whether it is after plankton or kelp.", it.state() == State::Forage) \
    READING("food.seen", Number, "Whether it eats kelp, and a plant worth grazing is within life.graze_radius.", it.once(foodOf).has_value()) \
    READING("food.distance", Number, "Level meters to that plant; 1e9 when it sees none.", distanceOf(it.once(foodOf))) \
    READING("food.offset", Vector, "From it to that plant, level.", offsetOf(it.once(foodOf))) \
    READING("food.plankton", Number, "The plankton in its column of water.", it.world.get<Plankton>().amountAt(it.position())) \
    READING("food.gradient", Vector, "Toward richer plankton, as the gain for each meter.", it.world.get<Plankton>().gradient(it.position())) \
    ACTION(ToFood, "to_food", active(species.life), "toward richer plankton", eatsPlankton(it) ? unitOrZero(it.world.get<Plankton>().gradient(it.position())) : Vec3(0)) \
    ACTION(Graze, "graze", active(species.life) && std::ranges::count(species.life->diet, "kelp") > 0, "above 0, goes to the nearest kelp worth the trip and eats", Vec3(0))
// clang-format on

}  // namespace shoal
