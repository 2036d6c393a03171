#pragma once

#include <filesystem>
#include <memory>

#include "core/history/history.h"
#include "core/records/result_writer.h"

namespace shoal {

class NamedFile;

/// The layout of a .shoal file. It is independent of kModelVersion.
inline constexpr int kSavedRunFormat = 2;

/// Whether a path ends in .shoal, in any letter case.
bool isSavedRunPath(const std::filesystem::path& path);

/// Writes through a NamedFile: after a cancel, a failure (std::system_error) or a kill, the old file
/// is whole.
void saveRun(const History& history, const std::filesystem::path& path, const Progress& progress = {});
void saveRun(const History& history, NamedFile& file, const Progress& progress = {});

/// Reads and checks the whole file, which is not needed afterward. Throws InputError with the cause when it
/// is missing, truncated, corrupted or of a newer format.
History loadRun(const std::filesystem::path& path, const Progress& progress = {});

/// Keeps an ordinary .shoal file up to date by appending only what is new. The file is whole at every moment.
class Autosaver {
public:
    explicit Autosaver(std::filesystem::path path);
    ~Autosaver();

    /// Returns the number of bytes written. Takes any run, on any one thread at a time.
    std::uint64_t save(const History& history);

private:
    struct Contents;
    std::filesystem::path path_;
    std::unique_ptr<Contents> contents_;
};

}  // namespace shoal
