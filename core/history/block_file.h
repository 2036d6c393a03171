#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "core/base/atomic_file.h"
#include "core/base/progress.h"

// The container of a .shoal file: a header, then compressed blocks, of which the last is the manifest.

namespace shoal {

inline constexpr std::size_t kBlockFileHeaderBytes = 40;

struct BlockRef {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// How far a file's blocks reach, and their checksum.
struct BlockFileEnd {
    std::uint64_t length = kBlockFileHeaderBytes;
    std::uint32_t checksum = 0;

    void extend(std::string_view bytes);
};

/// The header that makes the blocks up to `end` the file's contents.
std::string blockFileHeader(const BlockFileEnd& end, std::uint64_t manifestOffset);

class BlockFileWriter {
public:
    /// Continues after `end`. What a header already covers is not touched before commit().
    BlockFileWriter(OutputFile& file, BlockFileEnd end);

    BlockRef add(std::string_view frame);
    /// Adds the manifest and waits for the disk. Then one small write to the header switches to the new
    /// contents.
    void commit(std::string_view manifestFrame);
    const BlockFileEnd& end() const { return end_; }

private:
    OutputFile& file_;
    BlockFileEnd end_;
};

class BlockFileReader {
public:
    /// Checks the header and every byte that it covers. Throws InputError or DamagedData, without the path.
    BlockFileReader(const std::filesystem::path& path, const Progress& progress);

    std::string read(BlockRef block);
    int format() const { return format_; }
    BlockRef manifest() const { return manifest_; }

private:
    std::string readBytes(std::uint64_t offset, std::uint64_t size);

    std::ifstream file_;
    int format_ = 0;
    std::uint64_t length_ = 0;
    BlockRef manifest_;
};

}  // namespace shoal
