#pragma once

// How Shoal knows a file again: as one that it wrote, or as one that it read.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace shoal {

/// One version of a file, as far as its size and time tell.
struct FileVersion {
    std::filesystem::path path{};  ///< absolute, without links; empty when there is no such file
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written{};

    static FileVersion of(const std::filesystem::path& file);
    bool operator==(const FileVersion&) const = default;
};

/// Whatever reads a user's file says so here, and no result or export of this process then destroys it.
void noteInput(const std::filesystem::path& file);
bool isInput(const std::filesystem::path& file);

/// A file's first bytes; none when it cannot be read.
std::string startOfFile(const std::filesystem::path& file, std::size_t bytes);

/// The CRC-32, as eight hexadecimal digits.
std::string checksumOf(std::string_view bytes);
/// The same of a file. Of one above 16 MB, it covers that much and the size.
std::string checksumOfFile(const std::filesystem::path& file);

}  // namespace shoal
