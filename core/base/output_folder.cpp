#include "core/base/output_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/base/lock_file.h"
#include "core/base/sweep_store.h"

namespace shoal {
namespace {

namespace fs = std::filesystem;

/// A line with a file's name before it is written, and one with a tab and its checksum after. The last line
/// of a name counts. A name that ends in a slash is a folder of work.
constexpr const char* kFileList = ".shoal-files";
/// In place of a checksum.
constexpr std::string_view kNeverWritten = "-";
constexpr const char* kUnproven = "?";

constexpr const char* kFolderInUse =
    "another Shoal is writing to this folder; wait for it, or choose another";

/// Checksums by name; empty for a file that is being written, or was when its writer was killed.
using OwnFiles = std::map<std::string, std::string>;

fs::path fileIn(const fs::path& folder, const std::string& name) {
    return folder / std::u8string(name.begin(), name.end());
}

bool isThere(const fs::path& file) {
    std::error_code absent;
    return exists(file, absent);
}

OwnFiles listedFiles(const fs::path& folder) {
    OwnFiles files;
    std::ifstream list(folder / kFileList, std::ios::binary);
    for (std::string line; std::getline(list, line);) {
        const std::string name = line.substr(0, line.find('\t'));
        // The list may have come with a folder from elsewhere, and must not reach outside it.
        const fs::path relative = fileIn({}, name);
        if (name.empty() || relative.has_root_path() || std::ranges::count(relative, "..") > 0) continue;
        files[name] = line.substr(std::min(line.size(), name.size() + 1));
    }
    std::erase_if(files, [](const auto& file) { return file.second == kNeverWritten; });
    return files;
}

OwnFiles ownFiles(const fs::path& folder) {
    OwnFiles files = listedFiles(folder);
    // A sweep of release 0.1 has no list. Its store shows what the folder is, but not who wrote these last.
    if (!files.contains("sweep.toml") && !sweepStores(folder).empty()) {
        for (const char* name : {"sweep.toml", "scenario.toml", "runs.csv", "summary.csv"})
            files.try_emplace(name, kUnproven);
        if (isThere(folder / "series")) files.try_emplace("series.csv", kUnproven);
    }
    std::erase_if(files, [&](const auto& file) {
        std::error_code absent;
        const fs::path path = fileIn(folder, file.first);
        return file.first.ends_with('/') ? !is_directory(symlink_status(path.parent_path(), absent))
                                         : !is_regular_file(path, absent);
    });
    return files;
}

/// Returns the folder's own files.
OwnFiles refuseForeignFiles(const fs::path& folder, FileNames names) {
    // In this order, because a sharer lists a file before it writes it.
    std::erase_if(names, [&](const std::string& name) { return !isThere(fileIn(folder, name)); });
    OwnFiles own = ownFiles(folder);
    for (const std::string& name : names) {
        if (own.contains(name)) continue;
        refuseFile(fileIn(folder, name),
                   "this is not listed as one of Shoal's results, and would be replaced; move it, or choose "
                   "another folder");
    }
    return own;
}

void discardNumberedFolders(const fs::path& folder) {
    for (const fs::path& each : numberedFolders(folder)) {
        if (OutputFolder::holdsResults(each)) OutputFolder::discard(each);
    }
    removeIfEmpty(folder);
}

}  // namespace

/// The open list, which is also the lock.
struct OutputFolder::List : LockFile {
    explicit List(const fs::path& path) : LockFile(path / kFileList, path / kFileList), folder(path) {}

    ~List() {
        try {
            seal(pending);
        } catch (const std::exception&) {  // the files stay listed, without checksums
        }
    }

    void announce(const FileNames& names) {
        if (names.empty()) return;
        std::string lines;
        for (const std::string& name : names) lines += name + '\n';
        append(lines);
        sync();
        pending.insert(names.begin(), names.end());
    }

    void seal(const std::set<std::string>& names) {
        std::string lines;
        for (const std::string& name : names) {
            const fs::path file = fileIn(folder, name);
            lines += fmt::format("{}\t{}\n", name,
                                 isThere(file) ? checksumOfFile(file) : std::string(kNeverWritten));
        }
        append(lines);
    }

    /// Before a listed file is removed or replaced.
    void keepIfWanted(const std::string& name, const std::string& checksum) {
        const fs::path file = fileIn(folder, name);
        if (isInput(file) || (!checksum.empty() && checksumOfFile(file) != checksum))
            notes.push_back(backupNote(file, keepBackup(file, true)));
    }

    fs::path folder;
    std::mutex mutex;               ///< over both below, once the folder is set up
    std::set<std::string> pending;  ///< announced by this holder, and not yet sealed
    std::vector<std::string> notes;
};

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
    const fs::path made = isThere(path_) ? fs::path() : path_;
    makeFolder(path_);
    // A writer that gives up before it lists anything leaves no folder.
    list_.reset(new List(path_), [made](const List* list) {
        delete list;
        removeIfEmpty(made);
    });
}

void OutputFolder::takeAlone() const {
    if (!list_->lock(List::Part::Use, List::Hold::Alone)) refuseFile(path_, kFolderInUse);
}

