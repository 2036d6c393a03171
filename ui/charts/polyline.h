#pragma once

#include <QPolygonF>
#include <QRectF>
#include <vector>

namespace shoal::ui {

/// Of each run of points within one column, keeps the first, the lowest, the highest and the last.
/// Points with a NaN, which are gaps, stay.
QPolygonF thinned(const QPolygonF& line, double columnWidth);

/// Leaves out the points that lie within `tolerance` of the line through the rest (Douglas and Peucker).
QPolygonF simplified(const QPolygonF& line, double tolerance);

/// The pieces of a line that lie in a rectangle. Qt's SVG writer ignores clipping, so it is done here.
std::vector<QPolygonF> clipped(const QPolygonF& line, const QRectF& bounds);

}  // namespace shoal::ui
