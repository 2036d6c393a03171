#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <span>

#include "core/base/types.h"

// Platforms disagree in the last bits of sin, exp and log, so the step uses these instead. They are built
// from operations that IEEE 754 fixes exactly, and are good to about ten digits.

namespace shoal::math {

inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kUp{0, 1, 0};

constexpr double radians(double degrees) {
    return degrees * kPi / 180;
}

struct SinCos {
    double sin = 0;
    double cos = 1;
};

SinCos sinCos(double angle);
/// The same for each angle, with the same bits and several times as fast. Each cosine replaces its angle.
void sinCosOfEach(std::span<double> angles, std::span<double> sines);
double exp(double x);
/// x must be positive.
double log(double x);

inline Vec3 directionOr(Vec3 vector, Vec3 fallback) {
    const float squared = glm::dot(vector, vector);
    return squared > 1e-12F ? vector / std::sqrt(squared) : fallback;
}

inline Vec3 level(Vec3 vector) {
    return {vector.x, 0, vector.z};
}

}  // namespace shoal::math
