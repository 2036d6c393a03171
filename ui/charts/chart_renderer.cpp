#include "ui/charts/chart_renderer.h"

#include <QAreaSeries>
#include <QBarSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QPainter>
#include <QStackedBarSeries>
#include <cmath>

#include "ui/charts/chart_layers.h"
#include "ui/charts/network_diagram.h"
#include "ui/charts/polyline.h"
#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

constexpr double kCrowdedTravel = 7;
constexpr double kMostBars = 10'000;
/// Qt Charts adds up its ticks, and would lose the last one to rounding, or write "-0.0".
constexpr double kQtTickSlack = 1e-7;

double verticalTravel(const std::vector<QPolygonF>& pieces) {
    double travel = 0;
    for (const QPolygonF& piece : pieces) {
        for (qsizetype index = 1; index < piece.size(); ++index)
            travel += std::abs(piece[index].y() - piece[index - 1].y());
    }
    return travel;
}

QList<QAbstractAxis::AxisType> axisTypesOf(const ChartLayout& layout, int pane) {
    const auto typeOf = [](const Scale& scale, bool named) {
        return named       ? QAbstractAxis::AxisTypeCategory
               : scale.log ? QAbstractAxis::AxisTypeLogValue
                           : QAbstractAxis::AxisTypeValue;
    };
    const Chart& chart = layout.chart;
    const Plot& plot = layout.plots[static_cast<std::size_t>(pane)];
    QList types{typeOf(plot.x, layout.clock || !chart.x.categories.isEmpty()),
                typeOf(plot.y, !chart.y.categories.isEmpty())};
    if (chart.heatMap) types.append(typeOf(plot.right, false));
    return types;
}

QAbstractAxis* newQtAxis(QAbstractAxis::AxisType type) {
    if (type == QAbstractAxis::AxisTypeLogValue) return new QLogValueAxis;
    if (type == QAbstractAxis::AxisTypeCategory) {
        auto* named = new QCategoryAxis;
        named->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        return named;
    }
    auto* linear = new QValueAxis;
    linear->setTickInterval(1);
    linear->setTickType(QValueAxis::TicksDynamic);
    return linear;
}

/// Each change of an axis lays all of its labels out again, so only what differs is set.
void showNumbers(QValueAxis& axis, const Scale& scale) {
    const double slack = scale.step * kQtTickSlack;
    const QString format = scale.labelFormat();
    if (axis.labelFormat() != format) axis.setLabelFormat(format);
    // The old interval over the new range could make millions of ticks.
    if (scale.step > axis.tickInterval()) axis.setTickInterval(scale.step);
    axis.setRange(scale.range.low - slack, scale.range.high + slack);
    if (scale.step != axis.tickInterval()) axis.setTickInterval(scale.step);
    axis.setTickAnchor(format.endsWith(u'f') ? slack / 2 : 0);
}

void showPowers(QLogValueAxis& axis, const Scale& scale) {
    if (axis.labelFormat() != scale.labelFormat()) axis.setLabelFormat(scale.labelFormat());
    if (scale.step > axis.base()) axis.setBase(scale.step);
    axis.setRange(scale.range.low * (1 - kQtTickSlack), scale.range.high * (1 + kQtTickSlack));
    axis.setBase(scale.step);
    axis.setMinorTickCount(scale.step == 10 ? -1 : 0);
}

