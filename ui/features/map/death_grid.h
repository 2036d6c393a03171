#pragma once

#include <optional>
#include <vector>

#include "core/records/records.h"
#include "core/scenario/scenario.h"

namespace shoal::ui {

struct DeathChoice {
    std::optional<DeathCause> cause{};  ///< without it, all
    SpeciesIndex species = kNoSpecies;  ///< kNoSpecies: all
};

/// The deaths of one branch, counted in squares of the sea floor. Following a run costs only its new events.
class DeathGrid {
public:
    DeathGrid(const Scenario& scenario, DeathChoice choice);

    /// Counts toward `tick`, forward or back, for a moment at most. True when it has arrived.
    bool catchUp(const Table<EventRecord>& events, Tick tick);

    /// Of a square, m. The squares start at the world's least x and z.
    double side() const { return side_; }
    int columns() const { return columns_; }
    int rows() const { return static_cast<int>(counts_.size()) / columns_; }
    std::int64_t at(int column, int row) const {
        return counts_[static_cast<std::size_t>(row) * columns_ + column];
    }
    std::int64_t most() const { return std::ranges::max(counts_); }
    std::int64_t total() const { return total_; }
    /// Those from a saved run that is older than the recording of places.
    std::int64_t unplaced() const { return unplaced_; }

private:
    void count(const EventRecord& event, int change);

    DeathChoice choice_;
    Triple world_;
    double side_;
    int columns_;
    std::vector<std::int64_t> counts_;
    std::int64_t total_ = 0;
    std::int64_t unplaced_ = 0;
    std::size_t counted_ = 0;  ///< events
};

}  // namespace shoal::ui
