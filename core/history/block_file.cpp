#include "core/history/block_file.h"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <cerrno>
#include <system_error>

#include "core/base/error.h"
#include "core/history/saved_run.h"
#include "core/records/packing.h"

namespace shoal {
namespace {

/// The high bit and the line ending show up a transfer that treated the file as text.
constexpr std::string_view kSavedRunMagic = "\x89SHOAL\r\n";

std::uint32_t mirroredBits(std::uint32_t value) {
    std::uint32_t mirrored = 0;
    for (int bit = 0; bit < 32; ++bit) mirrored = (mirrored << 1U) | ((value >> bit) & 1U);
    return mirrored;
}

/// CRC-32 as in zip and PNG, continued from the checksum of the bytes before.
std::uint32_t continuedCrc(std::uint32_t before, std::string_view bytes) {
    boost::crc_32_type crc(mirroredBits(~before));
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

}  // namespace

void BlockFileEnd::extend(std::string_view bytes) {
    length += bytes.size();
    checksum = continuedCrc(checksum, bytes);
}

std::string blockFileHeader(const BlockFileEnd& end, std::uint64_t manifestOffset) {
    Packer header;
    header.bytes() = kSavedRunMagic;
    header.put<std::uint64_t>(kSavedRunFormat);
    header.put(end.length);
    header.put(manifestOffset);
    header.put(end.checksum);
    header.put(continuedCrc(0, header.bytes()));
    return header.bytes();
}

BlockFileWriter::BlockFileWriter(OutputFile& file, BlockFileEnd end) : file_(file), end_(end) {
    file_.seek(end_.length);
}

BlockRef BlockFileWriter::add(std::string_view frame) {
    const BlockRef block{end_.length, frame.size()};
    file_.write(frame);
    end_.extend(frame);
    return block;
}

void BlockFileWriter::commit(std::string_view manifestFrame) {
    const BlockRef manifest = add(manifestFrame);
    file_.sync();
    file_.seek(0);
    file_.write(blockFileHeader(end_, manifest.offset));
    file_.sync();
}

BlockFileReader::BlockFileReader(const std::filesystem::path& path, const Progress& progress) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (!error) file_.open(path, std::ios::binary);
    if (!error && !file_) error.assign(errno, std::generic_category());
    if (error) throw InputError("cannot be read: " + error.message());
    if (size == 0) throw InputError("is empty");

    const std::string header = readBytes(0, std::min<std::uint64_t>(size, kBlockFileHeaderBytes));
    if (!kSavedRunMagic.starts_with(header.substr(0, kSavedRunMagic.size()))) {
        throw InputError("is not a saved run of Shoal");
    }
    if (header.size() < kBlockFileHeaderBytes) throw InputError("is truncated: it ends within its header");
    Unpacker in(header);
    in.take(kSavedRunMagic.size());
    const auto format = in.get<std::uint64_t>();
    length_ = in.get<std::uint64_t>();
    manifest_.offset = in.get<std::uint64_t>();
    const auto checksum = in.get<std::uint32_t>();
    if (in.get<std::uint32_t>() != continuedCrc(0, std::string_view(header).substr(0, header.size() - 4))) {
        throw DamagedData("its header does not match its checksum");
    }
    if (format > kSavedRunFormat) {
        throw InputError(
            fmt::format("has format {}, and this program reads up to {}; open it with a newer Shoal", format,
                        kSavedRunFormat));
    }
    if (size < length_)
        throw InputError(fmt::format("is truncated: it has {} of its {} bytes", size, length_));
    if (format == 0 || manifest_.offset >= length_) throw DamagedData("its header is not valid");
    format_ = static_cast<int>(format);
    manifest_.size = length_ - manifest_.offset;

    constexpr std::uint64_t kPiece = 1 << 20;
    BlockFileEnd checked;
    while (checked.length < length_) {
        checked.extend(readBytes(checked.length, std::min(kPiece, length_ - checked.length)));
        progress(checked.length, length_);
    }
    if (checked.checksum != checksum) throw DamagedData("its contents do not match their checksum");
}

std::string BlockFileReader::read(BlockRef block) {
    if (block.offset < kBlockFileHeaderBytes || block.offset > length_ ||
        block.size > length_ - block.offset) {
        throw DamagedData("a block lies outside the file");
    }
    return readBytes(block.offset, block.size);
}

std::string BlockFileReader::readBytes(std::uint64_t offset, std::uint64_t size) {
    std::string bytes(size, '\0');
    file_.seekg(static_cast<std::streamoff>(offset));
    if (!file_.read(bytes.data(), static_cast<std::streamsize>(size)))
        throw InputError("cannot be read to its end");
    return bytes;
}

}  // namespace shoal
