#include "ui/charts/chart_renderer.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QPainter>
#include <QValueAxis>
#include <array>

#include "ui/charts/chart_layers.h"

namespace shoal::ui {
namespace {

constexpr double kCrowdedTravel = 7;

double verticalTravel(const std::vector<QPolygonF>& pieces) {
    double travel = 0;
    for (const QPolygonF& piece : pieces) {
        for (qsizetype index = 1; index < piece.size(); ++index)
            travel += std::abs(piece[index].y() - piece[index - 1].y());
    }
    return travel;
}

/// Paints between Qt Charts' grid and its axes.
class UnderlayItem : public QGraphicsItem {
public:
    explicit UnderlayItem(QChart* chart) : QGraphicsItem(chart) { setZValue(2.5); }

    QRectF boundingRect() const override { return {0, 0, 1e5, 1e5}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override {
        drawBelowLines(*painter, *layout);
    }

    const ChartLayout* layout = nullptr;
};

/// Qt Charts builds a new domain for each kind of axis, so a change of these starts a new scene.
struct AxisKinds {
    bool logX = false;
    bool logY = false;
    bool right = false;
    bool logRight = false;

    explicit AxisKinds(const ChartLayout& layout)
        : logX(layout.x.log), logY(layout.y.log), right(layout.chart.rightY), logRight(layout.right.log) {}
    bool operator==(const AxisKinds&) const = default;
};

void updateQtAxis(QAbstractAxis& axis, const ChartAxis& source, const Scale& scale, const ChartStyle& style) {
    axis.setLinePen(QPen(style.shade(style.paper ? 0.9 : 0.5), style.paper ? 0.9 : 1));
    axis.setGridLinePen(QPen(style.shade(0.1), style.paper ? 0.7 : 1));
    axis.setReverse(source.reversed);
    if (auto* linear = qobject_cast<QValueAxis*>(&axis)) {
        // The old interval over the new range could make millions of ticks.
        linear->setTickInterval(std::max(linear->tickInterval(), scale.step));
        linear->setRange(scale.range.low, scale.range.high);
        linear->setTickInterval(scale.step);
    } else {
        axis.setRange(scale.range.low, scale.range.high);
        axis.setMinorGridLinePen(QPen(style.shade(0.05), axis.gridLinePen().widthF()));
        static_cast<QLogValueAxis&>(axis).setMinorTickCount(scale.range.high / scale.range.low < 1e5 ? -1
                                                                                                     : 0);
    }
}

}  // namespace

class ChartRenderer::Scene {
public:
    explicit Scene(AxisKinds kinds) : kinds_(kinds), chart_(new QChart), underlay_(new UnderlayItem(chart_)) {
        scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
        scene_.addItem(chart_);
        chart_->legend()->hide();
        chart_->setBackgroundVisible(false);
        chart_->setMargins({});
        chart_->layout()->setContentsMargins(0, 0, 0, 0);
        x_ = addAxis(kinds.logX, Qt::AlignBottom);
        y_ = addAxis(kinds.logY, Qt::AlignLeft);
        if (kinds.right) right_ = addAxis(kinds.logRight, Qt::AlignRight);
    }

    AxisKinds kinds() const { return kinds_; }

