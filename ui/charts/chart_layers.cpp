#include "ui/charts/chart_layers.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <set>

namespace shoal::ui {
namespace {

QRectF limitedRect(const Plot& plot, Interval x, Interval y) {
    return QRectF(QPointF(plot.x.limitedPixel(x.low), plot.y.limitedPixel(y.low)),
                  QPointF(plot.x.limitedPixel(x.high), plot.y.limitedPixel(y.high)))
        .normalized();
}

void drawHeatMap(QPainter& painter, const ChartLayout& layout, const HeatMap& map) {
    const Plot& plot = layout.plots.front();
    // A QColorAxis would be a bitmap in an SVG or PDF.
    const QRectF bar = plot.area.adjusted(plot.area.width() - ChartLayout::kColorBarWidth, 0, 0, 0);
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) gradient.setColorAt(share, heatColor(share));
    painter.fillRect(bar, gradient);

    const auto columns = static_cast<std::size_t>(layout.chart.x.categories.size());
    const QFontMetricsF metrics(layout.style.font);
    for (std::size_t cell = 0; columns > 0 && cell < map.values.size(); ++cell) {
        const double value = map.values[cell];
        if (!std::isfinite(value)) continue;
        const std::size_t row = cell / columns;
        const QPointF at(static_cast<double>(cell % columns), static_cast<double>(row));
        const QRectF rect = limitedRect(plot, {at.x() - 0.5, at.x() + 0.5}, {at.y() - 0.5, at.y() + 0.5});
        const QColor color = heatColor((value - plot.right.range.low) / plot.right.range.length());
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

void drawWhiskers(QPainter& painter, const ChartLayout& layout, const ChartSeries& series) {
    const Plot& plot = layout.plotOf(series);
    const bool bars = series.kind == SeriesKind::Bars;
    const bool lying = bars && layout.barsLieDown();
    const Scale& along = lying ? plot.x : plot.y;
    const auto upright = [lying](QPointF point) { return lying ? point.transposed() : point; };
    painter.setPen(QPen(bars ? layout.style.text : layout.style.ink(series.color), 1.1));
    const auto which = static_cast<std::size_t>(&series - layout.chart.series.data());
    for (std::size_t index = 0; index < series.spread.size(); ++index) {
        const Interval spread = series.spread[index];
        const QPointF point = series.points[index];
        const double x =
            bars ? upright(layout.barRect(which, index).center()).x() : plot.x.toPixel(point.x());
        const bool shown = lying ? plot.y.range.contains(point.y()) : plot.shows({x, plot.area.top()});
        if (std::isnan(spread.length()) || !shown) continue;
        painter.drawLine(upright({x, along.limitedPixel(spread.low)}),
                         upright({x, along.limitedPixel(spread.high)}));
        for (const double end : {spread.low, spread.high}) {
            if (along.range.contains(end))
                painter.drawLine(upright({x - 3, along.toPixel(end)}), upright({x + 3, along.toPixel(end)}));
        }
    }
}

void drawMarkers(QPainter& painter, const ChartLayout& layout, const ChartSeries& series) {
    const bool faint = series.emphasis == Emphasis::Faint;
    const QColor color = withAlpha(layout.style.ink(series.color), faint ? 0.5 : 1);
    const bool large = series.emphasis == Emphasis::Strong &&
                       static_cast<double>(series.points.size()) * 50 < layout.plotOf(series).area.width();
    const double radius = layout.style.unit() * (faint ? 1.8 : large ? 4 : 2.8);
    std::set<std::pair<int, int>> taken;  // a marker that another would cover is not drawn
    for (const QPointF point : series.points) {
        const QPointF pixel = layout.toPixel(series, point);
        if (!layout.plotOf(series).shows(pixel)) continue;
        const QPoint cell = (pixel / layout.style.columnWidth()).toPoint();
        if (!taken.emplace(cell.x(), cell.y()).second) continue;
        if (large) drawMarker(painter, pixel, series.marker, layout.style.background, radius + 1.2);
        drawMarker(painter, pixel, series.marker, color, radius);
    }
}

void drawMarks(QPainter& painter, const ChartLayout& layout, const Plot& plot) {
    const QFontMetricsF metrics(layout.style.font);
    const QRectF& area = plot.area;
    std::vector<std::pair<double, const ChartMark*>> shown;
    for (const ChartMark& mark : layout.chart.marks) {
        const double x = plot.x.toPixel(mark.value);
        if (plot.shows({x, area.top()}) && (shown.empty() || std::abs(x - shown.back().first) >= 2)) {
            shown.emplace_back(x, &mark);
        }
    }
    const QColor color = layout.style.shade(0.65);
    const double unit = layout.style.unit();
    const bool labeled = layout.markLabels && &plot == layout.plots.data();
    const double labelBottom = area.top() - 4 - (layout.chart.panes.isEmpty() ? 0 : metrics.height());
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const double x = shown[index].first;
        if (std::ssize(shown) > ChartLayout::kMostMarkLines) {
            painter.fillRect(QRectF(x - unit / 2, area.top() - 2, unit, 4 * unit), color);
            continue;
        }
        painter.setPen(QPen(color, 1, Qt::DotLine));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        drawMarker(painter, {x, area.top()}, Marker::TriangleDown, color, 3 * unit);
        if (!labeled) continue;
        // The label takes the room up to the next mark; the first may use its left side.
        const double after = (index + 1 < shown.size() ? shown[index + 1].first : area.right()) - x - 6;
        const double before = index == 0 ? x - area.left() - 6 : 0;
        const QString whole = oneLine(shown[index].second->label);
        const bool left = metrics.horizontalAdvance(whole) > after && before > after;
        const double room = left ? before : after;
        if (room < metrics.height() * 3) continue;
        painter.setPen(layout.style.shade(0.75));
        drawLabel(painter, {x + (left ? 3 : -3), labelBottom},
                  Qt::AlignBottom | (left ? Qt::AlignRight : Qt::AlignLeft),
                  metrics.elidedText(whole, Qt::ElideRight, room));
    }
}

/// Qt Charts would round the axes' places, and leave gaps between them and the plot at a figure's resolution.
void drawAxes(QPainter& painter, const ChartLayout& layout, const Plot& plot) {
    constexpr double kTick = 3;
    const ChartStyle& style = layout.style;
    const QRectF& area = plot.area;
    painter.setPen(QPen(style.shade(style.paper ? 0.9 : 0.5), style.paper ? 0.9 : 1));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    for (const double tick : plot.x.ticks())
        painter.drawLine(QLineF(0, 0, 0, kTick).translated(plot.x.toPixel(tick), area.bottom()));
    const auto drawY = [&](const Scale& y, double x, double outward) {
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        for (const double tick : y.ticks())
            painter.drawLine(QLineF(0, 0, outward, 0).translated(x, y.toPixel(tick)));
    };
    drawY(plot.y, area.left(), -kTick);
    if (layout.chart.heatMap) drawY(plot.right, area.right(), kTick);
}

/// Reads upward, from the left edge `x`, as near to `middle` as the page allows.
void drawSideTitle(QPainter& painter, const ChartLayout& layout, const QStringList& lines, double x,
                   double middle) {
    const QFontMetricsF metrics(layout.style.font);
    for (const QString& line : lines) {
        const double half = metrics.horizontalAdvance(line) / 2;
        painter.save();
        painter.translate(x, std::min(std::max(middle, layout.headHeight() + half),
                                      layout.size.height() - ChartLayout::kMargin - half));
        painter.rotate(-90);
        drawLabel(painter, {}, Qt::AlignHCenter | Qt::AlignTop, line);
        painter.restore();
        x += metrics.height();
    }
}

/// With the reading of the series that has the pane's name.
void drawPaneHeading(QPainter& painter, const ChartLayout& layout, int pane) {
    const QFontMetricsF metrics(layout.style.font);
    const QRectF& area = layout.plots[static_cast<std::size_t>(pane)].area;
    const QString& name = layout.chart.panes[pane];
    const auto own = std::ranges::find(layout.chart.series, name, &ChartSeries::name);
    const QString reading = own == layout.chart.series.end() ? QString() : own->reading;
    const QString heading =
        metrics.elidedText(oneLine(name), Qt::ElideMiddle, area.width() - metrics.horizontalAdvance(reading));
    drawLabel(painter, area.topLeft() + QPointF(2, -2), Qt::AlignBottom,
              (heading + "  " + reading).trimmed());
}

}  // namespace

void drawBelowSeries(QPainter& painter, const ChartLayout& layout, int pane) {
    const Chart& chart = layout.chart;
    const Plot& plot = layout.plots[static_cast<std::size_t>(pane)];
    const QFontMetricsF metrics(layout.style.font);
    painter.setFont(layout.style.font);
    for (const ChartRegion& region : chart.regions) {
        const QRectF rect = limitedRect(plot, region.x, region.y);
        if (rect.isEmpty()) continue;
        if (region.shaded) painter.fillRect(rect, withAlpha(layout.style.text, 0.07));
        painter.setPen(layout.style.shade(0.7));
        drawLabel(painter, rect.center(), Qt::AlignCenter,
                  metrics.elidedText(oneLine(region.label), Qt::ElideRight, rect.width()));
    }
    for (const ChartSpans& group : chart.spans) {
        for (const Interval span : group.spans) {
            if (span.high < plot.x.range.low || span.low > plot.x.range.high) continue;
            QRectF rect = limitedRect(plot, span, plot.y.range);
            rect.setWidth(std::max(rect.width(), 1.0));
            painter.fillRect(rect, withAlpha(layout.style.ink(group.color), kSpanAlpha));
        }
    }
    if (chart.heatMap) drawHeatMap(painter, layout, *chart.heatMap);
    for (const ChartSeries& series : chart.series) {
        if (series.pane != pane || !hasLine(series) || series.emphasis != Emphasis::Faint) continue;
        painter.setPen(layout.style.linePen(series));
        painter.setBrush(Qt::NoBrush);
        for (const QPolygonF& piece : layout.linePieces(series)) painter.drawPolyline(piece);
    }
}

void drawAboveSeries(QPainter& painter, const ChartLayout& layout) {
    painter.setFont(layout.style.font);
    for (const Plot& plot : layout.plots) {
        drawAxes(painter, layout, plot);
        drawMarks(painter, layout, plot);
    }
    for (const ChartSeries& series : layout.chart.series) {
        const bool markers = series.kind == SeriesKind::Scatter || series.kind == SeriesKind::ErrorBars;
        if (markers || series.kind == SeriesKind::Bars) drawWhiskers(painter, layout, series);
        // A line of one point would not show at all.
        if (markers || (hasLine(series) && series.points.size() == 1 && series.emphasis != Emphasis::Faint)) {
            drawMarkers(painter, layout, series);
        }
    }
}

void drawLegend(QPainter& painter, const ChartLayout& layout) {
    double y = layout.legendTop + layout.lineHeight() / 2;
    for (const std::vector<ChartLegendEntry>& row : layout.legend) {
        double x = ChartLayout::kMargin + 2;
        for (const ChartLegendEntry& entry : row) {
            if (entry.line.style() == Qt::NoPen) {
                drawMarker(painter, {x + entry.keyWidth / 2, y}, entry.marker, entry.fill,
                           entry.keyWidth / 2.2);
            } else {
                painter.setPen(entry.line);
                painter.drawLine(QLineF(x, y, x + entry.keyWidth, y));
            }
            painter.setPen(layout.style.text);
            drawLabel(painter, {x + entry.keyWidth + 4, y}, Qt::AlignVCenter, entry.text);
            x += entry.keyWidth + ChartLayout::kLegendGaps +
                 QFontMetricsF(layout.style.font).horizontalAdvance(entry.text);
        }
        y += layout.lineHeight();
    }
}

void drawTitles(QPainter& painter, const ChartLayout& layout) {
    const Chart& chart = layout.chart;
    const ChartStyle& style = layout.style;
    const QFontMetricsF metrics(style.font);
    const double margin = ChartLayout::kMargin;
    const double width = layout.size.width();
    painter.setPen(style.text);
    if (style.title && !chart.title.isEmpty()) {
        QFont bold = style.font;
        bold.setBold(true);
        painter.setFont(bold);
        drawLabel(painter, {margin + 2, margin}, Qt::AlignTop,
                  QFontMetricsF(bold).elidedText(oneLine(chart.title), Qt::ElideRight, width - 3 * margin));
    }
    painter.setFont(style.font);
    QRectF plots;
    for (const Plot& plot : layout.plots) plots |= plot.area;
    for (int pane = 0; pane < chart.panes.size(); ++pane) drawPaneHeading(painter, layout, pane);
    const QString xTitle = metrics.elidedText(layout.xTitle, Qt::ElideMiddle, width - 2 * margin);
    const double lastCenter = width - margin - metrics.horizontalAdvance(xTitle) / 2;
    drawLabel(painter,
              {std::min(plots.center().x(), lastCenter),
               layout.size.height() - layout.caption.height() - margin / 2},
              Qt::AlignHCenter | Qt::AlignBottom, xTitle);
    if (!layout.caption.isEmpty())
        painter.drawText(layout.caption, Qt::AlignVCenter | Qt::TextWordWrap, chart.caption);
    drawSideTitle(painter, layout, layout.yTitle, margin,
                  (chart.lowerY ? layout.plots.front().area : plots).center().y());
    drawSideTitle(painter, layout, layout.lowerTitle, margin, layout.plots.back().area.center().y());
    drawSideTitle(painter, layout, layout.rightTitle,
                  width - margin - metrics.height() * static_cast<double>(layout.rightTitle.size()),
                  plots.center().y());
    if (layout.empty && !chart.network) {
        painter.setPen(style.shade(0.7));
        painter.drawText(plots.adjusted(6, 0, -6, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         oneLine(chart.emptyText));
    }
}

}  // namespace shoal::ui
