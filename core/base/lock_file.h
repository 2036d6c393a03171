#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace shoal {

/// An open file that keeps writers apart, and can hold lines of text. Its locks belong to the open file, so
/// they also keep threads apart, and they end with the process however it ends. The last holder removes it
/// if it is empty. Failures throw std::system_error.
class LockFile {
public:
    /// The entry is held only while a writer sets itself up.
    enum class Part : std::uint8_t { Entry, Use };
    enum class Hold : std::uint8_t { None, Shared, Alone };

    /// Returns with the entry held. Messages name `shownAs`.
    LockFile(std::filesystem::path path, std::filesystem::path shownAs);
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;
    ~LockFile();

    /// False when another holds it. A file system without locks, as some clusters have, refuses nobody.
    bool lock(Part part, Hold hold, bool wait = false) const;

    /// Adds all of the lines or none.
    void append(std::string_view lines) const;
    /// Waits until they are on the disk.
    void sync() const;
    void clear() const;

private:
    [[noreturn]] void fail(int cause) const;

    std::filesystem::path path_;
    std::filesystem::path shownAs_;
    int file_ = -1;
};

}  // namespace shoal
