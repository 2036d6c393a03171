#pragma once

// A sweep keeps its finished runs in finished/FINGERPRINT-model-VERSION. Many machines write there at once,
// so its files are on no OutputFolder's list: each is GROUP/RUN.toml.

#include <filesystem>
#include <vector>

namespace shoal {

/// An empty file in a store, which says that every run there has a checksum.
inline constexpr const char* kChecksumsMark = "checksums";

std::vector<std::filesystem::path> sweepStores(const std::filesystem::path& folder);

/// Removes the runs, and the folders that this empties.
void removeSweepStore(const std::filesystem::path& store);

/// The folders in a folder whose names are numbers, without links.
std::vector<std::filesystem::path> numberedFolders(const std::filesystem::path& folder);

}  // namespace shoal
