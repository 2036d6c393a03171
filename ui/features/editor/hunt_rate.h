#pragma once

#include <cstddef>

#include "core/scenario/scenario.h"

namespace shoal::ui {

inline constexpr double kCalmHuntInterval = 60;  ///< s

/// The mean time between hunts among `hunters` that lock at a rate, when prey is always in range and each
/// chase runs its time. Infinite when there are none.
double huntInterval(const HuntParams& hunt, std::size_t hunters);

/// The rate, to two digits, that gives one hunt a minute; 0 when even the highest would not.
double calmHuntRate(const HuntParams& hunt, std::size_t hunters);

}  // namespace shoal::ui
