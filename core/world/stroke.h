#pragma once

// A creature's stroke is the clock of its swimming animation.

namespace shoal {

inline constexpr float kStrokeWrap = 1024;
inline constexpr float kIdleStrokeRate = 0.3F;
constexpr float strokeRate(float effort) {
    return kIdleStrokeRate + (1 - kIdleStrokeRate) * effort;
}

}  // namespace shoal
