#pragma once

#include <functional>

#include "ui/charts/run/chart_type.h"

class QWidget;

// Exports that ask the user for their settings and file, report their own errors, and say where they went.

namespace shoal::ui {

/// The figure dialog, with a preview. `name` is the suggested file name without a suffix, and the key under
/// which this chart's labels and limits are remembered.
void askAndExportFigure(QWidget* parent, const Chart& chart, const QString& name);

/// Makes a chart that holds the data for a range of x, or for its own choice of range.
using ChartSource = std::function<Chart(std::optional<Interval>)>;

/// As above, for a chart that is thinned to its range. A zoom takes the place of the remembered limits.
void askAndExportFigure(QWidget* parent, const ChartSource& source, const QString& name,
                        std::optional<Interval> zoomX, std::optional<Interval> zoomY);

/// Saves the full records behind a chart or list of a run.
void askAndExportChartData(QWidget* parent, const RunData& run, const ChartRequest& request);

/// Asks for a file in the folder of the last export. Each filter names one suffix, as in "CSV (*.csv)";
/// `filter` is the one to start with, and then the one chosen. Empty when canceled.
QString askForExportFile(QWidget* parent, const QString& title, const QString& name,
                         const QStringList& filters, QString& filter);
QString lastExportFolder();

/// Saves the chart's own points as CSV.
void askAndExportPoints(QWidget* parent, const Chart& chart, const QString& name);

}  // namespace shoal::ui
