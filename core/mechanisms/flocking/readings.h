#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

/// Those in its sight, with the species of its flock.with; none for a species that does not school.
Neighborhood schoolmatesOf(const Senses& it);
double nearnessOfMate(const Senses& it);
/// Toward the center of its species; zero unless the species gathers.
Vec3 towardOwnKind(const Senses& it);

// clang-format off
#define SHOAL_FLOCKING_READINGS(READING, INPUT, ACTION) \
    INPUT(Crowd, "crowd", active(species.flock), "n / (n + 5), for n schoolmates in sight", it.once(schoolmatesOf).count / (it.once(schoolmatesOf).count + 5.0)) \
    INPUT(MateNear, "mate_near", active(species.flock), "1 at the nearest schoolmate, falling to 0 at the edge of its sight", nearnessOfMate(it)) \
    ACTION(ToSchool, "to_school", active(species.flock), "toward the center of the schoolmates in sight", unitOrZero(it.once(schoolmatesOf).center)) \
    ACTION(WithSchool, "with_school", active(species.flock), "their mean heading", it.once(schoolmatesOf).heading) \
    ACTION(FromMate, "from_mate", active(species.flock), "away from the nearest of them", -unitOrZero(it.once(schoolmatesOf).nearest))
// clang-format on

}  // namespace shoal
