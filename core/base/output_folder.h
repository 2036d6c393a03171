#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/known_files.h"

namespace shoal {

/// Relative to an output folder, in UTF-8 with forward slashes.
using FileNames = std::vector<std::string>;

/// The one owner of a folder of results. It lists the files that Shoal writes there in .shoal-files, with
/// their checksums once they are written, and removes no others. A listed file that has changed, or is an
/// input, becomes a backup instead. The folder is locked for as long as this or a copy of it lives.
/// A refusal throws InputError and changes nothing; a failure throws std::system_error.
class OutputFolder {
public:
    /// Takes the folder for this writer alone, and does replace(). With `wait`, another writer is waited for
    /// instead of being a reason to refuse.
    static OutputFolder claim(const std::filesystem::path& path, const FileNames& names, bool force,
                              bool wait = false);

    /// Takes it likewise and refuses as replace() would, but removes nothing: for a caller that has long work
    /// to do first.
    static OutputFolder reserve(const std::filesystem::path& path, const FileNames& names, bool force);

    /// As claim(), for a job that keeps its work in numbered output folders within the folder `work`. If the
    /// results there are of the same `work`, they stay until each is written again.
    static OutputFolder resume(const std::filesystem::path& path, const std::string& work,
                               const FileNames& names, bool force);

    /// Takes the folder together with other sharers. They run `prepare` one at a time.
    static OutputFolder share(const std::filesystem::path& path,
                              const std::function<void(OutputFolder&)>& prepare = {});

    /// Refuses as replace() would, whoever has the folder.
    static void check(const std::filesystem::path& path, const FileNames& names, bool force);
    static bool holdsResults(const std::filesystem::path& path);
    /// Whether a file is among those results.
    static bool owns(const std::filesystem::path& path, const std::filesystem::path& file);
    /// Whether a file that is listed has gone.
    static bool lacksFiles(const std::filesystem::path& path);
    /// Removes the results, and the folder if that empties it. Does nothing while it is in use.
    static void discard(const std::filesystem::path& path);

    /// Removes the earlier results, and lists `names` as the files to come. Refuses when another writer has
    /// the folder, when one of `names` is a file that Shoal did not write, and, without `force`, when there
    /// are earlier results.
    void replace(const FileNames& names, bool force) const;
    /// Lists further files to come. Refuses a file that Shoal did not write.
    void add(const FileNames& names) const;

    /// Writes a file that a user may edit while the folder is in use, such as scenario.toml.
    void writeInput(const std::string& name, std::string_view text) const;

    const std::filesystem::path& path() const { return path_; }
    /// The path of a file that is about to be written. This adds it, and makes its folder.
    std::filesystem::path file(const std::string& name) const;
    /// What the user should be told of the backups since the last call.
    std::vector<std::string> takeNotes() const;

private:
    struct List;

    explicit OutputFolder(std::filesystem::path path);
    void takeAlone() const;

    std::filesystem::path path_;
    std::shared_ptr<List> list_;
};

/// Makes a folder and those above it. Throws std::system_error.
void makeFolder(const std::filesystem::path& folder);

}  // namespace shoal
