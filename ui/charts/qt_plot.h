#pragma once

#include <QChart>
#include <QGraphicsScene>

#include "ui/charts/chart_layout.h"

namespace shoal::ui {

/// One plot in Qt Charts: its axes' labels and grid, and its areas, bars and lines.
class QtPlot {
public:
    QtPlot(QGraphicsScene& scene, const ChartLayout& layout, int pane);

    /// Qt Charts has a class for each kind of axis, so a layout with other kinds needs a new plot.
    bool suits(const ChartLayout& layout) const;
    void show(const ChartLayout& layout);

private:
    /// Series are kept from one drawing to the next, because making one costs more than drawing it. A drawing
    /// asks for them from the bottom up.
    template <class Series>
    Series& next();
    void dropUnused();
    void showBands(const ChartLayout& layout, const ChartSeries& series);
    void showBars(const ChartLayout& layout);
    void showLines(const ChartLayout& layout, const ChartSeries& series);

    std::unique_ptr<QChart> chart_ = std::make_unique<QChart>();
    std::vector<QAbstractSeries*> series_;
    std::size_t used_ = 0;
    int pane_;
    QList<QAbstractAxis*> axes_;  ///< x, y, and perhaps a heat map's
};

}  // namespace shoal::ui
