#include "core/base/math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace shoal::math {
namespace {

/// Short loops of a fixed length, which compilers vectorize.
template <std::size_t kCount>
inline void sinCosOfSome(double* angles, double* sines) {
    std::array<std::uint64_t, kCount> turns, sin, cos;
    std::array<double, kCount> rest;
    for (std::size_t index = 0; index < kCount; ++index) {
        const double angle = angles[index];
        const auto quarter = static_cast<std::int64_t>(angle * (2 / kPi) + std::copysign(0.5, angle));
        turns[index] = static_cast<std::uint64_t>(quarter);
        rest[index] = angle - static_cast<double>(quarter) * (kPi / 2);
    }
    for (std::size_t index = 0; index < kCount; ++index) {
        const double x = rest[index];
        const auto series = [xx = x * x](auto... factors) {
            double sum = 1;
            ((sum = 1 - xx * factors * sum), ...);
            return sum;
        };
        sin[index] = std::bit_cast<std::uint64_t>(series(1. / 110, 1. / 72, 1. / 42, 1. / 20, 1. / 6) * x);
        cos[index] =
            std::bit_cast<std::uint64_t>(series(1. / 132, 1. / 90, 1. / 56, 1. / 30, 1. / 12, 1. / 2));
    }
    // Each quarter turn swaps the two and negates one. Random angles would defeat a branch.
    for (std::size_t index = 0; index < kCount; ++index) {
        const std::uint64_t swap = (sin[index] ^ cos[index]) & (0 - (turns[index] & 1));
        sines[index] = std::bit_cast<double>(sin[index] ^ swap ^ (turns[index] & 2) << 62);
        angles[index] = std::bit_cast<double>(cos[index] ^ swap ^ ((turns[index] + 1) & 2) << 62);
    }
}

}  // namespace

SinCos sinCos(double angle) {
    SinCos result{.cos = angle};
    sinCosOfSome<1>(&result.cos, &result.sin);
    return result;
}

void sinCosOfEach(std::span<double> angles, std::span<double> sines) {
    constexpr std::size_t kAtOnce = 16;
    std::size_t done = 0;
    for (; done + kAtOnce <= angles.size(); done += kAtOnce)
        sinCosOfSome<kAtOnce>(&angles[done], &sines[done]);
    for (; done < angles.size(); ++done) sinCosOfSome<1>(&angles[done], &sines[done]);
}

double exp(double x) {
    x = std::clamp(x, -700.0, 700.0);
    const double twos = std::round(x / std::numbers::ln2);
    const double rest = x - twos * std::numbers::ln2;
    double sum = 1;
    for (int term = 11; term > 0; --term) sum = 1 + rest / term * sum;
    return std::ldexp(sum, static_cast<int>(twos));
}

double log(double x) {
    int twos = 0;
    const double mantissa = std::frexp(x, &twos) * std::numbers::sqrt2;
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = 15; term > 0; term -= 2) sum = 1.0 / term + ratio * ratio * sum;
    return 2 * ratio * sum + (twos - 0.5) * std::numbers::ln2;
}

}  // namespace shoal::math
