#include "core/records/records.h"

#include "core/records/chunk.h"
#include "core/records/series_index.h"

namespace shoal {

Series Records::series(const SeriesKey& key) const {
    if (!index) return {};
    if (std::optional<Series> found = index->find(key)) return *std::move(found);
    const bool ofBreather = key.measure == Measure::Oxygen || key.measure == Measure::Depth;
    if (!ofBreather || index->chartsEveryBreather()) return {};

    ChunkPool pool(SIZE_MAX);
    Series gathered;
    oxygen.forEach([&](const OxygenSample& sample) {
        if (sample.id != key.subject) return;
        gathered.append({sample.tick, key.measure == Measure::Oxygen ? sample.oxygen : sample.depth}, pool);
    });
    return gathered;
}

std::vector<Breather> Records::breathers(Tick from, Tick to) const {
    if (!index) return {};
    std::vector<Breather> found = index->breathers();
    std::erase_if(found,
                  [&](const Breather& breather) { return breather.last < from || breather.first > to; });
    return found;
}

std::optional<EventRecord> Records::death(CreatureId id, Tick from) const {
    constexpr std::size_t kBlock = kChunkRows<EventRecord>;
    const std::size_t first = events.lowerBound(from);
    std::optional<EventRecord> found;
    for (std::size_t end = events.size(); end > first && !found;) {
        const std::size_t begin = std::max(first, (end - 1) / kBlock * kBlock);
        events.forBlocks(begin, end, [&](std::span<const EventRecord> rows) {
            for (const EventRecord& row : rows) {
                if (row.kind == EventKind::Death && row.id == id) found = row;
            }
        });
        end = begin;
    }
    return found;
}

}  // namespace shoal
