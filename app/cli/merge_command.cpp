#include "app/cli/merge_command.h"

#include <fmt/format.h>

#include "app/cli/common_options.h"
#include "app/cli/console.h"
#include "core/experiments/sweep/sweep_merge.h"
#include "core/scenario/text.h"

namespace shoal::cli {
namespace {

class MergeCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("DIR", "The folder that the sweep's shards wrote to.", into(folder_, parsePath));
        declareDialect(arguments, dialect_);
    }

    int run() override { return mergeAndReport(SweepFolder::join(folder_), dialect_); }

private:
    std::filesystem::path folder_;
    CsvDialect dialect_ = CsvDialect::Standard;
};

}  // namespace

int mergeAndReport(const SweepFolder& folder, CsvDialect dialect) {
    const MergeReport report = mergeSweep(folder, dialect);
    sayEach(folder.output().takeNotes());
    const std::size_t runs = folder.plan().runs();
    say(fmt::format("{} of {} runs are in {}, with their means in summary.csv", runs - report.missing.size(),
                    runs, pathToUtf8(folder.path() / "runs.csv")));
    if (folder.plan().sensitivity()) {
        say(folder.plan().seeds().size() > 1
                ? "Each key's effect is in sensitivity.csv, and that of the seeds in noise.csv"
                : "sensitivity.csv is empty: one seed cannot tell an effect from noise. Run the analysis "
                  "again.");
    }
    if (report.missing.size() > 0) {
        say("Missing runs: " + report.missing.text() + ". Run the sweep again to do only those.",
            MessageKind::MissingRuns);
    }
    if (report.failed.size() > 0)
        say("Failed runs: " + report.failed.text() + ". The note column says why.", MessageKind::FailedRuns);
    return report.missing.size() + report.failed.size() == 0 ? kExitDone : kExitFailed;
}

std::unique_ptr<Subcommand> makeMergeCommand() {
    return std::make_unique<MergeCommand>();
}

}  // namespace shoal::cli
