#pragma once

#include "core/world/step.h"

namespace shoal {

struct Danger : Component {
    std::vector<SpeciesIndex> predators;
    Column<float> threats;  ///< predators within the flee radius
    Vec3Column escape;      ///< the sum of the ways out, the nearest counting most
    Column<float> panic;    ///< from 0 to 1
    Column<float> looming;  ///< one over the shortest time to contact; only for a species that startles
    Column<float> vigor;    ///< the panic times the stamina; absent in a species that never tires

    /// The share of its speed boost that each uses.
    const Column<float>& effort() const { return vigor.present() ? vigor : panic; }
};

/// What multiplies a creature's speed now; 1 for one that is calm or does not flee.
double speedBoostOf(const Population& population, std::size_t row);

/// A species' flight, in the form that the kernel uses.
struct FlightRule {
    explicit FlightRule(Population& prey);

    Coefficient radius, ramp;  ///< in meters
    Coefficient cos, sin;
    bool plain;  ///< full panic at once, straight away, and no startle
};

/// Adds one species of predator to each creature's Danger.
void addThreats(const Step& step, Population& prey, const Population& predators, const FlightRule& rule);

}  // namespace shoal
