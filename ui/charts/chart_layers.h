#pragma once

#include "ui/charts/chart_layout.h"

// The parts of a chart that Qt Charts lacks, or would build from one scene item for each point.

namespace shoal::ui {

/// Of one plot: regions, spans, the heat map, and faint lines, which come by the dozen.
void drawBelowSeries(QPainter& painter, const ChartLayout& layout, int pane);
/// Axes, markers, whiskers and marks.
void drawAboveSeries(QPainter& painter, const ChartLayout& layout);
/// In rows. A QLegend would cut its labels short, and has no keys for spans.
void drawLegend(QPainter& painter, const ChartLayout& layout);
/// The titles of the chart, its panes and its axes. Qt Charts would cut them to the length of one plot.
void drawTitles(QPainter& painter, const ChartLayout& layout);

}  // namespace shoal::ui