    void draw(QPainter& painter, const ChartLayout& layout) {
        // Emptied first, or each change of an axis would lay the old lines out again.
        for (const auto& side : lines_) {
            for (QLineSeries* line : side) line->clear();
        }
        const Chart& chart = layout.chart;
        const QRectF page({}, layout.size);
        chart_->setGeometry(page);
        chart_->setPlotArea(layout.plot);
        updateQtAxis(*x_, chart.x, layout.x, layout.style);
        updateQtAxis(*y_, chart.y, layout.y, layout.style);
        if (chart.rightY) updateQtAxis(*right_, *chart.rightY, layout.right, layout.style);
        x_->setGridLineVisible(chart.x.categories.isEmpty());
        y_->setGridLineVisible(chart.y.categories.isEmpty());
        chart_->layout()->invalidate();
        chart_->layout()->activate();
        fillLines(layout);
        underlay_->layout = &layout;
        scene_.render(&painter, page, page);
    }

private:
    QAbstractAxis* addAxis(bool log, Qt::Alignment side) {
        QAbstractAxis* axis = nullptr;
        if (log) {
            axis = new QLogValueAxis;
        } else {
            auto* linear = new QValueAxis;
            linear->setTickInterval(1);
            linear->setTickType(QValueAxis::TicksDynamic);
            axis = linear;
        }
        axis->setLabelsVisible(false);
        axis->setTruncateLabels(false);
        axis->setGridLineVisible(side != Qt::AlignRight);
        axis->setMinorGridLineVisible(side != Qt::AlignRight);
        chart_->addAxis(axis, side);
        return axis;
    }

    void fillLines(const ChartLayout& layout) {
        std::array<std::size_t, 2> used{};
        for (const ChartSeries& series : layout.chart.series) {
            if (!hasLine(series) || series.emphasis == Emphasis::Faint) continue;
            std::vector<QPolygonF> pieces = layout.linePieces(series);
            QPen pen = layout.style.linePen(series);
            // A line that zigzags across the plot would clot at full width, and paint slowly.
            const double crowding = verticalTravel(pieces) / layout.plot.width();
            if (crowding > kCrowdedTravel)
                pen.setWidthF(series.emphasis == Emphasis::Strong && crowding < 4 * kCrowdedTravel ? 1.5 : 1);
            // Qt Charts draws a solid line as separate segments. One endless dash keeps it one path in a
            // file.
            if (layout.style.paper && pen.style() == Qt::SolidLine) pen.setDashPattern({1e6, 1});
            const std::size_t side = series.rightAxis ? 1 : 0;
            for (QPolygonF& piece : pieces) {
                for (QPointF& point : piece) {
                    point = {layout.x.toValue(point.x()), layout.yOf(series).toValue(point.y())};
                }
                QLineSeries& line = lineAt(side, used.at(side)++);
                line.setPen(pen);
                line.replace(piece);
            }
        }
    }

    QLineSeries& lineAt(std::size_t side, std::size_t index) {
        std::vector<QLineSeries*>& lines = lines_.at(side);
        if (index == lines.size()) {
            auto* line = lines.emplace_back(new QLineSeries);
            chart_->addSeries(line);
            line->attachAxis(x_);
            line->attachAxis(side == 1 ? right_ : y_);
        }
        return *lines[index];
    }

    AxisKinds kinds_;
    QGraphicsScene scene_;  // owns all below
    QChart* chart_;
    UnderlayItem* underlay_;
    QAbstractAxis* x_ = nullptr;
    QAbstractAxis* y_ = nullptr;
    QAbstractAxis* right_ = nullptr;
    std::array<std::vector<QLineSeries*>, 2> lines_;  ///< on the left axis, and on the right
};

ChartRenderer::ChartRenderer() = default;
ChartRenderer::~ChartRenderer() = default;

void ChartRenderer::draw(QPainter& painter, const ChartLayout& layout) {
    const AxisKinds kinds(layout);
    if (!scene_ || scene_->kinds() != kinds) scene_ = std::make_unique<Scene>(kinds);
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(QRectF({}, layout.size), layout.style.background);
    if (layout.empty && layout.chart.x.label.isEmpty()) {
        // Axes that measure nothing would only puzzle.
        painter.setFont(layout.style.font);
        painter.setPen(layout.style.shade(0.7));
        painter.drawText(QRectF({}, layout.size), Qt::AlignCenter | Qt::TextWordWrap,
                         oneLine(layout.chart.emptyText));
    } else {
        scene_->draw(painter, layout);
        drawAboveLines(painter, layout);
        drawChartText(painter, layout);
    }
    painter.restore();
}

}  // namespace shoal::ui
