#pragma once

#include <algorithm>

#include "ui/charts/run/chart_type.h"

// What the charts of a run have in common.

namespace shoal::ui {

/// One measure over time. The drawing and the CSV file both come from these.
struct Trace {
    SeriesKey key{};
    QString name{};
    std::string csvName{};
    QColor color{};
    bool runningTotal = false;  ///< has a point only where it rises
    bool wholeNumbers = true;
    int pane = 0;
    bool zeroInGaps = false;             ///< a sample without a point counts as 0
    std::optional<SeriesKey> shareOf{};  ///< what it is drawn as a share of
};
using Traces = std::vector<Trace>;

/// Whether any species has a mechanism switched on.
template <class Params>
bool anySpecies(const RunData& run, std::optional<Params> Species::*table) {
    return std::ranges::any_of(run.scenario().species,
                               [&](const Species& each) { return active(each.*table); });
}

/// The species that `wanted` accepts, in their order.
std::vector<ChartSubject> speciesSubjects(const RunData& run, bool (*wanted)(const Species&));
/// Puts "all species" first, unless there is no choice.
std::vector<ChartSubject> withAllSpecies(std::vector<ChartSubject> subjects);
/// A species' name in a CSV file; empty for kNoSpecies.
std::string speciesCell(const RunData& run, SpeciesIndex species);

/// An axis from 0, unless it is logarithmic.
ChartAxis amountAxis(const QString& label, bool log, bool wholeNumbers);
/// A chart with the request's time axis and the run's interventions.
Chart timeChart(const RunData& run, const ChartRequest& request);
/// The ticks that cover a time chart's axis.
std::pair<Tick, Tick> ticksOf(const RunData& run, const Chart& chart);
/// A running total's value at a tick.
double totalAt(const Series& series, Tick tick);

/// A time chart of the traces in each charted branch, those of the branch on show first.
Chart drawTraces(const RunData& run, const ChartRequest& request, const Traces& traces);

/// The headings of writeTraces(), after the time.
struct TraceColumns {
    const char* species;  ///< of a column for the request's species, or null
    const char* name;
    const char* value;
};
/// One row for each point of each trace.
void writeTraces(const RunData& run, const ChartRequest& request, const Traces& traces, TraceColumns columns,
                 BranchCsv& out);

/// Gives a type the drawing and the rows of traces that count animals.
ChartType withCounts(ChartType type, Traces (*traces)(const RunData&, const ChartRequest&),
                     TraceColumns columns, const QString& yLabel, const QString& emptyText);

/// Adds a series of one charted branch. Where there are several, each has its own dashes and is named.
void addForBranch(Chart& chart, ChartSeries series, const RunData& run, BranchId branch, bool paper);
/// On screen, the legend explains the branches' dashes once, not for each color.
void addBranchKeys(Chart& chart, const RunData& run, bool paper);

}  // namespace shoal::ui
