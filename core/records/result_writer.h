#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/base/output_folder.h"
#include "core/base/progress.h"
#include "core/records/csv.h"
#include "core/records/records.h"
#include "core/scenario/scenario.h"

namespace shoal {

struct ResultOptions {
    bool force = false;   ///< replace the results that the folder holds
    bool tracks = false;  ///< also write tracks.csv
    CsvDialect dialect = CsvDialect::Standard;
    bool wait = false;  ///< for another writer of the folder, instead of refusing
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

/// The files that a ResultWriter writes, each after `prefix`.
FileNames resultFileNames(const Scenario& scenario, const ResultOptions& options,
                          const std::string& prefix = {});

/// Streams one run into a result folder, in flat memory. A write that fails throws std::system_error.
/// run.json comes last, so a folder without one is incomplete.
class ResultWriter {
public:
    /// Writes scenario.toml into a folder that lists resultFileNames(), or into its subfolder `prefix`, which
    /// ends in a slash. `scenario` is the one at tick 0, with any live edits as scheduled commands.
    ResultWriter(const OutputFolder& folder, const Scenario& scenario, const ResultOptions& options,
                 const std::string& prefix = {});
    /// Claims the folder first, and throws as OutputFolder::claim() does.
    ResultWriter(const std::filesystem::path& folder, const Scenario& scenario,
                 const ResultOptions& options = {});
    ~ResultWriter();

    void write(const RecordBatch& batch);
    void write(const Records& records, const Progress& progress = {});
    /// Of all tables so far.
    std::uint64_t bytes() const;
    /// Waits until the tables are on the disk, and then writes run.json.
    void finish(const RunSummary& summary);

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

}  // namespace shoal
