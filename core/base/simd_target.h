#pragma once

#include <cstdint>
#include <string_view>

namespace shoal {

/// The widest instruction set to use. A processor that lacks it takes the next narrower; all give the same
/// bits.
enum class SimdTarget : std::uint8_t { Best, Avx2, Sse4, Scalar };

/// The name of the instruction set that this processor runs for that choice.
std::string_view instructionSetFor(SimdTarget widest);

}  // namespace shoal
