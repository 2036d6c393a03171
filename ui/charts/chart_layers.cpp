#include "ui/charts/chart_layers.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <set>

#include "ui/charts/polyline.h"

namespace shoal::ui {
namespace {

/// The pixel of a value, or of the limit that it lies beyond.
double limitedPixel(const Scale& scale, double value) {
    return scale.toPixel(std::clamp(value, scale.range.low, scale.range.high));
}

QRectF limitedRect(const ChartLayout& layout, Interval x, Interval y) {
    return QRectF(QPointF(limitedPixel(layout.x, x.low), limitedPixel(layout.y, y.low)),
                  QPointF(limitedPixel(layout.x, x.high), limitedPixel(layout.y, y.high)))
        .normalized();
}

void drawHeatCells(QPainter& painter, const ChartLayout& layout, const HeatMap& map) {
    const auto columns = static_cast<std::size_t>(layout.chart.x.categories.size());
    const QFontMetricsF metrics(layout.style.font);
    for (std::size_t cell = 0; columns > 0 && cell < map.values.size(); ++cell) {
        const double value = map.values[cell];
        if (!std::isfinite(value)) continue;
        const std::size_t row = cell / columns;
        const QPointF at(static_cast<double>(cell % columns), static_cast<double>(row));
        const QRectF rect = limitedRect(layout, {at.x() - 0.5, at.x() + 0.5}, {at.y() - 0.5, at.y() + 0.5});
        const QColor color = heatColor((value - layout.right.range.low) / layout.right.range.length());
        painter.setPen(QPen(color, 0.5));  // hides the seams between cells
        painter.setBrush(color);
        painter.drawRect(rect);
        if (metrics.horizontalAdvance(QStringLiteral("0.0000")) > rect.width() ||
            metrics.height() > rect.height()) {
            continue;
        }
        painter.setPen(contrastRatio(color, Qt::white) > 4.5 ? Qt::white : Qt::black);
        drawLabel(painter, rect.center(), Qt::AlignCenter,
                  std::abs(value) < 100 ? QString::number(value, 'g', 3) : QString::number(value, 'f', 0));
    }
}

void drawBand(QPainter& painter, const ChartLayout& layout, const ChartSeries& series) {
    const Scale& y = layout.yOf(series);
    // Each edge is cut at the plot's sides, and flattened against its top and bottom.
    const QRectF strip(layout.plot.left() - 0.01, -1e6, layout.plot.width() + 0.02, 2e6);
    const auto edge = [&](double Interval::*side) {
        QPolygonF line;
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const Interval spread = series.spread[index];
            const double value = std::isnan(spread.length()) ? spread.length() : spread.*side;
            line.append({layout.x.toPixel(series.points[index].x()), limitedPixel(y, value)});
        }
        return clipped(thinned(line, layout.style.columnWidth()), strip);
    };
    const std::vector<QPolygonF> lows = edge(&Interval::low);
    std::vector<QPolygonF> highs = edge(&Interval::high);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(layout.style.ink(series.color), kBandAlpha));
    for (std::size_t piece = 0; piece < std::min(lows.size(), highs.size()); ++piece) {
        std::reverse(highs[piece].begin(), highs[piece].end());
        painter.drawPolygon(QPolygonF(lows[piece] + highs[piece]));
    }
}

void drawBars(QPainter& painter, const ChartLayout& layout, std::size_t which) {
    const ChartSeries& series = layout.chart.series[which];
    const QFontMetricsF metrics(layout.style.font);
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const QPointF point = series.points[index];
        if (!std::isfinite(point.x() + point.y())) continue;
        const QRectF rect = layout.barRect(which, index);
        const QColor color = layout.style.ink(series.color);
        painter.fillRect(rect, series.emphasis == Emphasis::Faint ? withAlpha(color, 0.45) : color);
        const QString value = shortNumber(point.x());
        if (layout.barsLieDown() && rect.height() >= metrics.capHeight() + 1 &&
            rect.right() + 4 + metrics.horizontalAdvance(value) < layout.size.width()) {
            painter.setPen(layout.style.text);
            drawLabel(painter, {rect.right() + 4, rect.center().y()}, Qt::AlignVCenter, value);
        }
    }
}

void drawWhiskers(QPainter& painter, const ChartLayout& layout, const ChartSeries& series) {
    const Scale& y = layout.yOf(series);
    const bool bars = series.kind == SeriesKind::Bars;
    painter.setPen(QPen(bars ? layout.style.text : layout.style.ink(series.color), 1.1));
    const auto which = static_cast<std::size_t>(&series - layout.chart.series.data());
    for (std::size_t index = 0; index < series.spread.size(); ++index) {
        const Interval spread = series.spread[index];
        const double x =
            bars ? layout.barRect(which, index).center().x() : layout.x.toPixel(series.points[index].x());
        if (std::isnan(spread.length()) || !layout.shows({x, layout.plot.top()})) continue;
        painter.drawLine(QLineF(x, limitedPixel(y, spread.low), x, limitedPixel(y, spread.high)));
        for (const double end : {spread.low, spread.high}) {
            if (y.range.contains(end)) painter.drawLine(QLineF(x - 3, y.toPixel(end), x + 3, y.toPixel(end)));
        }
    }
}

