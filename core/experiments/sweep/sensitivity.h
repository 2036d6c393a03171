#pragma once

#include <array>
#include <span>

#include "core/experiments/sweep/sweep_summary.h"

namespace shoal {

/// How much each varied key matters to one measure, apart from the noise of the seeds.
struct Sensitivity {
    std::size_t groups = 0;  ///< in which every run has a value; with fewer than two, nothing is estimated
    /// For each key, the indices that sensitivityIndexNames() names.
    std::vector<std::array<Estimate, 2>> keys{};
    /// Between the seeds of one combination.
    double noiseDeviation = kNoValue;
    Estimate noiseShare{};  ///< of the measure's whole variance
};

/// mu_star and sigma, or first_order and total_order.
std::array<std::string_view, 2> sensitivityIndexNames(const SensitivityDesign& design);

/// What a run gives to the analysis: its measure, or the duration for an extinction that did not come.
double sensitivityValue(const SweepMeasure& measure, std::size_t index, const RunResult& run);

/// `values` has one for each of the plan's runs, in their order, and NaN where there is none. Finds nothing
/// in a plan that is no sensitivity analysis, or in a stored one with a single seed, whose noise would count
/// as every key's effect.
Sensitivity analyzeSensitivity(const SweepPlan& plan, std::span<const double> values);

}  // namespace shoal
