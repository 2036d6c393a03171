#pragma once

#include <QTemporaryDir>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <csignal>
#endif

namespace shoal::test {

/// A folder that is removed with the object.
class ScratchFolder {
public:
    std::filesystem::path path() const { return folder_.path().toStdU16String(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }
    std::ptrdiff_t entries() const { return std::distance(std::filesystem::directory_iterator(path()), {}); }

private:
    QTemporaryDir folder_;
};

inline std::string bytesOf(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline void putBytes(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

/// The message of the Error that an action throws; empty when it throws none.
template <class Error, class Action>
QString thrownMessage(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

#ifdef Q_OS_UNIX
/// While it lives, no file of this process can grow past a size, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(std::uintmax_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{static_cast<rlim_t>(bytes), before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};
#endif

}  // namespace shoal::test
