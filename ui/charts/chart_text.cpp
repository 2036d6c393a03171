#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>

#include "ui/charts/chart_layers.h"

namespace shoal::ui {
namespace {

void drawLegendKey(QPainter& painter, const ChartLayout& layout, const ChartLegendEntry& entry) {
    const QRectF box(entry.place.x(), entry.place.y() - 4.5, entry.keyWidth, 9);
    if (entry.spans >= 0) {
        const QColor color = layout.chart.spans[static_cast<std::size_t>(entry.spans)].color;
        painter.fillRect(box, withAlpha(layout.style.ink(color), kSpanAlpha * 1.5));
    }
    if (entry.level) {
        painter.setPen(layout.style.levelPen());
        painter.drawLine(entry.place, entry.place + QPointF(entry.keyWidth, 0));
    }
    if (entry.series < 0) return;
    const ChartSeries& series = layout.chart.series[static_cast<std::size_t>(entry.series)];
    const QColor color = layout.style.ink(series.color);
    if (series.kind == SeriesKind::Bars) {
        painter.fillRect(box, series.emphasis == Emphasis::Faint ? withAlpha(color, 0.45) : color);
    }
    if (series.kind == SeriesKind::Band) painter.fillRect(box, withAlpha(color, kBandAlpha * 1.5));
    if (hasLine(series)) {
        painter.setPen(layout.style.linePen(series));
        painter.drawLine(entry.place, entry.place + QPointF(entry.keyWidth, 0));
    }
    if (series.kind == SeriesKind::Scatter || series.kind == SeriesKind::ErrorBars) {
        drawMarker(painter, box.center(), series.marker, color, 3.4);
    }
}

/// Reads upward, from the left edge `x`, as near the plot's middle as the page allows.
void drawSideTitle(QPainter& painter, const ChartLayout& layout, const QStringList& lines, double x) {
    const QFontMetricsF metrics(layout.style.font);
    for (const QString& line : lines) {
        const double half = metrics.horizontalAdvance(line) / 2 + ChartLayout::kMargin;
        painter.save();
        painter.translate(x, std::min(std::max(layout.plot.center().y(), half), layout.size.height() - half));
        painter.rotate(-90);
        drawLabel(painter, {}, Qt::AlignHCenter | Qt::AlignTop, line);
        painter.restore();
        x += metrics.height();
    }
}

void drawColorBar(QPainter& painter, const ChartLayout& layout) {
    const QRectF bar(layout.plot.right() + ChartLayout::kColorBarGap, layout.plot.top(),
                     ChartLayout::kColorBarWidth, layout.plot.height());
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) gradient.setColorAt(share, heatColor(share));
    painter.fillRect(bar, gradient);
    painter.setPen(QPen(layout.style.shade(0.7), 1));
    for (const ChartMark& tick : layout.right.ticks) {
        const double y = layout.right.toPixel(tick.value);
        painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
    }
}

}  // namespace

void drawChartText(QPainter& painter, const ChartLayout& layout) {
    const Chart& chart = layout.chart;
    const ChartStyle& style = layout.style;
    const QRectF& plot = layout.plot;
    const QFontMetricsF metrics(style.font);
    const double margin = ChartLayout::kMargin;
    const double gap = ChartLayout::kTickGap;

    if (style.title && !chart.title.isEmpty()) {
        QFont bold = style.font;
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(style.text);
        drawLabel(painter, {margin + 2, margin}, Qt::AlignTop,
                  QFontMetricsF(bold).elidedText(oneLine(chart.title), Qt::ElideRight,
                                                 layout.size.width() - 3 * margin));
    }
    painter.setFont(style.font);
    for (const ChartLegendEntry& entry : layout.legend) {
        drawLegendKey(painter, layout, entry);
        painter.setPen(style.text);
        drawLabel(painter, entry.place + QPointF(entry.keyWidth + 4, 0), Qt::AlignVCenter, entry.text);
    }
    if (chart.heatMap) drawColorBar(painter, layout);

    painter.setPen(style.paper ? style.text : style.shade(0.75));
    for (const ChartMark& tick : layout.x.ticks) {
        drawLabel(painter, {layout.x.toPixel(tick.value), plot.bottom() + gap - 2},
                  Qt::AlignHCenter | Qt::AlignTop, tick.label);
    }
    for (const ChartMark& tick : layout.y.ticks) {
        drawLabel(painter, {plot.left() - gap, layout.y.toPixel(tick.value)},
                  Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    const double bar = chart.heatMap ? ChartLayout::kColorBarGap + ChartLayout::kColorBarWidth : 0;
    for (const ChartMark& tick : layout.right.ticks) {
        drawLabel(painter, {plot.right() + bar + gap, layout.right.toPixel(tick.value)}, Qt::AlignVCenter,
                  tick.label);
    }

    painter.setPen(style.text);
    const QString xTitle =
        metrics.elidedText(oneLine(chart.x.label), Qt::ElideMiddle, layout.size.width() - 2 * margin);
    const double lastCenter = layout.size.width() - margin - metrics.horizontalAdvance(xTitle) / 2;
    drawLabel(painter, {std::min(plot.center().x(), lastCenter), layout.size.height() - margin / 2},
              Qt::AlignHCenter | Qt::AlignBottom, xTitle);
    drawSideTitle(painter, layout, layout.yTitle, margin);
    drawSideTitle(
        painter, layout, layout.rightTitle,
        layout.size.width() - margin - metrics.height() * static_cast<double>(layout.rightTitle.size()));
    if (layout.empty && !chart.emptyText.isEmpty()) {
        painter.setPen(style.shade(0.7));
        painter.drawText(plot.adjusted(6, 0, -6, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         oneLine(chart.emptyText));
    }
}

}  // namespace shoal::ui
