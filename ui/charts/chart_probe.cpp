#include "ui/charts/chart_probe.h"

#include <QFontMetricsF>
#include <QLineF>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/charts/network_diagram.h"
#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

constexpr double kProbeReach = 9;

QString valueText(const ChartAxis& axis, double value) {
    if (axis.categories.isEmpty()) return shortNumber(value);
    return axis.categories.value(std::lround(value));
}

QString axisText(const ChartAxis& axis, double value) {
    return axis.label.isEmpty() ? valueText(axis, value) : axis.label + ": " + valueText(axis, value);
}

QString xText(const ChartLayout& layout, double value) {
    return layout.clock ? clockText(value) : axisText(layout.chart.x, value);
}

QString spreadText(const ChartSeries& series, std::size_t index) {
    if (series.spread.empty() || std::isnan(series.spread[index].length())) return {};
    return QStringLiteral(" [%1, %2]")
        .arg(shortNumber(series.spread[index].low), shortNumber(series.spread[index].high));
}

QString captionOf(const ChartSeries& series) {
    return series.note.isEmpty() ? series.name : series.note;
}

/// The bar under the pixel, or the nearest point within reach. Over time, lines are read by their x instead.
std::optional<ChartHit> nearestPoint(const ChartLayout& layout, QPointF pixel) {
    std::optional<ChartHit> best;
    double nearest = layout.chart.xIsTime ? kProbeReach : 2 * kProbeReach;
    for (std::size_t which = 0; which < layout.chart.series.size(); ++which) {
        const ChartSeries& series = layout.chart.series[which];
        if (layout.chart.xIsTime && series.kind != SeriesKind::Scatter) continue;
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const ChartHit hit{static_cast<int>(which), static_cast<int>(index), series.points[index]};
            if (!std::isfinite(hit.point.x() + hit.point.y())) continue;
            if (series.kind == SeriesKind::Bars) {
                if (layout.barRect(which, index).adjusted(-2, -2, 2, 2).contains(pixel)) return hit;
                continue;
            }
            const QPointF place = layout.toPixel(series, hit.point);
            const double distance = QLineF(place, pixel).length();
            if (layout.plotOf(series).shows(place) && distance <= nearest) {
                nearest = distance;
                best = hit;
            }
        }
    }
    return best;
}

/// The point that gives a series' value at x: the nearest, or for steps the last one before.
std::optional<std::size_t> indexAt(const ChartLayout& layout, const ChartSeries& series, double x) {
    const std::vector<QPointF>& points = series.points;
    const Scale& scale = layout.plotOf(series).x;
    const double pixel = scale.toPixel(x);
    if (points.empty() || pixel < scale.toPixel(points.front().x()) - kProbeReach ||
        pixel > scale.toPixel(points.back().x()) + kProbeReach) {
        return std::nullopt;
    }
    auto after = std::ranges::upper_bound(points, x, {}, [](QPointF point) { return point.x(); });
    if (after == points.end() || (after != points.begin() && (series.kind == SeriesKind::Steps ||
                                                              x - (after - 1)->x() < after->x() - x))) {
        --after;
    }
    if (!std::isfinite(after->y())) return std::nullopt;
    return static_cast<std::size_t>(after - points.begin());
}

void probeLines(const ChartLayout& layout, QPointF pixel, ChartProbe& probe) {
    const double time = layout.plots[layout.plotNear(pixel)].x.toValue(pixel.x());
    probe.time = time;
    probe.rows.push_back({xText(layout, time)});
    std::optional<ChartProbe::Row> faint;
    double nearest = kProbeReach;
    for (std::size_t which = 0; which < layout.chart.series.size(); ++which) {
        const ChartSeries& series = layout.chart.series[which];
        if (series.kind == SeriesKind::Scatter) continue;
        const std::optional<std::size_t> index = indexAt(layout, series, time);
        if (!index) continue;
        const QPointF point = series.points[*index];
        const QPointF place =
            layout.toPixel(series, {series.kind == SeriesKind::Steps ? time : point.x(), point.y()});
        const bool band = series.kind == SeriesKind::Band;
        const QString& measure = layout.chart.yOf(series.pane).label;
        QString caption = captionOf(series).isEmpty() ? measure : captionOf(series);
        if (layout.chart.lowerY) caption += ", " + measure;
        ChartProbe::Row row{
            caption + ":" + (band ? "" : " " + shortNumber(point.y())) + spreadText(series, *index),
            series.color};
        if (!band && layout.plotOf(series).shows(place)) row.pixel = place;
        if (series.emphasis != Emphasis::Faint) probe.rows.push_back(row);
        if (row.pixel && layout.plotOf(series).shows(pixel) && std::abs(place.y() - pixel.y()) < nearest) {
            nearest = std::abs(place.y() - pixel.y());
            probe.hit = ChartHit{static_cast<int>(which), static_cast<int>(*index), point};
            faint = series.emphasis == Emphasis::Faint ? std::optional(row) : std::nullopt;
        }
    }
    if (faint) probe.rows.insert(probe.rows.begin() + 1, *faint);
}