void drawMarkers(QPainter& painter, const ChartLayout& layout, const ChartSeries& series) {
    const bool faint = series.emphasis == Emphasis::Faint;
    const QColor color = withAlpha(layout.style.ink(series.color), faint ? 0.5 : 1);
    const bool large = series.emphasis == Emphasis::Strong &&
                       static_cast<double>(series.points.size()) * 50 < layout.plot.width();
    const double radius = faint ? 1.8 : large ? 4 : 2.8;
    std::set<std::pair<int, int>> taken;  // a marker that another would cover is not drawn
    for (const QPointF point : series.points) {
        const QPointF pixel = layout.toPixel(series, point);
        if (!layout.shows(pixel)) continue;
        const QPoint cell = (pixel / layout.style.columnWidth()).toPoint();
        if (!taken.emplace(cell.x(), cell.y()).second) continue;
        if (large) drawMarker(painter, pixel, series.marker, layout.style.background, radius + 1.2);
        drawMarker(painter, pixel, series.marker, color, radius);
    }
}

void drawMarks(QPainter& painter, const ChartLayout& layout) {
    const QFontMetricsF metrics(layout.style.font);
    const QRectF& plot = layout.plot;
    std::vector<std::pair<double, const ChartMark*>> shown;
    for (const ChartMark& mark : layout.chart.marks) {
        const double x = layout.x.toPixel(mark.value);
        if (layout.shows({x, plot.top()}) && (shown.empty() || std::abs(x - shown.back().first) >= 2)) {
            shown.emplace_back(x, &mark);
        }
    }
    const QColor color = layout.style.shade(0.65);
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const double x = shown[index].first;
        painter.setPen(QPen(color, 1, Qt::DotLine));
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
        drawMarker(painter, {x, plot.top()}, Marker::TriangleDown, color, 3);
        if (!layout.markLabels) continue;
        // The label takes the room up to the next mark; the first may use its left side.
        const double after = (index + 1 < shown.size() ? shown[index + 1].first : plot.right()) - x - 6;
        const double before = index == 0 ? x - plot.left() - 6 : 0;
        const QString whole = oneLine(shown[index].second->label);
        const bool left = metrics.horizontalAdvance(whole) > after && before > after;
        const double room = left ? before : after;
        if (room < metrics.height() * 3) continue;
        painter.setPen(layout.style.shade(0.75));
        drawLabel(painter, {x + (left ? 3 : -3), plot.top() - 4},
                  Qt::AlignBottom | (left ? Qt::AlignRight : Qt::AlignLeft),
                  metrics.elidedText(whole, Qt::ElideRight, room));
    }
}

}  // namespace

void drawBelowLines(QPainter& painter, const ChartLayout& layout) {
    const Chart& chart = layout.chart;
    const QFontMetricsF metrics(layout.style.font);
    painter.setFont(layout.style.font);
    for (const ChartRegion& region : chart.regions) {
        const QRectF rect = limitedRect(layout, region.x, region.y);
        if (rect.isEmpty()) continue;
        if (region.shaded) painter.fillRect(rect, withAlpha(layout.style.text, 0.07));
        painter.setPen(layout.style.shade(0.7));
        drawLabel(painter, rect.center(), Qt::AlignCenter,
                  metrics.elidedText(oneLine(region.label), Qt::ElideRight, rect.width()));
    }
    for (const ChartSpans& group : chart.spans) {
        for (const Interval span : group.spans) {
            if (span.high < layout.x.range.low || span.low > layout.x.range.high) continue;
            QRectF rect = limitedRect(layout, span, layout.y.range);
            rect.setWidth(std::max(rect.width(), 1.0));
            painter.fillRect(rect, withAlpha(layout.style.ink(group.color), kSpanAlpha));
        }
    }
    if (chart.heatMap) drawHeatCells(painter, layout, *chart.heatMap);
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        const ChartSeries& series = chart.series[index];
        const bool banded = series.kind == SeriesKind::Band || series.kind == SeriesKind::Line ||
                            series.kind == SeriesKind::Steps;
        if (banded && !series.spread.empty()) drawBand(painter, layout, series);
        if (series.kind == SeriesKind::Bars) drawBars(painter, layout, index);
        if (hasLine(series) && series.emphasis == Emphasis::Faint) {
            painter.setPen(layout.style.linePen(series));
            painter.setBrush(Qt::NoBrush);
            for (const QPolygonF& piece : layout.linePieces(series)) painter.drawPolyline(piece);
        }
    }
}

void drawAboveLines(QPainter& painter, const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    painter.setFont(layout.style.font);
    for (const ChartMark& level : layout.chart.levels) {
        const double y = layout.y.toPixel(level.value);
        if (!layout.shows({plot.left(), y})) continue;
        painter.setPen(layout.style.levelPen());
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
    }
    drawMarks(painter, layout);
    for (const ChartSeries& series : layout.chart.series) {
        const bool markers = series.kind == SeriesKind::Scatter || series.kind == SeriesKind::ErrorBars;
        if (markers || (series.kind == SeriesKind::Bars && !layout.barsLieDown())) {
            drawWhiskers(painter, layout, series);
        }
        // A line of one point would not show at all.
        if (markers || (hasLine(series) && series.points.size() == 1 && series.emphasis != Emphasis::Faint)) {
            drawMarkers(painter, layout, series);
        }
    }
}

}  // namespace shoal::ui
