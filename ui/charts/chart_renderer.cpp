#include "ui/charts/chart_renderer.h"

#include <QPainter>

#include "ui/charts/chart_layers.h"
#include "ui/charts/network_diagram.h"
#include "ui/charts/qt_plot.h"

namespace shoal::ui {

class ChartRenderer::Scene {
public:
    Scene() { scene_.setItemIndexMethod(QGraphicsScene::NoIndex); }

    void draw(QPainter& painter, const ChartLayout& layout) {
        plots_.resize(layout.plots.size());
        for (std::size_t pane = 0; pane < plots_.size(); ++pane) {
            if (!plots_[pane] || !plots_[pane]->suits(layout)) {
                plots_[pane] = std::make_unique<QtPlot>(scene_, layout, static_cast<int>(pane));
            }
            plots_[pane]->show(layout);
            drawBelowSeries(painter, layout, static_cast<int>(pane));
        }
        const QRectF page({}, layout.size);
        scene_.render(&painter, page, page);
    }

private:
    QGraphicsScene scene_;
    std::vector<std::unique_ptr<QtPlot>> plots_;
};

ChartRenderer::ChartRenderer() = default;
ChartRenderer::~ChartRenderer() = default;

void ChartRenderer::draw(QPainter& painter, const ChartLayout& layout) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(QRectF({}, layout.size), layout.style.background);
    if (layout.chart.network) {
        drawNetwork(painter, layout, *layout.chart.network);
    } else if (!layout.empty ||
               !layout.chart.x.label.isEmpty()) {  // axes that measure nothing would only puzzle
        if (!scene_) scene_ = std::make_unique<Scene>();
        scene_->draw(painter, layout);
        drawAboveSeries(painter, layout);
        drawLegend(painter, layout);
    }
    drawTitles(painter, layout);
    painter.restore();
}

}  // namespace shoal::ui
