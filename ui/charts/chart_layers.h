#pragma once

#include "ui/charts/chart_layout.h"

// The parts of a chart that Qt Charts lacks, or would build from one scene item for each point.

namespace shoal::ui {

/// Regions, spans, heat map, bands, bars and faint lines.
void drawBelowLines(QPainter& painter, const ChartLayout& layout);
/// Markers, whiskers, marks and levels.
void drawAboveLines(QPainter& painter, const ChartLayout& layout);
/// Title, legend, tick labels and axis titles. Qt Charts would read them as HTML, and cut them short in a
/// small dock.
void drawChartText(QPainter& painter, const ChartLayout& layout);

inline constexpr double kBandAlpha = 0.22;
inline constexpr double kSpanAlpha = 0.2;

}  // namespace shoal::ui
