#pragma once

#include "ui/charts/chart_scale.h"
#include "ui/charts/chart_style.h"

namespace shoal::ui {

struct ChartLegendEntry {
    QString text{};
    QPen line{Qt::NoPen};  ///< without one, the key is the marker
    double keyWidth = 9;
    Marker marker = Marker::Square;
    QColor fill = Qt::transparent;
};

/// One pair of axes: the whole chart, or one of its panes.
struct Plot {
    QRectF area{};
    Scale x{};
    Scale y{};
    Scale right{};       ///< the heat map's color bar
    bool lowest = true;  ///< no pane lies below, so it has the labels of x

    /// Whether a pixel is in the area or on its edge; false for a NaN.
    bool shows(QPointF pixel) const;
};

/// The limits of a chart's axes and the places of its plots at one size, in pixels. Qt Charts could find
/// these for a single plot, but panes must line up, and the pointer is read without drawing.
struct ChartLayout {
    Chart chart{};  ///< with every color, dash and pane settled
    ChartStyle style{};
    QSizeF size{};
    std::vector<Plot> plots{Plot{}};
    QStringList yTitle{};
    QStringList lowerTitle{};
    QStringList rightTitle{};
    QString xTitle{};
    std::vector<std::vector<ChartLegendEntry>> legend{};  ///< in rows
    double legendTop = 0;
    QRectF caption{};  ///< empty without one
    bool empty = true;
    bool clock = false;       ///< whether x is labeled as a clock
    bool markLabels = false;  ///< whether a row above the plots names the marks

    static constexpr double kMargin = 4;
    static constexpr double kColorBarWidth = 10;
    static constexpr double kLegendGaps = 15;  ///< around a key and its text
    /// Past this many, marks are only notches above the plot, so that they do not bury the data.
    static constexpr int kMostMarkLines = 6;

    ChartLayout() = default;
    ChartLayout(Chart source, ChartStyle look, QSizeF area);

    double lineHeight() const;
    /// Of the title and the legend.
    double headHeight() const { return legendTop + lineHeight() * static_cast<double>(legend.size()); }
    const Plot& plotOf(const ChartSeries& series) const {
        return plots[static_cast<std::size_t>(series.pane)];
    }
    /// The index of the plot nearest to a pixel.
    std::size_t plotNear(QPointF pixel) const;
    QPointF toPixel(const ChartSeries& series, QPointF value) const;
    /// A series' line as it is drawn: thinned, and cut at gaps and at the plot's edges.
    std::vector<QPolygonF> linePieces(const ChartSeries& series) const;
    QRectF barRect(std::size_t series, std::size_t index) const;
    bool barsLieDown() const { return !chart.y.categories.isEmpty(); }
};

/// Of the room for one place, the share that its bars fill.
inline constexpr double kBarShare = 0.76;

/// Whether the series' points are joined by a line.
bool hasLine(const ChartSeries& series);

}  // namespace shoal::ui
