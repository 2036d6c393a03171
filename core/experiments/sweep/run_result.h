#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/experiments/sweep/sweep_measures.h"
#include "core/records/csv.h"

namespace shoal {

/// A run's head counts are kept at its start and after each of this many equal parts of the duration.
inline constexpr std::size_t kCountIntervals = 100;

struct RunResult {
    enum class Status : std::uint8_t { Done, Stopped, Failed };

    RunNumber run = 0;
    Status status = Status::Done;
    double endSeconds = 0;
    std::string stateHash{};
    std::string note{};                   ///< the condition that stopped it, or why it failed
    std::vector<double> measures{};       ///< as in sweepMeasures(); NaN where one does not apply
    std::vector<std::uint32_t> counts{};  ///< by time, then species; shorter in a run that ended early
};

inline constexpr std::array<std::string_view, 3> kRunStatusNames{"done", "stopped", "failed"};
inline constexpr const char* kOutOfMemoryNote = "out of memory";

struct MeasureOptions {
    std::filesystem::path resultFolder{};  ///< where to write the run's own result files, if anywhere
    CsvDialect dialect = CsvDialect::Standard;
};

/// Simulates one run on this thread. A run that fails is a result, but a file that cannot be written throws
/// std::system_error.
RunResult measureRun(const SweepPlan& plan, RunNumber run, const MeasureOptions& options = {},
                     const Progress& progress = {});

}  // namespace shoal
