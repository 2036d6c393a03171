#pragma once

#include <any>
#include <functional>

#include "ui/charts/run/branch_csv.h"

// The charts of a run. Each is described once, by a ChartType; the docks, the figures, the CSV files and the
// report follow from that. What a drawing costs follows its width in pixels, not the length of the run.

namespace shoal::ui {

inline constexpr int kPaperColumns = 1200;

struct ChartType;

struct ChartRequest {
    const ChartType* type = nullptr;
    SpeciesIndex species = kNoSpecies;  ///< of one of the type's subjects
    SpeciesIndex prey = kNoSpecies;
    bool log = false;
    bool together = false;           ///< on one axis, in place of small multiples
    std::optional<Interval> time{};  ///< without it, the whole run
    int columns = 400;
    bool paper = false;          ///< names every line in full, and leaves out the moment on show
    std::any* memory = nullptr;  ///< for the type to keep what it read, until the run or its branches change
};

/// A chart's subject, for a user to choose.
struct ChartSubject {
    QString text{};
    SpeciesIndex species = kNoSpecies;  ///< kNoSpecies: all
    SpeciesIndex prey = kNoSpecies;

    bool operator==(const ChartSubject&) const = default;
};

struct ChartType {
    QString name{};        ///< never changes: scenario files ask for the chart by it
    QString formerName{};  ///< of a chart that it has replaced
    QString fileName{};    ///< of its exports, where that is not the name
    QString title{};
    QString label{};  ///< a word or two, for a button beside those of related charts
    bool takesLog = false;
    bool takesTogether = false;
    double recentSeconds = 0;  ///< that a live chart shows unless told otherwise; 0 is the whole run
    bool rare = false;         ///< a dock offers it only where it applies
    /// Whether the run has anything for it to show.
    bool (*applies)(const RunData&) = [](const RunData&) { return true; };
    /// The first is the usual one. Empty where there is no choice to make.
    std::vector<ChartSubject> (*subjects)(const RunData&) = [](const RunData&) {
        return std::vector<ChartSubject>();
    };
    /// An empty title becomes the type's, with the species. A list of records has no drawing.
    std::function<Chart(const RunData&, const ChartRequest&)> draw{};
    /// The full records behind the drawing.
    std::function<void(const RunData&, const ChartRequest&, BranchCsv&)> write{};
};

using ChartTypes = std::vector<ChartType>;

/// A ChartType::write for the rows of a result file; with `id`, only those of the selected creature.
template <class Row>
auto rowsOf(Table<Row> Records::*table, CreatureId Row::*id = nullptr) {
    return [=](const RunData&, const ChartRequest&, BranchCsv& out) { out.writeTable(table, id); };
}

ChartTypes joined(std::initializer_list<ChartTypes> lists);
/// Null for an unknown name.
const ChartType* findChartType(const ChartTypes& types, const QString& name);

Chart buildChart(const RunData& run, const ChartRequest& request);
/// Throws std::system_error when the file cannot be written.
void saveChartData(const RunData& run, const ChartRequest& request, const CsvTarget& target);

/// Every chart that applies to the run, over its whole length.
std::vector<ChartRequest> allCharts(const ChartTypes& types, const RunData& run);

/// A file name without a suffix. The first subject of a type adds nothing to it.
QString chartFileName(const RunData& run, const ChartRequest& request);

}  // namespace shoal::ui
