#pragma once

#include "core/experiments/sweep/sweep_folder.h"

namespace shoal {

/// Share `index` of `count`, from 1: the runs index, index + count, index + 2 count, ...
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;

    bool holds(RunNumber run) const { return (run - 1) % count == index - 1; }
};

struct SweepCounts {
    std::size_t total = 0;     ///< runs in the shard
    std::size_t resumed = 0;   ///< of those, already finished at the start
    std::size_t finished = 0;  ///< the resumed and the failed among them
    std::size_t failed = 0;
};

struct SweepOptions {
    int jobs = 0;  ///< 0 is one for each core
    Shard shard{};
    bool retryFailed = false;
    CsvDialect dialect = CsvDialect::Standard;
    /// These two and the progress are called one at a time, on any thread. onResult comes once a run is on
    /// the disk, and onCounts at the start and after that.
    std::function<void(const SweepCounts&)> onCounts{};
    std::function<void(const RunResult&)> onResult{};
};

/// The cores that this process may use.
int availableCores();

/// Does the shard's runs that the folder lacks, every combination's first seed first. `progress` is that of
/// those runs. Throws std::system_error when a result cannot be written.
SweepCounts runSweep(const SweepFolder& folder, const SweepOptions& options = {},
                     const Progress& progress = {});

struct SweepEstimate {
    double coreSeconds = 0;
    double bytes = 0;
};

/// What the whole sweep will take, from a short trial of a few combinations.
SweepEstimate estimateSweep(const SweepPlan& plan);

}  // namespace shoal