/// A clock's times, or the names of categories within `room`.
void showNames(QCategoryAxis& axis, const Scale& scale, const QStringList& categories, const QFont& font,
               double room) {
    const double slack = scale.step * kQtTickSlack;
    QStringList labels;
    const std::vector<double> ticks = scale.ticks();
    for (const double value : ticks) {
        if (!categories.isEmpty() && value >= static_cast<double>(categories.size())) break;
        const QString text = categories.isEmpty()
                                 ? clockTickText(value, scale.step)
                                 : QFontMetricsF(font).elidedText(
                                       oneLine(categories.value(std::lround(value))), Qt::ElideRight, room);
        // Labels are HTML, and must differ.
        labels.append(text.toHtmlEscaped() + "<!--" + QString::number(value, 'g', 15) + "-->");
    }
    const bool changed = labels != axis.categoriesLabels();
    if (changed) {
        for (const QString& label : axis.categoriesLabels()) axis.remove(label);
    }
    axis.setRange(scale.range.low - slack, scale.range.high + slack);
    if (!changed || ticks.empty()) return;
    axis.setStartValue(ticks.front() - 2 * scale.step);
    for (qsizetype index = 0; index < labels.size(); ++index)
        axis.append(labels[index], ticks[static_cast<std::size_t>(index)]);
}

void showAxis(QAbstractAxis& axis, const ChartAxis& source, const Scale& scale, const ChartLayout& layout) {
    const ChartStyle& style = layout.style;
    const bool grid = source.categories.isEmpty() && axis.alignment() != Qt::AlignRight;
    axis.setGridLinePen(QPen(withAlpha(style.text, 0.1), style.paper ? 0.7 : 1));
    axis.setMinorGridLinePen(QPen(withAlpha(style.text, 0.05), style.paper ? 0.7 : 1));
    axis.setGridLineVisible(grid);
    axis.setMinorGridLineVisible(grid);
    axis.setLabelsFont(style.font);
    axis.setLabelsColor(style.paper ? style.text : style.shade(0.75));
    axis.setReverse(source.reversed);
    if (auto* named = qobject_cast<QCategoryAxis*>(&axis)) {
        const double room = axis.alignment() == Qt::AlignLeft
                                ? layout.size.width() * 0.4
                                : std::abs(scale.toPixel(scale.step) - scale.toPixel(0)) - 2;
        showNames(*named, scale, source.categories, style.font, room);
    } else if (auto* linear = qobject_cast<QValueAxis*>(&axis)) {
        showNumbers(*linear, scale);
    } else {
        showPowers(static_cast<QLogValueAxis&>(axis), scale);
    }
}

QList<QPointF> valuesOf(QPolygonF pixels, const ChartLayout& layout, const ChartSeries& series) {
    for (QPointF& point : pixels) {
        point = {layout.plotOf(series).x.toValue(point.x()), layout.plotOf(series).y.toValue(point.y())};
    }
    return pixels;
}

/// The series that share a name and a color, with a value for each place.
struct BarRow {
    const ChartSeries* series = nullptr;
    QList<double> values{};
};

/// One plot in Qt Charts: its axes' labels and grid, and its areas, bars and lines.
class QtPlot {
public:
    QtPlot(QGraphicsScene& scene, const ChartLayout& layout, int pane) : pane_(pane) {
        chart_->setBackgroundVisible(false);
        chart_->setMargins({});
        chart_->layout()->setContentsMargins(0, 0, 0, 0);
        scene.addItem(chart_.get());
        chart_->legend()->hide();
        const QList<Qt::Alignment> sides{Qt::AlignBottom, Qt::AlignLeft, Qt::AlignRight};
        for (const QAbstractAxis::AxisType type : axisTypesOf(layout, pane_)) {
            QAbstractAxis* axis = newQtAxis(type);
            axis->setTruncateLabels(false);
            axis->setLineVisible(false);  // see drawAxes()
            chart_->addAxis(axis, sides[axes_.size()]);
            axes_.append(axis);
        }
    }

    /// Qt Charts has a class for each kind of axis, so a layout with other kinds needs a new plot.
    bool suits(const ChartLayout& layout) const {
        return std::ranges::equal(axisTypesOf(layout, pane_), axes_, {}, {}, &QAbstractAxis::type);
    }

