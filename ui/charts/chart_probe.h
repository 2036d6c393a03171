#pragma once

#include "ui/charts/chart_layout.h"

namespace shoal::ui {

/// What a chart says about one pixel.
struct ChartProbe {
    struct Row {
        QString text{};
        QColor color{};
        std::optional<QPointF> pixel{};  ///< of the point that it tells of
    };

    std::vector<Row> rows{};
    std::optional<ChartHit> hit{};
    std::optional<double> time{};
};

ChartProbe probeChart(const ChartLayout& layout, QPointF pixel);

/// Draws the probe's points, and its text in a box beside the pointer.
void drawProbe(QPainter& painter, const ChartLayout& layout, const ChartProbe& probe, QPointF pixel);

}  // namespace shoal::ui
