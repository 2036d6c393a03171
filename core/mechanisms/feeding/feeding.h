#pragma once

#include "core/mechanisms/kelp/kelp.h"
#include "core/mechanisms/plankton/plankton.h"
#include "core/world/intent.h"

namespace shoal {

/// Of a species with a life table. The columns are present in a world with kelp.
struct Feeding : Component {
    bool eatsPlankton = false;
    bool eatsKelp = false;
    Column<float> plantX, plantZ;  ///< the kelp that a forager is after
    Column<std::uint8_t> grazing;

    bool isGrazing(std::size_t row) const { return grazing.present() && grazing[row] != 0; }
};

/// Where the plant is that it is eating, down to the stubble; else the nearest that is worth the trip.
std::optional<glm::vec2> placeToGraze(const Senses& it);

}  // namespace shoal
