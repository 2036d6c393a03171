#pragma once

#include <string>
#include <vector>

#include "core/experiments/sweep/sweep_plan.h"
#include "core/records/table_schema.h"

namespace shoal {

/// One number about a whole run: a column of runs.csv.
struct SweepMeasure {
    std::string name{};
    std::string label{};  ///< for an axis, with its unit
    ValueRange range{};
    bool censored = false;  ///< a time to an event, missing in a run that ended before it

    /// Null for a species' final count and its time of extinction, which no table holds.
    const MeasureRule* rule = nullptr;
    std::size_t group = 0;  ///< of the rule's rows, as groupOf() numbers them
    /// The first two that the name mentions.
    SpeciesIndex species = kNoSpecies;
    SpeciesIndex other = kNoSpecies;
};

/// The same for every run of a sweep: the final counts, the times of extinction, then each table's.
std::vector<SweepMeasure> sweepMeasures(const SweepPlan& plan);

/// Where a species' final count stands among them.
constexpr std::size_t finalCountMeasure(std::size_t species) {
    return species;
}

/// Whether the measure means anything in a scenario.
bool applies(const SweepMeasure& measure, const Scenario& scenario);

/// Sorts a table's rows by the {columns} in a measure's name.
class MeasureGroups {
public:
    MeasureGroups(const TableSchema& table, const MeasureRule& rule, const Scenario& scenario);

    std::size_t count() const;
    /// Nothing for a row without the species that is asked for.
    std::optional<std::size_t> groupOf(const std::byte* row) const;
    /// Each of the columns, with its value in a group.
    std::vector<std::pair<const RecordColumn*, std::size_t>> valuesOf(std::size_t group) const;

private:
    std::vector<std::pair<const RecordColumn*, std::size_t>> columns_;  ///< with their numbers of values
};

}  // namespace shoal
