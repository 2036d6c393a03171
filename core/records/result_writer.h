#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "core/records/csv.h"
#include "core/records/records.h"
#include "core/scenario/scenario.h"

namespace shoal {

struct ResultOptions {
    bool force = false;   ///< replace the results that the folder holds
    bool tracks = false;  ///< also write tracks.csv
    CsvDialect dialect = CsvDialect::Standard;
};

/// What run.json states, besides the program's version and the seed.
struct RunSummary {
    int modelVersion = 0;
    Tick steps = 0;  ///< since tick 0
    std::uint64_t agentSteps = 0;
    double wallSeconds = 0;
    std::string stateHash{};
    double sampleSeconds = 1;
    Tick continuedFrom = 0;  ///< of a continued run: the folder holds the records after this tick
    std::string branch = "main";
    bool interrupted = false;
};

/// Takes the share done, from 0 to 1, and returns false to cancel.
using ProgressCallback = std::function<bool(double)>;

/// Whether a folder holds any file that a ResultWriter would replace.
bool holdsResults(const std::filesystem::path& folder);

/// Streams one run into a result folder, in flat memory. A write that fails throws std::system_error.
/// run.json comes last, so a folder without one is incomplete.
class ResultWriter {
public:
    /// Makes the folder and writes scenario.toml. `scenario` is the one at tick 0, with any live edits as
    /// scheduled commands. Throws InputError when the folder holds results and `force` is off.
    ResultWriter(const std::filesystem::path& folder, const Scenario& scenario,
                 const ResultOptions& options = {});
    ~ResultWriter();

    void write(const RecordBatch& batch);
    /// Returns false when canceled.
    bool write(const Records& records, const ProgressCallback& progress = {});
    /// Closes the tables and writes run.json.
    void finish(const RunSummary& summary);

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

}  // namespace shoal
