#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace shoal {

/// One zstd frame.
std::string compressBytes(std::string_view raw);
/// Memory follows the data that really unpacks, not the size that the frame claims. Throws DamagedData.
std::string decompressBytes(std::string_view frame, std::uint64_t limit);

/// A number that nothing else in this process gets, by which a save knows what it has already written.
std::uint64_t nextStorageSerial();

/// A private temporary file that only grows. A read and a write never wait for each other.
class SpillFile {
public:
    /// Throws std::system_error.
    SpillFile();
    ~SpillFile();

    /// Returns the offset. Throws std::system_error, and may be tried again.
    std::uint64_t append(std::string_view bytes);
    std::string read(std::uint64_t offset, std::size_t size);

private:
    std::filesystem::path leftover_;
    std::mutex writing_;
    std::fstream writer_;
    std::uint64_t size_ = 0;
    std::mutex reading_;
    std::ifstream reader_;
};

/// Immutable compressed bytes, in memory or in a spill file. Any thread may read them.
class Blob {
public:
    explicit Blob(std::string frame);

    std::uint64_t serial() const { return serial_; }
    std::size_t memoryBytes() const;
    std::string frame() const;
    std::string unpacked() const;
    /// Moves the bytes out of memory. Throws std::system_error, and then keeps them.
    void spill(const std::shared_ptr<SpillFile>& file);

private:
    const std::uint64_t serial_ = nextStorageSerial();
    const std::size_t size_;
    mutable std::mutex mutex_;
    std::shared_ptr<const std::string> resident_;
    std::shared_ptr<SpillFile> file_;
    std::uint64_t offset_ = 0;
};

}  // namespace shoal
