#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace shoal {

/// A path as UTF-8 text, on every platform.
std::string pathText(const std::filesystem::path& path);

/// A binary file that checks every write. Each failure throws std::system_error with the path and the cause.
class OutputFile {
public:
    enum class Mode : std::uint8_t { Replace, CreateNew, Append, Update };

    /// Messages name `shownAs`, when it is given.
    explicit OutputFile(const std::filesystem::path& path, Mode mode = Mode::Replace,
                        const std::filesystem::path& shownAs = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Hides errors: call close() to learn that everything was written.
    ~OutputFile();

    void write(std::string_view bytes);
    void seek(std::uint64_t offset);
    /// Hands what was written to the operating system, so that it outlives this process.
    void flush();
    /// Waits until it is on the disk, so that it outlives a power cut.
    void sync();
    void close();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path shownAs_;
    std::FILE* file_ = nullptr;
};

/// Replaces a file all at once. Until commit() succeeds the old file is untouched, whatever happens.
/// A symbolic link is followed, and the old file's permissions are kept. It asks nothing about that file, so
/// its path comes from a NamedFile or an OutputFolder, or lies in a folder that only Shoal uses.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    /// Without a commit, discards what was written.
    ~AtomicFile();

    void write(std::string_view bytes) { file_.write(bytes); }
    OutputFile& file() { return file_; }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    OutputFile file_;
    bool committed_ = false;
};

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Whether this is what an AtomicFile writes to, which a kill may leave behind.
bool isTemporaryFile(const std::filesystem::path& file);

/// The file that a save to `path` replaces. Throws std::system_error for a folder, a device or a read-only
/// file, which a rename might replace too.
std::filesystem::path replaceableTarget(const std::filesystem::path& path);

/// Where a symbolic link leads, even if nothing is there yet. Any other path as it is.
std::filesystem::path linkTarget(std::filesystem::path path);

/// Keeps what a file holds as FILE.bak, or FILE.bak2 and so on, and returns that path. The file must then be
/// replaced or removed, and not written in place. With `reuse`, an earlier backup of the same bytes will do.
/// Throws std::system_error.
std::filesystem::path keepBackup(const std::filesystem::path& file, bool reuse = false);
std::string backupNote(const std::filesystem::path& file, const std::filesystem::path& backup);

/// The entries of a folder; none when it is absent.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder);
void removeIfEmpty(const std::filesystem::path& folder);

/// Sixteen random hexadecimal digits, for the name of a temporary file.
std::string uniqueFileSuffix();

}  // namespace shoal
