#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/world/world.h"

namespace shoal {

/// A checkpoint is a list of named arrays of little-endian numbers. Saved runs hold it, so names are kept.
/// In the middle of a step, it needs the scratch columns too.
std::vector<std::byte> writeCheckpoint(const World& world, bool withScratch = false);

/// Fills an empty world; its grids are left to be built. Throws InputError for damaged bytes.
void readCheckpoint(World& world, std::span<const std::byte> bytes);

/// The whole values in a stored array, which need not be aligned.
template <class T>
std::vector<T> valuesIn(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::ranges::copy(bytes.first(values.size() * sizeof(T)), reinterpret_cast<std::byte*>(values.data()));
    return values;
}

/// Covers all that the future depends on, and nothing that only observers keep.
std::uint64_t hashState(const World& world);

}  // namespace shoal
