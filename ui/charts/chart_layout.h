#pragma once

#include "ui/charts/chart_scale.h"
#include "ui/charts/chart_style.h"

namespace shoal::ui {

struct ChartLegendEntry {
    QString text{};
    QPointF place{};  ///< the middle of its left edge
    int series = -1;
    int spans = -1;
    bool level = false;  ///< with none of these three, the entry is text alone
    double keyWidth = 0;
};

/// Where each part of a chart goes at one size, in pixels.
struct ChartLayout {
    Chart chart{};  ///< with every color and dash settled
    ChartStyle style{};
    QSizeF size{};
    QRectF plot{};
    Scale x{};
    Scale y{};
    Scale right{};  ///< the right y axis, or the heat map's color bar
    QStringList yTitle{};
    QStringList rightTitle{};
    std::vector<ChartLegendEntry> legend{};
    bool empty = true;
    bool markLabels = false;  ///< whether a row above the plot names the marks

    static constexpr double kMargin = 4;
    static constexpr double kTickGap = 7;
    static constexpr double kColorBarGap = 8;
    static constexpr double kColorBarWidth = 10;

    ChartLayout() = default;
    ChartLayout(Chart source, ChartStyle look, QSizeF area);

    const Scale& yOf(const ChartSeries& series) const { return series.rightAxis ? right : y; }
    QPointF toPixel(const ChartSeries& series, QPointF value) const;
    /// Whether a pixel is in the plot or on its edge; false for a NaN.
    bool shows(QPointF pixel) const;
    /// A series' line as it is drawn: thinned, and cut at gaps and at the plot's edges.
    std::vector<QPolygonF> linePieces(const ChartSeries& series) const;
    QRectF barRect(std::size_t series, std::size_t index) const;
    bool barsLieDown() const { return !chart.y.categories.isEmpty(); }
};

/// Whether the series' points are joined by a line.
bool hasLine(const ChartSeries& series);

}  // namespace shoal::ui
