#pragma once

#include "core/experiments/fit/comparison.h"
#include "core/records/csv.h"
#include "core/scenario/scenario_file.h"

namespace shoal {

inline constexpr std::size_t kFewestFitRuns = 4;
inline constexpr std::size_t kMaxFitRuns = 10'000;
inline constexpr std::size_t kMaxFreeParameters = 32;

struct FitRequest {
    ScenarioFile scenario{};                ///< its seed is the fit's
    std::vector<Setting> settings{};        ///< those that it was loaded with
    std::vector<Setting> free{};            ///< each value is FROM:TO
    std::optional<SpeciesIndex> species{};  ///< by default speciesLike()
    std::size_t runs = 200;
    double duration = 0;  ///< of each run; 0 for the recording's
    std::filesystem::path folder{};
    bool force = false;
    int jobs = 0;
    CsvDialect dialect = CsvDialect::Standard;
};

/// Gives the request's scenario the recording's head count, and the built-in tank its walls too, except where
/// the request's settings give them. Returns what that changed. Throws InputError.
std::vector<Setting> adoptRecording(FitRequest& request, const Tracks& tracks, std::uint32_t headCount);

struct FittedParameter {
    std::string key{};
    std::string value{};
    Pair interval{};
    Pair range{};
    bool constrained = true;  ///< the interval is less than half of the range

    /// Such as "0.081 to 0.094, searched from 0.03 to 0.2".
    std::string remark() const;
};

struct FitResult {
    std::vector<std::string> backups{};         ///< a note of each file that was kept as one
    std::vector<FittedParameter> parameters{};  ///< none when the start was kept
    Comparison comparison{};                    ///< with the half of the recording that was not fitted
    Distances start{};                          ///< of the scenario as it was given, from the same half
    std::vector<std::string> caveats{};         ///< sentences, such as that it gained nothing
    std::size_t resumed = 0;                    ///< runs that the folder already held
    std::size_t unusable = 0;
};

/// Fits the free parameters to the first half of a recording, and writes fitted.toml and the tables. The runs
/// are sweeps within the folder, so the same request resumes. `progress` is
/// called on any thread. Throws InputError and std::system_error.
FitResult fitScenario(const FitRequest& request, const Tracks& tracks, const std::string& name,
                      const Progress& progress = {});

}  // namespace shoal
