#pragma once

#include "core/base/atomic_file.h"
#include "core/base/lock_file.h"

namespace shoal {

/// A sweep file counts as a scenario. An export is a figure, a table, a report or a video.
enum class FileKind : std::uint8_t { Run, Scenario, Policy, Picture, Export };

/// The one way to write a file that the user names, as OutputFolder is for a folder. Make it before the work
/// whose result it takes: it locks the name for as long as it lives.
/// A refusal throws InputError and changes nothing; a failure throws std::system_error.
class NamedFile {
public:
    /// Refuses when another writer has the name, when a file of another kind is there, and when a picture or
    /// an export would replace an input.
    NamedFile(std::filesystem::path path, FileKind kind);

    /// Says that what is written goes on from the file that is there, which so needs no backup.
    void goOn() { backUp_ = false; }

    /// Replaces the file all at once. The first time, a run, scenario or policy is kept as a backup.
    void write(std::string_view bytes);
    /// The same with contents that were written to an AtomicFile of path().
    void commit(AtomicFile& contents);

    const std::filesystem::path& path() const { return path_; }
    /// What the user should be told of the backup; empty when there is none.
    const std::string& note() const { return note_; }

private:
    void checkIsNoInput() const;

    std::filesystem::path path_;
    LockFile lock_;
    bool backedUpKind_;
    bool backUp_;
    std::string note_;
};

}  // namespace shoal
