#include "core/base/atomic_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace shoal {
namespace {

[[noreturn]] void throwCannotWrite(std::error_code cause, const std::filesystem::path& path) {
    throw std::system_error(cause, "cannot write " + pathText(path));
}

std::FILE* openForWriting(const std::filesystem::path& path, OutputFile::Mode mode) {
#ifdef _WIN32
    constexpr std::array modes{L"wb", L"wbx", L"ab", L"r+b"};
    return _wfopen(path.c_str(), modes.at(static_cast<std::size_t>(mode)));
#else
    constexpr std::array modes{"wb", "wbx", "ab", "r+b"};
    return std::fopen(path.c_str(), modes.at(static_cast<std::size_t>(mode)));
#endif
}

/// Makes a rename durable. Not every file system can, and the file itself is safe by then.
void syncFolderOf([[maybe_unused]] const std::filesystem::path& file) {
#ifndef _WIN32
    const int folder = ::open(file.has_parent_path() ? file.parent_path().c_str() : ".", O_RDONLY);
    if (folder < 0) return;
    ::fsync(folder);
    ::close(folder);
#endif
}

bool holdSameBytes(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code error;
    if (!is_regular_file(other, error) || file_size(one) != file_size(other)) return false;
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace

std::filesystem::path replaceableTarget(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error == std::errc::too_many_symbolic_link_levels) throwCannotWrite(error, path);
    if (!fs::exists(status)) return linkTarget(path);
    if (fs::is_directory(status)) throwCannotWrite(std::make_error_code(std::errc::is_a_directory), path);
    if (!fs::is_regular_file(status)) throwCannotWrite(std::make_error_code(std::errc::not_supported), path);
    OutputFile(path, OutputFile::Mode::Update).close();
    return linkTarget(path);
}

std::string pathText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path linkTarget(std::filesystem::path path) {
    constexpr int kMostLinks = 40;
    std::error_code absent;
    for (int links = 0; links < kMostLinks && is_symlink(path, absent); ++links)
        path = path.parent_path() / read_symlink(path);
    return path;
}

std::filesystem::path keepBackup(const std::filesystem::path& file, bool reuse) {
    for (int number = 1;; ++number) {
        std::filesystem::path backup = file;
        backup += number == 1 ? ".bak" : fmt::format(".bak{}", number);
        std::error_code error;
        create_hard_link(linkTarget(file), backup, error);
        if (error && error != std::errc::file_exists) copy_file(file, backup, error);
        if (!error) return backup;
        if (error != std::errc::file_exists) throwCannotWrite(error, backup);
        if (reuse && !is_symlink(backup) && holdSameBytes(file, backup)) return backup;
    }
}

std::string backupNote(const std::filesystem::path& file, const std::filesystem::path& backup) {
    return fmt::format("The earlier {} is kept as {}", pathText(file), pathText(backup));
}

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
    std::error_code absent;
    return {std::filesystem::directory_iterator(folder, absent), std::filesystem::directory_iterator()};
}

void removeIfEmpty(const std::filesystem::path& folder) {
    std::error_code notEmpty;
    if (is_directory(symlink_status(folder, notEmpty))) std::filesystem::remove(folder, notEmpty);
}

bool isTemporaryFile(const std::filesystem::path& file) {
    return file.extension() == ".tmp" && pathText(file.filename()).starts_with(".shoal-");
}

std::string uniqueFileSuffix() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

OutputFile::OutputFile(const std::filesystem::path& path, Mode mode, const std::filesystem::path& shownAs)
    : shownAs_(shownAs.empty() ? path : shownAs), file_(openForWriting(path, mode)) {
    if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::fail() const {
    throwCannotWrite({errno, std::generic_category()}, shownAs_);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::seek(std::uint64_t offset) {
#ifdef _WIN32
    if (_fseeki64(file_, static_cast<long long>(offset), SEEK_SET) != 0) fail();
#else
    if (::fseeko(file_, static_cast<off_t>(offset), SEEK_SET) != 0) fail();
#endif
}

void OutputFile::flush() {
    if (std::fflush(file_) != 0) fail();
}

void OutputFile::sync() {
    flush();
#ifdef _WIN32
    if (_commit(_fileno(file_)) != 0) fail();
#else
    if (::fsync(::fileno(file_)) != 0 && errno != EINVAL && errno != ENOTSUP) fail();
#endif
}

void OutputFile::close() {
    if (file_ == nullptr) return;
    std::FILE* const file = file_;
    file_ = nullptr;
    if (std::fclose(file) != 0) fail();
}

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : target_(replaceableTarget(path)),
      temporary_(target_.parent_path() / (".shoal-" + uniqueFileSuffix() + ".tmp")),
      file_(temporary_, OutputFile::Mode::CreateNew, path) {
    std::error_code error;
    const std::filesystem::file_status old = std::filesystem::status(target_, error);
    if (!error) std::filesystem::permissions(temporary_, old.permissions(), error);
}

AtomicFile::~AtomicFile() {
    if (committed_) return;
    try {
        file_.close();
    } catch (const std::system_error&) {
        // The file is being discarded.
    }
    std::error_code ignored;
    std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::commit() {
    file_.sync();
    file_.close();
    std::error_code error;
    std::filesystem::rename(temporary_, target_, error);
    if (error) throwCannotWrite(error, target_);
    committed_ = true;
    syncFolderOf(target_);
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace shoal
