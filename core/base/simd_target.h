#pragma once

#include <cstdint>

namespace shoal {

/// The widest instruction set to use. A processor that lacks it takes the next narrower; all give the same
/// bits.
enum class SimdTarget : std::uint8_t { Best, Avx2, Sse4, Scalar };

}  // namespace shoal
