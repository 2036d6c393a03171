#pragma once

#include "ui/charts/run/traces.h"

// Charts of one measure against another. `traces` holds x, then y.

namespace shoal::ui {

/// About `count` evenly spaced samples within a range, and those where either measure peaks.
ChartSeries pairedSeries(const RunData& run, const Series& x, const Series& y, Tick from, Tick to, int count);
/// The same over a whole branch, or from where it parts from the one on show.
ChartSeries pairedBranch(const RunData& run, BranchId id, const Traces& traces, int count);

/// Marks the last sample at or before a tick, if there is one that recent.
void addMoment(Chart& chart, const RunData& run, const Traces& traces, Tick tick, const QString& name,
               const QColor& color, Marker marker);
/// Marks the moment on show, or on paper the end.
void addLatestMoment(Chart& chart, const RunData& run, const Traces& traces, bool paper);

/// One row for each sample: `finish` ends a row that holds the branch and the time.
void writePairs(const RunData& run, const Traces& traces, BranchCsv& out,
                const std::function<void(CsvWriter&, double x, double y)>& finish);

}  // namespace shoal::ui
