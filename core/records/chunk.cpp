#include "core/records/chunk.h"

#include <system_error>

namespace shoal {
namespace {

/// A chunk, its blob and their places in lists.
constexpr std::size_t kChunkOverheadBytes = 400;
constexpr std::size_t kSpillRetryBytes = std::size_t{1} << 20;

}  // namespace

void ChunkCache::setLimit(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    limit_ = bytes;
}

void ChunkCache::keep(std::shared_ptr<const void> rows, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    kept_.emplace_back(std::move(rows), bytes);
    bytes_ += bytes;
    while (bytes_ > limit_ && kept_.size() > 1) {
        bytes_ -= kept_.front().second;
        kept_.pop_front();
    }
}

std::shared_ptr<const void> Chunk::load() const {
    {
        const std::scoped_lock lock(mutex_);
        if (resident_) return resident_;
        if (auto rows = cached_.lock()) return rows;
    }
    std::shared_ptr<const void> rows = decode_(spilled_->unpacked());
    cache_->keep(rows, bytes_);
    const std::scoped_lock lock(mutex_);
    cached_ = rows;
    return rows;
}

std::string Chunk::frame() const {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const void> resident = resident_;
    lock.unlock();
    return resident ? compressBytes(encode_(resident.get())) : spilled_->frame();
}

std::shared_ptr<Chunk> ChunkPool::adopt(std::shared_ptr<Chunk> chunk) {
    const std::scoped_lock lock(mutex_);
    residentBytes_ += chunk->bytes_;
    overhead_ += kChunkOverheadBytes;
    resident_.push_back(chunk);
    return chunk;
}

void ChunkPool::setBudget(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    budget_ = bytes;
    cache_->setLimit(cacheLimit());
}

bool ChunkPool::trySpill(Blob& blob) {
    try {
        if (!file_) file_ = std::make_shared<SpillFile>();
        blob.spill(file_);
        error_.clear();
        return true;
    } catch (const std::system_error& error) {
        error_ = error.what();
        return false;
    }
}

void ChunkPool::spill(Blob& blob) {
    const std::scoped_lock lock(mutex_);
    trySpill(blob);
}

void ChunkPool::trim() {
    const std::scoped_lock lock(mutex_);
    if (residentBytes_ < retryAbove_) return;
    retryAbove_ = 0;
    while (!resident_.empty() && residentBytes_ + overhead_ + cacheLimit() > budget_) {
        Chunk& chunk = *resident_.front();
        auto blob = std::make_unique<Blob>(chunk.frame());
        if (!trySpill(*blob)) {
            retryAbove_ = residentBytes_ + kSpillRetryBytes;
            return;
        }
        {
            const std::scoped_lock chunkLock(chunk.mutex_);
            chunk.spilled_ = std::move(blob);
            chunk.cache_ = cache_;
            chunk.resident_.reset();
        }
        residentBytes_ -= chunk.bytes_;
        resident_.pop_front();
    }
}

std::size_t ChunkPool::memoryBytes() const {
    const std::scoped_lock lock(mutex_);
    return residentBytes_ + overhead_ + (file_ ? cacheLimit() : 0);
}

std::string ChunkPool::error() const {
    const std::scoped_lock lock(mutex_);
    return error_;
}

}  // namespace shoal
