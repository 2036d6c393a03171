#pragma once

#include "core/world/step.h"

// The schooling rules' constants, in the form that the kernels use.

namespace shoal {

/// A rule's running sums over the neighbors of other species, which the search of its own then finishes.
struct NeighborSums : Component {
    std::array<Column<float>, 2> counts;
    std::array<Vec3Column, 3> vectors;
    /// For boids that heed their k nearest: the least k + 2 squared distances so far, from 0 to itself on.
    std::array<Column<float>, kMostHeededNeighbors + 2> least;
    /// The square of the distance within which there are just k. It is 0 where a tie leaves no such distance.
    Column<float> horizon;
};

/// Zeroed; null for a species that schools with no other, unless it heeds only its `nearest`.
NeighborSums* startSums(Population& school, std::size_t nearest);

/// The populations of `flock.with`, less the school's own.
template <class Visit>
void forEachOtherKind(const World& world, const Population& school, const Visit& visit) {
    for (const Population& others : world.populations) {
        if (&others != &school && std::ranges::count(school.species().flock->with, others.species().name) > 0)
            visit(others);
    }
}

struct BoidRule {
    BoidRule(const World& world, Population& school);

    Coefficient radius;
    Coefficient softening;  ///< keeps the push finite for two creatures on one point
    Coefficient spiralCos, spiralSin;
    Coefficient alignment, pull, push;
    Coefficient weight;
    /// The alignment of a continuous swimmer, in place of the above where it is large for the step. Its goal
    /// moves too, so the rule integrates it: a group of n + 1 closes on its mean at (n + 1) / n times this
    /// rate.
    Coefficient fastAlignment;
    float dt;
    /// The cosine times its own magnitude, which spares the test a square root.
    Coefficient edgeOfSight;
    bool hasBlindAngle;
    std::size_t nearest;  ///< how many it heeds; 0 for all
};

/// Makes the whole sums of the few boids that have no horizon, since there the older of two is heeded.
void settleTies(const Step& step, const Population& school, const BoidRule& rule, NeighborSums& sums);

struct ZoneRule {
    ZoneRule(const World& world, Population& school);

    Coefficient repulsion, orientation, radius;  ///< the zones' outer edges
    Coefficient edgeOfSight;                     ///< a cosine
};

}  // namespace shoal
