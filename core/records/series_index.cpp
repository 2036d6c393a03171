#include "core/records/series_index.h"

#include <cmath>

#include "core/records/chunk.h"

namespace shoal {
namespace {

/// The tails of a series' levels, on average.
constexpr std::size_t kSeriesOverheadBytes = 6000;

}  // namespace

void SeriesIndex::put(const SeriesKey& key, Tick tick, double value) {
    if (!std::isfinite(value)) return;
    const std::scoped_lock lock(mutex_);
    const auto [entry, added] = series_.try_emplace(key);
    if (added) pool_->addOverhead(kSeriesOverheadBytes);
    entry->second.append({tick, value}, *pool_);
}

void SeriesIndex::add(std::span<const PopulationSample> rows) {
    for (const PopulationSample& row : rows) put({Measure::Population, row.species}, row.tick, row.count);
}

void SeriesIndex::add(std::span<const ResourceSample> rows) {
    for (const ResourceSample& row : rows) {
        put({Measure::Kelp}, row.tick, row.kelp);
        put({Measure::Plankton}, row.tick, row.plankton);
    }
}

bool SeriesIndex::admit(const OxygenSample& sample) {
    if (sample.tick != census_.tick) {
        previousCensus_ = census_;
        census_ = {.tick = sample.tick};
    }
    census_.highestId = std::max(census_.highestId, sample.id);
    auto breather = breathers_.find(sample.id);
    const std::scoped_lock lock(mutex_);
    if (breather == breathers_.end()) {
        // One that was passed over stays out, so that no series lacks its beginning.
        if (sample.id <= previousCensus_.highestId || previousCensus_.charted >= kMaxChartedBreathers) {
            passedOver_ = true;
            return false;
        }
        ++previousCensus_.charted;
        breather = breathers_.emplace(sample.id, Breather{sample.id, sample.species, sample.tick}).first;
    }
    breather->second.last = sample.tick;
    ++census_.charted;
    return true;
}

void SeriesIndex::add(std::span<const OxygenSample> rows) {
    for (const OxygenSample& row : rows) {
        if (!admit(row)) continue;
        put({Measure::Oxygen, row.id}, row.tick, row.oxygen);
        put({Measure::Depth, row.id}, row.tick, row.depth);
    }
}

void SeriesIndex::add(std::span<const SchoolSample> rows) {
    for (const SchoolSample& row : rows) {
        beginTick(row.tick);
        SchoolSample& largest = pendingSchools_[row.species];
        if (row.size > largest.size) largest = row;
    }
}

void SeriesIndex::count(Measure measure, SpeciesIndex species, int detail) {
    const auto countFor = [&](SpeciesIndex subject) {
        ++pendingCounts_[{measure, subject}];
        if (detail != kEveryDetail) ++pendingCounts_[{measure, subject, detail}];
    };
    countFor(kNoSpecies);
    if (species != kNoSpecies) countFor(species);
}

void SeriesIndex::add(std::span<const HuntRecord> rows) {
    for (const HuntRecord& row : rows) {
        beginTick(row.tick);
        count(Measure::Hunts, row.hunterSpecies, static_cast<int>(row.outcome));
    }
}

void SeriesIndex::add(std::span<const EventRecord> rows) {
    for (const EventRecord& row : rows) {
        beginTick(row.tick);
        if (row.kind == EventKind::Birth) count(Measure::Births, row.species, kEveryDetail);
        if (row.kind == EventKind::Death) count(Measure::Deaths, row.species, static_cast<int>(row.cause));
        if (row.kind == EventKind::Alarm) count(Measure::Alarms, row.species, kEveryDetail);
        if (row.kind == EventKind::Breath) count(Measure::Breaths, row.species, kEveryDetail);
    }
}

void SeriesIndex::beginTick(Tick tick) {
    if (tick != pendingTick_) flush();
    pendingTick_ = tick;
}

void SeriesIndex::flush() {
    for (const auto& [key, added] : pendingCounts_) {
        const auto known = series_.find(key);
        const auto total = known == series_.end() ? std::nullopt : known->second.at(kLastTick);
        put(key, pendingTick_, (total ? total->value : 0) + added);
    }
    for (const auto& [species, school] : pendingSchools_) {
        put({Measure::Polarization, species}, pendingTick_, school.polarization);
        put({Measure::Milling, species}, pendingTick_, school.milling);
        put({Measure::NearestNeighbor, species}, pendingTick_, school.nearestNeighbor);
        put({Measure::SchoolSize, species}, pendingTick_, school.size);
    }
    pendingCounts_.clear();
    pendingSchools_.clear();
}

void SeriesIndex::inherit(const SeriesIndex& parent, Tick tick, const Table<OxygenSample>& oxygen) {
    std::unique_lock lock(parent.mutex_);
    const auto series = parent.series_;
    passedOver_ = parent.passedOver_;
    lock.unlock();
    for (const auto& [key, whole] : series) {
        Series kept = whole.upTo(tick);
        if (!kept.points().empty()) series_.emplace(key, std::move(kept));
    }
    pool_->addOverhead(series_.size() * kSeriesOverheadBytes);
    for (Breather breather : parent.breathers()) {
        const auto kept = series_.find({Measure::Oxygen, breather.id});
        if (kept == series_.end()) continue;
        const Table<SeriesPoint>& points = kept->second.points();
        breather.last = points.at(points.size() - 1).tick;
        breathers_.emplace(breather.id, breather);
    }
    if (oxygen.empty()) return;
    census_.tick = oxygen.at(oxygen.size() - 1).tick;
    oxygen.forEach(
        [&](const OxygenSample& sample) {
            census_.highestId = std::max(census_.highestId, sample.id);
            census_.charted += breathers_.count(sample.id);
        },
        census_.tick);
}

std::optional<Series> SeriesIndex::find(const SeriesKey& key) const {
    const std::scoped_lock lock(mutex_);
    const auto entry = series_.find(key);
    if (entry == series_.end()) return std::nullopt;
    return entry->second;
}

std::vector<Breather> SeriesIndex::breathers() const {
    std::vector<Breather> all;
    const std::scoped_lock lock(mutex_);
    all.reserve(breathers_.size());
    for (const auto& [id, breather] : breathers_) all.push_back(breather);
    return all;
}

bool SeriesIndex::chartsEveryBreather() const {
    const std::scoped_lock lock(mutex_);
    return !passedOver_;
}

}  // namespace shoal
