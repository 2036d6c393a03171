#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "core/records/records.h"

namespace shoal {

/// The series of one branch, derived from its records. One thread adds; readers hold the lock only while they
/// copy a handle.
class SeriesIndex {
public:
    explicit SeriesIndex(std::shared_ptr<ChunkPool> pool) : pool_(std::move(pool)) {}

    // Rows of one tick may arrive in several calls; flush() says that the tick is complete.
    void add(std::span<const PopulationSample> rows);
    void add(std::span<const ResourceSample> rows);
    void add(std::span<const OxygenSample> rows);
    void add(std::span<const SchoolSample> rows);
    void add(std::span<const HuntRecord> rows);
    void add(std::span<const EventRecord> rows);
    void add(std::span<const TrackSample> /*rows*/) {}
    void add(std::span<const DiveRecord> /*rows*/) {}
    void flush();

    /// Starts an empty index as another was at a tick. `oxygen` is that branch's table up to the tick.
    void inherit(const SeriesIndex& parent, Tick tick, const Table<OxygenSample>& oxygen);

    std::optional<Series> find(const SeriesKey& key) const;
    std::vector<Breather> breathers() const;
    bool chartsEveryBreather() const;

private:
    void put(const SeriesKey& key, Tick tick, double value);
    void beginTick(Tick tick);
    void count(Measure measure, SpeciesIndex species, int detail);
    bool admit(const OxygenSample& sample);

    std::shared_ptr<ChunkPool> pool_;
    mutable std::mutex mutex_;
    std::map<SeriesKey, Series> series_;
    std::map<CreatureId, Breather> breathers_;
    bool passedOver_ = false;

    Tick pendingTick_ = 0;
    std::map<SeriesKey, double> pendingCounts_;
    std::map<SpeciesIndex, SchoolSample> pendingSchools_;

    /// One oxygen sample's highest id, and how many of its breathers have series.
    struct Census {
        Tick tick = -1;
        CreatureId highestId = kNoCreature;
        std::size_t charted = 0;
    };
    Census census_;
    Census previousCensus_;
};

}  // namespace shoal