OutputFolder OutputFolder::claim(const fs::path& path, const FileNames& names, bool force, bool wait) {
    OutputFolder folder(path);
    if (wait) folder.list_->lock(List::Part::Use, List::Hold::Alone, true);
    folder.replace(names, force);
    folder.list_->lock(List::Part::Entry, List::Hold::None);
    return folder;
}

OutputFolder OutputFolder::reserve(const fs::path& path, const FileNames& names, bool force) {
    OutputFolder folder(path);
    folder.takeAlone();
    check(path, names, force);
    folder.list_->lock(List::Part::Entry, List::Hold::None);
    return folder;
}

OutputFolder OutputFolder::resume(const fs::path& path, const std::string& work, const FileNames& names,
                                  bool force) {
    OutputFolder folder = reserve(path, names, true);
    if (!listedFiles(path).contains(work + '/')) {
        folder.replace({}, force);
        folder.list_->append(work + "/\n");
        folder.list_->sync();
    }
    makeFolder(fileIn(path, work));
    return folder;
}

OutputFolder OutputFolder::share(const fs::path& path, const std::function<void(OutputFolder&)>& prepare) {
    OutputFolder folder(path);
    List& list = *folder.list_;
    if (!list.lock(List::Part::Use, List::Hold::Shared)) refuseFile(path, kFolderInUse);
    if (prepare) prepare(folder);
    list.seal(std::exchange(list.pending, {}));  // whichever sharer writes a file adds it again
    list.lock(List::Part::Use, List::Hold::Shared);
    list.lock(List::Part::Entry, List::Hold::None);
    return folder;
}

void OutputFolder::check(const fs::path& path, const FileNames& names, bool force) {
    refuseForeignFiles(path, names);
    if (force || !holdsResults(path)) return;
    refuseFile(
        path, fmt::format("this folder already holds results{}; choose another, or replace them with --force",
                          sweepStores(path).empty() ? "" : " of a sweep"));
}

bool OutputFolder::holdsResults(const fs::path& path) {
    return !ownFiles(path).empty() || !sweepStores(path).empty();
}

bool OutputFolder::owns(const fs::path& path, const fs::path& file) {
    std::error_code absent;
    return std::ranges::any_of(
        ownFiles(path), [&](const auto& own) { return equivalent(fileIn(path, own.first), file, absent); });
}

bool OutputFolder::lacksFiles(const fs::path& path) {
    return std::ranges::any_of(listedFiles(path),
                               [&](const auto& file) { return !isThere(fileIn(path, file.first)); });
}

void OutputFolder::discard(const fs::path& path) {
    std::error_code absent;
    if (!is_directory(path, absent)) return;
    try {
        claim(path, {}, true);
    } catch (const InputError&) {
        return;
    }
    removeIfEmpty(path);
}

void OutputFolder::replace(const FileNames& names, bool force) const {
    takeAlone();
    check(path_, names, force);

    const OwnFiles own = ownFiles(path_);
    const auto removeFile = [&](const std::string& name) {
        if (name.ends_with('/')) {
            discardNumberedFolders(fileIn(path_, name));
        } else if (isThere(fileIn(path_, name))) {
            list_->keepIfWanted(name, own.at(name));
            fs::remove(fileIn(path_, name));
        }
        for (fs::path above = fileIn({}, name).parent_path(); !above.empty(); above = above.parent_path())
            removeIfEmpty(path_ / above);
    };
    // Whatever is left if this is cut short is still listed, and must not pass for complete.
    if (own.contains("run.json")) removeFile("run.json");
    for (const auto& file : own) removeFile(file.first);
    for (const fs::path& store : sweepStores(path_)) {
        discardNumberedFolders(path_ / "series");
        removeSweepStore(store);
    }
    list_->clear();
    list_->pending.clear();
    list_->announce(names);
}

void OutputFolder::add(const FileNames& names) const {
    const std::scoped_lock lock(list_->mutex);
    FileNames fresh = names;
    std::erase_if(fresh, [&](const std::string& name) { return list_->pending.contains(name); });
    if (fresh.empty()) return;
    const OwnFiles own = refuseForeignFiles(path_, fresh);
    for (const std::string& name : fresh) {
        if (own.contains(name)) list_->keepIfWanted(name, own.at(name));
    }
    list_->announce(fresh);
}

void OutputFolder::writeInput(const std::string& name, std::string_view text) const {
    writeFileAtomically(file(name), text);
    const std::scoped_lock lock(list_->mutex);
    list_->seal({name});
    list_->pending.erase(name);
}

fs::path OutputFolder::file(const std::string& name) const {
    add({name});
    fs::path file = fileIn(path_, name);
    makeFolder(file.parent_path());
    return file;
}

std::vector<std::string> OutputFolder::takeNotes() const {
    const std::scoped_lock lock(list_->mutex);
    return std::exchange(list_->notes, {});
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(linkTarget(folder), error);
    if (error) throw std::system_error(error, "cannot make the folder " + pathText(folder));
}

}  // namespace shoal
