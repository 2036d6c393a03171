#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/scenario/scenario_file.h"

namespace shoal {

inline constexpr int kSweepFormat = 1;
inline constexpr std::size_t kMaxSweepRuns = 1'000'000;

/// An experiment as its author states it, on the command line or in a sweep file. SweepPlan checks it.
struct Sweep {
    std::filesystem::path scenario{};  ///< a built-in name or a file
    std::vector<Setting> settings{};
    std::vector<Setting> varied{};  ///< each value is A,B,C or FROM:TO:STEP, or FROM:TO to be sampled
    std::string seeds{};            ///< such as 1..20 or 3,5,8; empty for the scenario's own
    double duration = 0;
    double burnIn = 0;  ///< seconds left out of the means
    double sample = 1;
    std::int64_t hypercube = 0;  ///< points of a Latin hypercube over the FROM:TO ranges
    std::int64_t hypercubeSeed = 1;
    std::vector<std::string> stopWhen{};  ///< "extinct", or such as "dolphin=0", "fish<10" and "fish>5000"
    bool series = false;                  ///< keep every run's result folder
    /// Groups of a sensitivity analysis over the FROM:TO ranges, which hypercubeSeed draws too.
    std::int64_t morris = 0;
    std::int64_t sobol = 0;
    /// Rows of parameters, as a column A,B,C for each key. The key `seed` gives each row its own.
    std::vector<Setting> design{};
    std::vector<int> designLines{};  ///< of the rows in their file, for messages

    /// Of a folder that holds its runs already, so that nothing can be added to it.
    bool begun = false;

    /// Where each key stands in a sweep file, for messages.
    std::map<std::string, Diagnostic> origins{};
    std::vector<Diagnostic> warnings{};  ///< of the sweep file
};

/// Whether a TOML file describes a sweep and not a scenario.
bool isSweepFile(const std::filesystem::path& path);

/// Throws InputError with all of the file's faults.
Sweep loadSweep(const std::filesystem::path& path);

/// The sweep as a file that will lie in `directory`.
std::string sweepToToml(const Sweep& sweep, const std::filesystem::path& directory);

}  // namespace shoal