    void show(const ChartLayout& layout) {
        const Chart& chart = layout.chart;
        const Plot& plot = layout.plots[static_cast<std::size_t>(pane_)];
        // Emptied first, or each change of an axis would lay the old points out again.
        for (QLineSeries* line : chart_->findChildren<QLineSeries*>()) line->clear();
        axes_[0]->setLabelsVisible(plot.lowest);
        showAxis(*axes_[0], chart.x, plot.x, layout);
        showAxis(*axes_[1], chart.yOf(pane_), plot.y, layout);
        if (axes_.size() > 2) showAxis(*axes_[2], {}, plot.right, layout);
        chart_->setGeometry(QRectF({}, layout.size));
        if (chart_->plotArea() != plot.area) {
            chart_->setPlotArea(plot.area);
            chart_->layout()->invalidate();
        }
        chart_->layout()->activate();

        for (const ChartSeries& series : chart.series) {
            const bool banded = series.kind == SeriesKind::Band || series.kind == SeriesKind::Line ||
                                series.kind == SeriesKind::Steps;
            if (series.pane == pane_ && banded && !series.spread.empty()) showBands(layout, series);
        }
        showBars(layout);
        for (const ChartSeries& series : chart.series) {
            if (series.pane == pane_ && hasLine(series) && series.emphasis != Emphasis::Faint)
                showLines(layout, series);
        }
        dropUnused();
        used_ = 0;
    }

private:
    /// Series are kept from one drawing to the next, because making one costs more than drawing it. A drawing
    /// asks for them from the bottom up.
    template <class Series>
    Series& next() {
        if (used_ == series_.size() || series_[used_]->metaObject() != &Series::staticMetaObject) {
            dropUnused();
            chart_->addSeries(series_.emplace_back(new Series));
            for (QAbstractAxis* axis : axes_.first(2)) series_.back()->attachAxis(axis);
        }
        return static_cast<Series&>(*series_[used_++]);
    }

    void dropUnused() {
        for (; series_.size() > used_; series_.pop_back()) {
            chart_->removeSeries(series_.back());
            delete series_.back();
        }
    }

    void showBands(const ChartLayout& layout, const ChartSeries& series) {
        const Plot& plot = layout.plotOf(series);
        // Each edge is cut at the plot's sides, and flattened against its top and bottom.
        const QRectF strip(plot.area.left() - 0.01, -1e6, plot.area.width() + 0.02, 2e6);
        const auto edge = [&](double Interval::*side) {
            QPolygonF line;
            for (std::size_t index = 0; index < series.points.size(); ++index) {
                const Interval spread = series.spread[index];
                const double value = std::isnan(spread.length()) ? spread.length() : spread.*side;
                line.append(
                    {plot.x.toPixel(series.points[index].x()), layout.plotOf(series).y.limitedPixel(value)});
            }
            return clipped(thinned(line, layout.style.columnWidth()), strip);
        };
        const std::vector<QPolygonF> lows = edge(&Interval::low);
        const std::vector<QPolygonF> highs = edge(&Interval::high);
        const double tolerance = layout.style.paper ? 0.02 : 0.4;
        for (std::size_t piece = 0; piece < std::min(lows.size(), highs.size()); ++piece) {
            auto& area = next<QAreaSeries>();
            if (!area.upperSeries()) {
                area.setUpperSeries(new QLineSeries(&area));
                area.setLowerSeries(new QLineSeries(&area));
            }
            area.setPen(Qt::NoPen);
            area.setBrush(withAlpha(layout.style.ink(series.color), kBandAlpha));
            area.lowerSeries()->replace(valuesOf(simplified(lows[piece], tolerance), layout, series));
            area.upperSeries()->replace(valuesOf(simplified(highs[piece], tolerance), layout, series));
        }
    }