void probePoint(const ChartLayout& layout, const ChartHit& hit, ChartProbe& probe) {
    const ChartSeries& series = layout.chart.series[static_cast<std::size_t>(hit.series)];
    const auto index = static_cast<std::size_t>(hit.index);
    probe.hit = hit;
    if (!captionOf(series).isEmpty()) probe.rows.push_back({captionOf(series), series.color});
    const bool lying = series.kind == SeriesKind::Bars && layout.barsLieDown();
    const QString spread = spreadText(series, index);
    probe.rows.push_back({xText(layout, hit.point.x()) + (lying ? spread : QString())});
    if (series.kind != SeriesKind::Bars) probe.rows.back().pixel = layout.toPixel(series, hit.point);
    probe.rows.push_back(
        {axisText(layout.chart.yOf(series.pane), hit.point.y()) + (lying ? QString() : spread)});
    if (layout.chart.xIsTime) probe.time = hit.point.x();
    if (index < series.times.size()) {
        probe.time = series.times[index];
        probe.rows.push_back({clockText(series.times[index])});
    }
}

void probeCell(const ChartLayout& layout, const HeatMap& map, QPointF pixel, ChartProbe& probe) {
    const Plot& plot = layout.plots.front();
    const QPointF at(std::round(plot.x.toValue(pixel.x())), std::round(plot.y.toValue(pixel.y())));
    const auto columns = static_cast<double>(layout.chart.x.categories.size());
    if (at.x() < 0 || at.y() < 0 || at.x() >= columns) return;
    const auto cell = static_cast<std::size_t>(at.y() * columns + at.x());
    if (cell >= map.values.size() || !std::isfinite(map.values[cell])) return;
    probe.hit = ChartHit{-1, static_cast<int>(cell), at};
    probe.rows = {{axisText(layout.chart.x, at.x())},
                  {axisText(layout.chart.y, at.y())},
                  {map.label + ": " + shortNumber(map.values[cell])}};
}

}  // namespace

ChartProbe probeChart(const ChartLayout& layout, QPointF pixel) {
    ChartProbe probe;
    if (const std::optional<Network>& network = layout.chart.network) {
        const std::vector<QRectF> boxes = networkBoxes(layout, *network);
        for (std::size_t node = 0; node < boxes.size(); ++node) {
            if (!boxes[node].contains(pixel)) continue;
            probe.rows = {{oneLine(network->nodes[node].name + u' ' + network->nodes[node].reading),
                           network->nodes[node].color}};
            for (const QString& line : describeArrows(*network, node)) probe.rows.push_back({line});
        }
    }
    const Plot& plot = layout.plots[layout.plotNear(pixel)];
    if (layout.empty || !plot.area.adjusted(-4, -4, 4, 4).contains(pixel)) return probe;
    pixel.setX(std::clamp(pixel.x(), plot.area.left(), plot.area.right()));
    if (layout.chart.heatMap) {
        probeCell(layout, *layout.chart.heatMap, pixel, probe);
    } else if (const std::optional<ChartHit> hit = nearestPoint(layout, pixel)) {
        probePoint(layout, *hit, probe);
    } else if (layout.chart.xIsTime) {
        probeLines(layout, pixel, probe);
    }
    for (const ChartMark& mark : layout.chart.marks) {
        if (std::abs(plot.x.toPixel(mark.value) - pixel.x()) <= 4) {
            probe.rows.insert(probe.rows.begin() + (probe.rows.empty() ? 0 : 1), {mark.label});
            break;
        }
    }
    for (ChartProbe::Row& row : probe.rows) row.text = oneLine(row.text);
    return probe;
}

void drawProbe(QPainter& painter, const ChartLayout& layout, const ChartProbe& probe, QPointF pixel) {
    if (probe.rows.empty()) return;
    const ChartStyle& style = layout.style;
    const QFontMetricsF metrics(style.font);
    const double pad = 5;
    const double key = 11;
    const auto fitting =
        static_cast<std::size_t>(std::max(1.0, (layout.size.height() - 3 * pad) / metrics.height()));
    const std::size_t count = std::min(probe.rows.size(), fitting);
    double width = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const ChartProbe::Row& row = probe.rows[index];
        width = std::max(width, metrics.horizontalAdvance(row.text) + (row.color.isValid() ? key : 0));
        if (!row.pixel) continue;
        painter.setPen(QPen(style.text, 1.2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*row.pixel, 4, 4);
    }
    width = std::min(width + 1, layout.size.width() - 3 * pad);
    QRectF box(0, 0, width + 2 * pad, metrics.height() * static_cast<double>(count) + 2 * pad);
    const bool onRight = pixel.x() + 14 + box.width() < layout.size.width();
    box.moveTo(std::max(1.0, onRight ? pixel.x() + 14 : pixel.x() - 14 - box.width()),
               std::max(1.0, std::min(pixel.y() + 8, layout.size.height() - box.height() - 1)));
    painter.setPen(style.shade(0.4));
    painter.setBrush(withAlpha(style.background, 0.94));
    painter.drawRoundedRect(box, 3, 3);
    painter.setFont(style.font);
    for (std::size_t index = 0; index < count; ++index) {
        const ChartProbe::Row& row = probe.rows[index];
        const QPointF start(box.left() + pad,
                            box.top() + pad + metrics.height() * (static_cast<double>(index) + 0.5));
        const double indent = row.color.isValid() ? key : 0;
        if (indent > 0)
            drawMarker(painter, start + QPointF(3.5, 0), Marker::Circle, style.ink(row.color), 3.5);
        painter.setPen(style.text);
        drawLabel(painter, start + QPointF(indent, 0), Qt::AlignVCenter,
                  metrics.elidedText(row.text, Qt::ElideMiddle, width - indent));
    }
}

}  // namespace shoal::ui
