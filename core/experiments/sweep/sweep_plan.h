#pragma once

#include <functional>

#include "core/base/progress.h"
#include "core/experiments/sweep/sensitivity_design.h"
#include "core/experiments/sweep/sweep.h"
#include "core/experiments/sweep/sweep_values.h"

namespace shoal {

/// Runs are numbered from 1, through the seeds of the first combination, then those of the next.
using RunNumber = std::size_t;

/// Runs a scenario in a way of its own, and gives `count` numbers in place of the usual measures.
struct SweepProbe {
    std::size_t count = 0;
    std::function<std::vector<double>(const Scenario&, const Progress&)> measure{};
};

/// A sweep spelled out: which runs there are, and the scenario of each. It never changes.
class SweepPlan {
public:
    /// Loads the sweep's scenario. Both throw InputError with all of the sweep's faults.
    explicit SweepPlan(const Sweep& sweep);
    /// For a scenario that is already in memory.
    SweepPlan(Sweep sweep, ScenarioFile base);

    void setProbe(SweepProbe probe) { probe_ = std::move(probe); }
    const SweepProbe& probe() const { return probe_; }

    /// Checks every combination, and returns their distinct warnings. Throws InputError.
    std::vector<Diagnostic> checkCombinations(const Progress& progress = {}) const;

    /// With its keys in their own spelling.
    const Sweep& sweep() const { return sweep_; }
    /// The scenario with the sweep's settings, before anything is varied.
    const ScenarioFile& base() const { return base_; }
    const std::vector<SweepAxis>& axes() const { return axes_; }
    /// Those of the first combination; seedOf() has every run's.
    const std::vector<std::uint64_t>& seeds() const { return seeds_; }
    const std::vector<StopCondition>& stopConditions() const { return stopConditions_; }
    /// Its keys are the axes, and its points the combinations.
    const std::optional<SensitivityDesign>& sensitivity() const { return sensitivity_; }
    /// Whether every key's values are crossed with every other's.
    bool isGrid() const;

    /// Combinations are indexed from 0, and the last key varies fastest.
    std::size_t combinations() const { return combinations_; }
    std::size_t runs() const { return combinations_ * seeds_.size(); }
    std::size_t combinationOf(RunNumber run) const { return (run - 1) / seeds_.size(); }
    std::uint64_t seedOf(RunNumber run) const;
    RunNumber runOf(std::size_t combination, std::size_t seedIndex) const {
        return combination * seeds_.size() + seedIndex + 1;
    }

    /// Which of an axis' values a combination takes.
    std::size_t valueIndex(std::size_t combination, std::size_t axis) const;
    std::vector<Setting> settingsOf(std::size_t combination) const;
    Scenario scenarioOf(RunNumber run) const;

    /// The same for two plans exactly when they give the same results.
    std::string fingerprint() const;

private:
    void addSettings(std::vector<Diagnostic>& faults);
    void chooseSampling(std::vector<Diagnostic>& faults);
    void addAxes(std::vector<Diagnostic>& faults);
    void addDesign(std::vector<Diagnostic>& faults);
    void addAxis(SweepAxis axis, Setting& source);
    void countRuns();
    void checkOverlaps() const;
    std::vector<Diagnostic> idleInputs() const;
    Diagnostic originOf(const std::string& key) const;

    Sweep sweep_;
    ScenarioFile base_;
    std::vector<SweepAxis> axes_;
    std::vector<std::size_t> strides_;
    std::vector<std::uint64_t> seeds_;
    std::vector<StopCondition> stopConditions_;
    std::optional<SensitivityDesign> sensitivity_;
    std::vector<std::uint64_t> rowSeeds_;  ///< of a design that has them
    std::uint64_t seedStride_ = 0;         ///< between the groups of a sensitivity analysis
    std::size_t points_ = 1;               ///< of the sampled axes
    std::size_t combinations_ = 1;
    SweepProbe probe_;
};

}  // namespace shoal