    void showBars(const ChartLayout& layout) {
        const Plot& plot = layout.plots[static_cast<std::size_t>(pane_)];
        const bool lying = layout.barsLieDown();
        const Scale& across = lying ? plot.y : plot.x;
        const Scale& along = lying ? plot.x : plot.y;
        const auto places = static_cast<qsizetype>(std::clamp(across.range.high + 1, 0.0, kMostBars));
        std::vector<BarRow> rows;
        QSet<qsizetype> taken;
        bool sideBySide = false;
        bool cut = false;
        for (const ChartSeries& series : layout.chart.series) {
            if (series.pane != pane_ || series.kind != SeriesKind::Bars) continue;
            if (rows.empty() || rows.back().series->name != series.name ||
                rows.back().series->color != series.color) {
                rows.push_back({&series, QList<double>(places)});
            }
            for (const QPointF given : series.points) {
                const QPointF point = lying ? given.transposed() : given;
                if (!across.range.contains(point.x()) || !std::isfinite(point.y())) continue;
                const auto place = static_cast<qsizetype>(std::round(std::clamp(point.x(), -1.0, kMostBars)));
                if (place < 0 || place >= places) continue;
                sideBySide |= taken.contains(place);
                taken.insert(place);
                cut |= !along.range.contains(point.y());
                rows.back().values[place] = std::clamp(point.y(), along.range.low, along.range.high);
            }
        }
        if (rows.empty()) return;

        // A set has one color, so bars that each have their own are stacked on empty ones.
        QAbstractBarSeries* bars = nullptr;
        if (lying && sideBySide) bars = &next<QHorizontalBarSeries>();
        if (lying && !sideBySide) bars = &next<QHorizontalStackedBarSeries>();
        if (!lying && sideBySide) bars = &next<QBarSeries>();
        if (!bars) bars = &next<QStackedBarSeries>();
        const double thickness = std::abs(across.toPixel(kBarShare) - across.toPixel(0)) /
                                 static_cast<double>(sideBySide ? rows.size() : 1);
        bars->setBarWidth(kBarShare);
        bars->setLabelsPosition(QAbstractBarSeries::LabelsOutsideEnd);
        bars->setLabelsPrecision(along.range.high < 1e4 ? 4 : 9);
        // A whisker runs where the label would stand.
        bars->setLabelsVisible(lying && !cut && rows.front().series->spread.empty() &&
                               thickness > QFontMetricsF(layout.style.font).capHeight());
        if (bars->count() != std::ssize(rows) || bars->barSets().constFirst()->count() != places) {
            bars->clear();
            for (const BarRow& row : rows) {
                auto* set = new QBarSet({});
                set->append(row.values);
                bars->append(set);
            }
        }
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const ChartSeries& series = *rows[index].series;
            QBarSet& set = *bars->barSets().at(static_cast<qsizetype>(index));
            set.setPen(Qt::NoPen);
            set.setBrush(
                withAlpha(layout.style.ink(series.color), series.emphasis == Emphasis::Faint ? 0.45 : 1));
            set.setLabelColor(layout.style.text);
            set.setLabelFont(layout.style.font);
            for (int place = 0; place < places; ++place) {
                if (set.at(place) != rows[index].values[place]) set.replace(place, rows[index].values[place]);
            }
        }
    }

    void showLines(const ChartLayout& layout, const ChartSeries& series) {
        const std::vector<QPolygonF> pieces = layout.linePieces(series);
        QPen pen = layout.style.linePen(series);
        // A line that zigzags across the plot would clot at full width, and paint slowly.
        const double crowding = verticalTravel(pieces) / layout.plotOf(series).area.width();
        if (crowding > kCrowdedTravel) {
            pen.setWidthF(series.emphasis == Emphasis::Strong && crowding < 4 * kCrowdedTravel ? 1.5 : 1);
        }
        // Qt Charts draws a solid line as separate segments. One endless dash keeps it one path in a file.
        if (layout.style.paper && pen.style() == Qt::SolidLine) pen.setDashPattern({1e6, 1});
        for (const QPolygonF& piece : pieces) {
            auto& line = next<QLineSeries>();
            line.setPen(pen);
            line.replace(valuesOf(piece, layout, series));
        }
    }

    std::unique_ptr<QChart> chart_ = std::make_unique<QChart>();
    std::vector<QAbstractSeries*> series_;
    std::size_t used_ = 0;
    int pane_;
    QList<QAbstractAxis*> axes_;  ///< x, y, and perhaps a heat map's
};

}  // namespace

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
