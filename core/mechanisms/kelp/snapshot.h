#pragma once

#include <cstdint>

namespace shoal {

struct KelpPlant {
    std::uint64_t id = 0;
    float x = 0;
    float z = 0;
    float biomass = 0;  ///< 0 to 1; the plant stands kelp.height times this tall
};

#define SHOAL_KELP_SNAPSHOT(WORLD, FOCUS) WORLD(std::vector<KelpPlant>, kelp)

}  // namespace shoal
