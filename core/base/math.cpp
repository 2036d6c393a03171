#include "core/base/math.h"

#include <algorithm>
#include <cstdint>

namespace shoal::math {

SinCos sinCos(double angle) {
    const auto quarter = static_cast<std::int64_t>(angle * (2 / kPi) + (angle < 0 ? -0.5 : 0.5));
    const double x = angle - static_cast<double>(quarter) * (kPi / 2);
    const double xx = x * x;
    double sin = 1;
    double cos = 1;
    for (const double factor : {1. / 110, 1. / 72, 1. / 42, 1. / 20, 1. / 6}) sin = 1 - xx * factor * sin;
    for (const double factor : {1. / 132, 1. / 90, 1. / 56, 1. / 30, 1. / 12, 1. / 2})
        cos = 1 - xx * factor * cos;
    sin *= x;
    if ((quarter & 1) != 0) {
        std::swap(sin, cos);
        cos = -cos;
    }
    return (quarter & 2) != 0 ? SinCos{-sin, -cos} : SinCos{sin, cos};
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
