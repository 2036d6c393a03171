#pragma once

#include <memory>

#include "core/records/records.h"

namespace shoal {

/// The writing side of one branch's records, for one thread. Readers take copies of records().
class RecordStore {
public:
    explicit RecordStore(std::shared_ptr<ChunkPool> pool);
    /// Starts with another branch's records up to a tick, and shares their chunks.
    RecordStore(std::shared_ptr<ChunkPool> pool, const Records& parent, Tick tick);

    /// Takes whole ticks, none earlier than the last. Returns whether the batch held anything.
    bool append(const RecordBatch& batch);

    const Records& records() const { return records_; }

private:
    std::shared_ptr<ChunkPool> pool_;
    std::shared_ptr<SeriesIndex> index_;
    Records records_;
};

}  // namespace shoal
