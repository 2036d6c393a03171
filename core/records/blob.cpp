#include "core/records/blob.h"

#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "core/base/atomic_file.h"
#include "core/records/packing.h"

namespace shoal {
namespace {

/// Above the checkpoint of the largest world that a scenario allows.
constexpr std::uint64_t kMaxBlobBytes = std::uint64_t{8} << 30;

[[noreturn]] void throwSpillError(const char* what) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(), what);
}

}  // namespace

std::string compressBytes(std::string_view raw) {
    std::string frame(ZSTD_compressBound(raw.size()), '\0');
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), raw.data(), raw.size(), 1);
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    frame.resize(size);
    frame.shrink_to_fit();
    return frame;
}

std::string decompressBytes(std::string_view frame, std::uint64_t limit) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, 24);
    const std::uint64_t claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (claimed > limit) throw DamagedData("a block has no valid size");

    std::string raw;
    ZSTD_inBuffer in{frame.data(), frame.size(), 0};
    ZSTD_outBuffer out{nullptr, 0, 0};
    for (std::size_t pending = 1; pending != 0;) {
        if (out.pos == raw.size()) {
            if (out.pos > claimed) throw DamagedData("a block is longer than it claims");
            raw.resize(std::min<std::uint64_t>(claimed + 1, std::max(2 * raw.size(), 8 * frame.size())));
            out.dst = raw.data();
            out.size = raw.size();
        } else if (in.pos == in.size) {
            throw DamagedData("a block ends too soon");
        }
        pending = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(pending) != 0) throw DamagedData("a block does not decompress");
    }
    raw.resize(out.pos);
    return raw;
}

std::uint64_t nextStorageSerial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

SpillFile::SpillFile() {
    const auto path = std::filesystem::temp_directory_path() / ("shoal-history-" + uniqueFileSuffix());
    OutputFile(path, OutputFile::Mode::CreateNew).close();
    std::error_code error;
    std::filesystem::permissions(
        path, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write, error);
    // Unbuffered, so that a failed write leaves nothing behind and a read sees every write.
    writer_.rdbuf()->pubsetbuf(nullptr, 0);
    reader_.rdbuf()->pubsetbuf(nullptr, 0);
    writer_.open(path, std::ios::binary | std::ios::in | std::ios::out);
    reader_.open(path, std::ios::binary);
    // Where an open file can lose its name, not even a crash leaves it behind.
    if (!std::filesystem::remove(path, error)) leftover_ = path;
    if (!writer_ || !reader_) throwSpillError("cannot open a temporary file");
}

SpillFile::~SpillFile() {
    writer_.close();
    reader_.close();
    std::error_code ignored;
    if (!leftover_.empty()) std::filesystem::remove(leftover_, ignored);
}

std::uint64_t SpillFile::append(std::string_view bytes) {
    const std::scoped_lock lock(writing_);
    writer_.clear();
    writer_.seekp(static_cast<std::streamoff>(size_));
    if (!writer_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
        throwSpillError("cannot write to the temporary folder");
    }
    size_ += bytes.size();
    return size_ - bytes.size();
}

std::string SpillFile::read(std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    const std::scoped_lock lock(reading_);
    reader_.clear();
    reader_.seekg(static_cast<std::streamoff>(offset));
    if (!reader_.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throwSpillError("cannot read history from the temporary folder");
    }
    return bytes;
}

Blob::Blob(std::string frame)
    : size_(frame.size()), resident_(std::make_shared<const std::string>(std::move(frame))) {}

std::size_t Blob::memoryBytes() const {
    const std::scoped_lock lock(mutex_);
    return resident_ ? size_ : 0;
}

std::string Blob::frame() const {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const std::string> resident = resident_;
    lock.unlock();
    return resident ? *resident : file_->read(offset_, size_);
}

std::string Blob::unpacked() const {
    return decompressBytes(frame(), kMaxBlobBytes);
}

void Blob::spill(const std::shared_ptr<SpillFile>& file) {
    if (memoryBytes() == 0) return;
    const std::uint64_t offset = file->append(frame());
    const std::scoped_lock lock(mutex_);
    if (!resident_) return;
    file_ = file;
    offset_ = offset;
    resident_.reset();
}

}  // namespace shoal
