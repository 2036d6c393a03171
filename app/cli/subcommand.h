#pragma once

#include "app/arguments/arguments.h"

namespace shoal::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

class Subcommand {
public:
    virtual ~Subcommand() = default;

    virtual void declare(Arguments& arguments) = 0;
    /// Returns the exit status. InputError ends the program with kExitBadInput, any other with kExitFailed.
    virtual int run() = 0;
};

// Each subcommand is a line here, and a file that defines its factory.
// clang-format off
#define SHOAL_SUBCOMMANDS(S) \
    S("run", makeRunCommand, "Simulate a scenario and write its result files.") \
    S("sweep", makeSweepCommand, "Run a scenario over many parameter values and seeds.") \
    S("merge", makeMergeCommand, "Join the shards of a sweep, and name the runs that are missing.") \
    S("measure", makeMeasureCommand, "Measure the tracks of real or simulated animals, or a depth logger's dives.") \
    S("fit", makeFitCommand, "Find the parameters with which a scenario swims like real tracks.") \
    S("train", makeTrainCommand, "Train a neural network to steer a species.") \
    S("bench", makeBenchCommand, "Time whole steps beside a textbook implementation.") \
    S("check", makeCheckCommand, "Validate a scenario and print it with every value stated.") \
    S("params", makeParamsCommand, "List every key with its unit, range, default and meaning.")
// clang-format on

#define SHOAL_DECLARE_FACTORY(name, factory, summary) std::unique_ptr<Subcommand> factory();
SHOAL_SUBCOMMANDS(SHOAL_DECLARE_FACTORY)

/// How this program was started, as a path that works from any folder.
const std::string& programPath();

}  // namespace shoal::cli
