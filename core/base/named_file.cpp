#include "core/base/named_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <mutex>
#include <vector>

#include "core/base/error.h"
#include "core/base/known_files.h"

namespace shoal {
namespace {

/// Of the versions that one process saved under a name. A loop that saves must not fill the disk.
constexpr std::size_t kOwnVersionsKept = 3;

/// What this process last saved under a name, and the backups of what it saved there before, oldest first.
struct OwnVersions {
    FileVersion latest;
    std::vector<FileVersion> backups;
};

/// Only the holder of a name's lock uses its entry.
OwnVersions& ownVersionsOf(const std::filesystem::path& file) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, OwnVersions> all;
    const std::filesystem::path real = weakly_canonical(absolute(file));
    const std::scoped_lock lock(mutex);
    return all[real];
}

std::filesystem::path keepVersion(const std::filesystem::path& file) {
    OwnVersions& own = ownVersionsOf(file);
    if (FileVersion::of(file) != own.latest) return keepBackup(file);
    std::vector<FileVersion>& backups = own.backups;
    std::erase_if(backups, [](const FileVersion& each) { return FileVersion::of(each.path) != each; });
    if (backups.size() == kOwnVersionsKept) {
        for (std::size_t index = 1; index < backups.size(); ++index) {
            std::filesystem::rename(backups[index].path, backups[index - 1].path);
            backups[index - 1] = FileVersion::of(backups[index - 1].path);
        }
        backups.pop_back();
    }
    std::filesystem::path backup = keepBackup(file);
    backups.push_back(FileVersion::of(backup));
    return backup;
}

/// Export stands for any file that is none of the others.
FileKind kindOfFile(const std::filesystem::path& file) {
    std::string ending = pathText(linkTarget(file).extension());
    for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (ending == ".shoal") return FileKind::Run;
    if (ending == ".toml") return FileKind::Scenario;
    std::string start = startOfFile(file, std::size_t{16} << 20);
    if (start.starts_with("\x89SHOAL")) return FileKind::Run;
    if (start.starts_with("\x89PNG") || start.starts_with("\xff\xd8\xff")) return FileKind::Picture;
    // A policy may be UTF-16, and may begin with a comment. A scenario may hold a copy of one.
    std::erase(start, '\0');
    const bool json = start.find_first_not_of(" \t\r\n\xef\xbb\xbf\xff\xfe") == start.find_first_of("{/");
    return json && start.find("\"shoal-policy\"") != std::string::npos ? FileKind::Policy : FileKind::Export;
}

std::filesystem::path lockPathOf(const std::filesystem::path& file) {
    const std::filesystem::path target = replaceableTarget(file);
    return target.parent_path() / (".shoal-" + checksumOf(pathText(target.filename())) + ".lock");
}

}  // namespace

NamedFile::NamedFile(std::filesystem::path path, FileKind kind)
    : path_(std::move(path)),
      lock_(lockPathOf(path_), path_),
      backedUpKind_(kind < FileKind::Picture),
      backUp_(backedUpKind_) {
    if (!lock_.lock(LockFile::Part::Use, LockFile::Hold::Alone))
        refuseFile(path_, "another Shoal is writing this file; wait for it, or choose another name");
    lock_.lock(LockFile::Part::Entry, LockFile::Hold::None);
    if (FileVersion::of(path_).size == 0) return;

    checkIsNoInput();
    const FileKind found = kindOfFile(path_);
    // A scenario may have any name, and a figure may be a picture.
    if (found == kind || (kind == FileKind::Scenario && found == FileKind::Export) ||
        (kind == FileKind::Export && found == FileKind::Picture))
        return;
    constexpr std::array kNames{"a saved run", "a scenario", "a policy", "a picture", "an export"};
    refuseFile(path_,
               fmt::format("this is {}{}, and would be replaced; move it, or choose another name",
                           found == FileKind::Export ? "not " : "",
                           kNames.at(static_cast<std::size_t>(found == FileKind::Export ? kind : found))));
}

void NamedFile::checkIsNoInput() const {
    if (!backedUpKind_ && isInput(path_))
        refuseFile(path_, "this is an input, and would be replaced; choose another name");
}

void NamedFile::write(std::string_view bytes) {
    if (backUp_ && startOfFile(path_, bytes.size() + 1) == bytes && !bytes.empty()) return;
    AtomicFile contents(path_);
    contents.write(bytes);
    commit(contents);
}

void NamedFile::commit(AtomicFile& contents) {
    checkIsNoInput();  // again, as the work may have read it
    if (backUp_ && FileVersion::of(path_).size > 0) {
        contents.file().sync();  // a full disk then costs no older backup
        note_ = backupNote(path_, keepVersion(path_));
    }
    contents.commit();
    backUp_ = false;
    if (backedUpKind_) ownVersionsOf(path_).latest = FileVersion::of(path_);
}

}  // namespace shoal
