#include "core/base/known_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <map>
#include <mutex>

namespace shoal {
namespace {

struct NotedInputs {
    std::mutex mutex;
    std::map<std::filesystem::path, FileVersion> versions;
};

NotedInputs& notedInputs() {
    static NotedInputs inputs;
    return inputs;
}

}  // namespace

FileVersion FileVersion::of(const std::filesystem::path& file) {
    std::error_code absent;
    if (!is_regular_file(file, absent)) return {};
    return {canonical(file, absent), file_size(file, absent), last_write_time(file, absent)};
}

void noteInput(const std::filesystem::path& file) {
    const FileVersion version = FileVersion::of(file);
    const std::scoped_lock lock(notedInputs().mutex);
    if (!version.path.empty()) notedInputs().versions[version.path] = version;
}

bool isInput(const std::filesystem::path& file) {
    const FileVersion version = FileVersion::of(file);
    const std::scoped_lock lock(notedInputs().mutex);
    const auto found = notedInputs().versions.find(version.path);
    return found != notedInputs().versions.end() && found->second == version;
}

std::string startOfFile(const std::filesystem::path& file, std::size_t bytes) {
    std::error_code absent;
    const std::uintmax_t size = file_size(file, absent);
    if (absent) return {};
    std::string start(std::min<std::uintmax_t>(bytes, size), '\0');
    std::ifstream stream(file, std::ios::binary);
    start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
    return start;
}

std::string checksumOf(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return fmt::format("{:08x}", crc.checksum());
}

std::string checksumOfFile(const std::filesystem::path& file) {
    constexpr std::size_t kMostBytes = std::size_t{16} << 20;
    constexpr std::size_t kPiece = std::size_t{64} << 10;
    boost::crc_32_type crc;
    std::ifstream stream(file, std::ios::binary);
    std::string piece(kPiece, '\0');
    for (std::size_t read = 0; read < kMostBytes && stream; read += kPiece)
        crc.process_bytes(piece.data(), static_cast<std::size_t>(stream.read(piece.data(), kPiece).gcount()));
    const std::uintmax_t size = FileVersion::of(file).size;
    return fmt::format("{:08x}{}", crc.checksum(), size > kMostBytes ? fmt::format("+{}", size) : "");
}

}  // namespace shoal
