#include "core/base/lock_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "core/base/atomic_file.h"

namespace shoal {

LockFile::LockFile(std::filesystem::path path, std::filesystem::path shownAs)
    : path_(std::move(path)), shownAs_(std::move(shownAs)) {
    struct stat status {};
    while (status.st_nlink == 0) {  // the last holder may have removed it
        if (file_ >= 0) ::close(file_);
        file_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (file_ < 0) fail(errno);
        lock(Part::Entry, Hold::Alone, true);
        if (::fstat(file_, &status) != 0) break;
    }
}

LockFile::~LockFile() {
    if (lock(Part::Entry, Hold::Alone) && ::lseek(file_, 0, SEEK_END) == 0 && lock(Part::Use, Hold::Alone))
        ::unlink(path_.c_str());
    // A child that was forked meanwhile has the file open too, and would keep the locks.
    lock(Part::Use, Hold::None);
    lock(Part::Entry, Hold::None);
    ::close(file_);
}

bool LockFile::lock(Part part, Hold hold, bool wait) const {
    constexpr std::array<short, 3> kTypes{F_UNLCK, F_RDLCK, F_WRLCK};
    struct flock range {};
    range.l_type = kTypes[static_cast<std::size_t>(hold)];
    range.l_start = static_cast<off_t>(part);
    range.l_len = 1;
    while (::fcntl(file_, wait ? F_OFD_SETLKW : F_OFD_SETLK, &range) != 0) {
        if (errno != EINTR) return errno != EAGAIN && errno != EACCES;
    }
    return true;
}

void LockFile::append(std::string_view lines) const {
    const off_t before = ::lseek(file_, 0, SEEK_END);
    while (!lines.empty()) {
        const ssize_t written = ::write(file_, lines.data(), lines.size());
        if (written < 0) {
            const int cause = errno;
            fail(::ftruncate(file_, before) == 0 ? cause : errno);
        }
        lines.remove_prefix(static_cast<std::size_t>(written));
    }
}

void LockFile::sync() const {
    ::fsync(file_);
}

void LockFile::clear() const {
    if (::ftruncate(file_, 0) != 0) fail(errno);
}

void LockFile::fail(int cause) const {
    throw std::system_error(cause, std::generic_category(), "cannot write " + pathText(shownAs_));
}

}  // namespace shoal
