#pragma once

#include "ui/charts/chart.h"

class QWidget;

// Exports that ask the user for their settings and file, and report their own errors.

namespace shoal::ui {

/// The figure dialog, with a preview. `name` is the suggested file name without a suffix, and the key under
/// which this chart's labels and limits are remembered.
void askAndExportFigure(QWidget* parent, const Chart& chart, const QString& name);

/// Saves the chart's own points as CSV.
void askAndExportPoints(QWidget* parent, const Chart& chart, const QString& name);

}  // namespace shoal::ui
