#include "ui/charts/chart_layout.h"

#include <QFontMetricsF>
#include <algorithm>
#include <cmath>
#include <map>

#include "ui/charts/polyline.h"
#include "ui/widgets/clock_text.h"

namespace shoal::ui {
namespace {

constexpr double kTickGap = 7;
constexpr double kLongestClock = 1e12;

/// The rest of a series' name after its pane's heading.
QString nameInPane(const Chart& chart, const ChartSeries& series) {
    const QString heading = chart.panes.value(series.pane);
    return series.name.startsWith(heading) ? series.name.mid(heading.size()) : series.name;
}

/// Gives each series a color and, on request, each line of another name a pattern of its own.
void settleSeries(Chart& chart, bool linePatterns) {
    std::map<QString, int> colors;
    std::map<QString, int> dashes;
    std::map<QString, int> markers;
    const auto numberOf = [](std::map<QString, int>& known, const QString& name) {
        return known.try_emplace(name, static_cast<int>(known.size())).first->second;
    };
    for (ChartSeries& series : chart.series) {
        if (!series.color.isValid()) series.color = paletteColor(numberOf(colors, series.name));
        if (series.pane < 0 || series.pane >= chart.paneCount()) series.pane = 0;
        if (series.spread.size() != series.points.size()) series.spread.clear();
        if (series.kind == SeriesKind::Bars) {
            // Bars stand on 0.
            chart.x.log = chart.y.log = false;
            std::optional<double>& min = (chart.y.categories.isEmpty() ? chart.y : chart.x).min;
            if (min) min = std::min(*min, 0.0);
        }
        if (!linePatterns || !hasLine(series) || series.emphasis == Emphasis::Faint) continue;
        series.dash = numberOf(dashes, nameInPane(chart, series));
        if (series.kind == SeriesKind::ErrorBars) {
            series.marker = static_cast<Marker>(numberOf(markers, series.name) % kSeriesMarkers);
        }
    }
}

Extent xExtentOf(const Chart& chart) {
    Extent extent(chart.x.log);
    for (const ChartSeries& series : chart.series) {
        for (const QPointF point : series.points) extent.add(point.x());
        if (series.kind != SeriesKind::Bars) continue;
        if (!chart.y.categories.isEmpty()) {
            extent.add(0);
            for (const QPointF point : series.points) extent.add(point.x() * 1.25);  // room for its value
            for (const Interval spread : series.spread) extent.add(spread.high);
        } else {
            for (const QPointF point : series.points) extent.add(point.x() - 0.5);
            for (const QPointF point : series.points) extent.add(point.x() + 0.5);
        }
    }
    return extent;
}

/// What the series reach between the x axis' limits, with the points that lines come in from.
Extent yExtentOf(const Chart& chart, int pane) {
    Extent extent(chart.yOf(pane).log);
    const Interval shown{chart.x.min.value_or(-HUGE_VAL), chart.x.max.value_or(HUGE_VAL)};
    for (const ChartSeries& series : chart.series) {
        if (series.pane != pane) continue;
        if (series.kind == SeriesKind::Bars) extent.add(0);
        const std::size_t reach = hasLine(series) ? 1 : 0;
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const double before = series.points[index - std::min(index, reach)].x();
            const double here = series.points[index].x();
            const double after = series.points[std::min(index + reach, series.points.size() - 1)].x();
            if (std::max({before, here, after}) < shown.low || std::min({before, here, after}) > shown.high) {
                continue;
            }
            if (series.kind != SeriesKind::Band) extent.add(series.points[index].y());
            if (series.spread.empty() || (series.kind == SeriesKind::Bars && !chart.y.categories.isEmpty()))
                continue;
            extent.add(series.spread[index].low);
            extent.add(series.spread[index].high);
        }
    }
    return extent;
}

/// One line where it fits, else two.
QStringList wrappedTitle(const QString& title, const QFontMetricsF& metrics, double width) {
    const QString text = oneLine(title);
    if (text.isEmpty()) return {};
    if (metrics.horizontalAdvance(text) <= width) return {text};
    qsizetype cut = text.lastIndexOf(QStringLiteral(" ("));
    if (cut < 0) cut = text.size();
    while (cut > 0 && metrics.horizontalAdvance(text.left(cut)) > width)
        cut = text.lastIndexOf(u' ', cut - 1);
    if (cut <= 0) return {metrics.elidedText(text, Qt::ElideMiddle, width)};
    return {text.left(cut), metrics.elidedText(text.mid(cut + 1), Qt::ElideMiddle, width)};
}

/// The room for an axis' tick labels; for the names of categories, `limit` at most.
double labelWidth(const ChartAxis& axis, const Scale& scale, const QFontMetricsF& metrics, double limit) {
    double widest = 0;
    for (const QString& name : axis.categories)
        widest = std::max(widest, metrics.horizontalAdvance(oneLine(name)));
    if (!axis.categories.isEmpty()) return std::min(widest, limit);
    const QByteArray format = scale.labelFormat().toLatin1();
    for (const double value : scale.ticks())
        widest = std::max(widest, metrics.horizontalAdvance(QString::asprintf(format.constData(), value)));
    return widest;
}

void placeScale(Scale& scale, bool reversed, double low, double high) {
    scale.lowPixel = reversed ? high : low;
    scale.highPixel = reversed ? low : high;
}

std::vector<ChartLegendEntry> legendEntriesOf(const Chart& chart, const ChartStyle& style) {
    std::vector<ChartLegendEntry> entries;
    QStringList names = chart.panes;
    const auto add = [&](const QString& name, ChartLegendEntry entry) {
        if (name.isEmpty() || names.contains(name)) return;
        names.append(name);
        entry.text = oneLine(name + u' ' + entry.text);
        entry.keyWidth *= style.unit();
        entries.push_back(entry);
    };
    for (const ChartSeries& series : chart.series) {
        ChartLegendEntry entry{.text = series.reading, .fill = style.ink(series.color)};
        if (series.kind == SeriesKind::Line || series.kind == SeriesKind::Steps) {
            entry.line = style.linePen(series);
            entry.keyWidth = style.paper ? 26 : series.dash == 0 ? 12 : 18;
        } else if (series.kind == SeriesKind::Band) {
            entry.fill = withAlpha(entry.fill, kBandAlpha * 1.5);
        } else if (series.kind != SeriesKind::Bars) {
            entry.marker = series.marker;
            entry.keyWidth = 8;
        } else if (series.emphasis == Emphasis::Faint) {
            entry.fill = withAlpha(entry.fill, 0.45);
        }
        add(series.name, entry);
    }
    for (const ChartSpans& spans : chart.spans)
        add(spans.name, {.fill = withAlpha(style.ink(spans.color), kSpanAlpha * 1.5)});
    return entries;
}

void flowLegend(ChartLayout& layout, const QFontMetricsF& metrics) {
    const double width = layout.size.width() - ChartLayout::kMargin;
    const auto mostRows =
        static_cast<std::size_t>(std::max(1.0, layout.size.height() * 0.3 / layout.lineHeight()));
    std::vector<ChartLegendEntry> entries = legendEntriesOf(layout.chart, layout.style);
    double x = HUGE_VAL;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        ChartLegendEntry& entry = entries[index];
        entry.text = metrics.elidedText(entry.text, Qt::ElideMiddle,
                                        width - entry.keyWidth - ChartLayout::kLegendGaps);
        const double needed =
            entry.keyWidth + ChartLayout::kLegendGaps + metrics.horizontalAdvance(entry.text);
        if (x + needed > width + 1) {
            if (layout.legend.size() == mostRows) {
                const bool fits =
                    x + ChartLayout::kLegendGaps + metrics.horizontalAdvance(QStringLiteral("+000")) <= width;
                if (!fits) layout.legend.back().pop_back();
                layout.legend.back().push_back(
                    {.text = QStringLiteral("+%1").arg(entries.size() - index + (fits ? 0 : 1)),
                     .keyWidth = 1});
                return;
            }
            layout.legend.emplace_back();
            x = 0;
        }
        layout.legend.back().push_back(entry);
        x += needed;
    }
}

/// The number of columns that leaves panes large and few places empty; 0 when there is no room for them.
int paneColumns(int panes, QSizeF room, double line) {
    int best = 0;
    double largest = 0;
    for (int columns = 1; columns <= panes; ++columns) {
        const int rows = (panes + columns - 1) / columns;
        // A course over time needs more width than height.
        const double size =
            std::min((room.width() / columns - 3 * line) / 3.5, room.height() / rows - 1.5 * line);
        const double filled = static_cast<double>(panes) / (rows * columns);
        if (size > line && size * filled * filled * filled > largest) {
            largest = size * filled * filled * filled;
            best = columns;
        }
    }
    return best;
}

/// Fits the x axis to a width, and returns the width of its labels.
double fitX(ChartLayout& layout, Scale& x, double width, const QFontMetricsF& metrics) {
    const ChartAxis& axis = layout.chart.x;
    const double line = metrics.height();
    const Extent data = xExtentOf(layout.chart);
    // How many ticks fit depends on their labels' width, which a first fit finds.
    x = fitScale(axis, data, width / (line * 3), layout.chart.xIsTime);
    layout.clock = layout.chart.xIsTime && !x.log && std::max(-x.range.low, x.range.high) < kLongestClock;
    if (layout.clock) {
        const double widest = metrics.horizontalAdvance(clockTickText(x.range.high, x.step));
        x.step = clockStep(x.range.length() * std::max(1.0 / 12, (widest + line * 1.2) / width));
        return widest;
    }
    const double limit =
        std::max(line * 6, width / std::max(1.0, static_cast<double>(axis.categories.size())) - 6);
    const double gap = axis.categories.isEmpty() ? line * 1.6 : 4;
    x = fitScale(axis, data, width / (labelWidth(axis, x, metrics, limit) + gap), layout.chart.xIsTime);
    return axis.categories.isEmpty() ? labelWidth(axis, x, metrics, limit) : 0;
}

/// Fits the y axes of every plot to a height, and returns the room that they need on the left and the right.
std::pair<double, double> fitY(ChartLayout& layout, double height, const QFontMetricsF& metrics) {
    const Chart& chart = layout.chart;
    const double ticks =
        height / (metrics.height() * (layout.style.paper && chart.paneCount() == 1 ? 2.2 : 1.35));
    double left = 0;
    double right = 0;
    for (int pane = 0; pane < std::ssize(layout.plots); ++pane) {
        Plot& plot = layout.plots[static_cast<std::size_t>(pane)];
        plot.y = fitScale(chart.yOf(pane), yExtentOf(chart, pane),
                          chart.y.categories.isEmpty() ? ticks : height / (metrics.capHeight() + 3), false);
        left = std::max(left,
                        labelWidth(chart.yOf(pane), plot.y, metrics, layout.size.width() * 0.4) + kTickGap);
        if (!chart.heatMap) continue;
        Extent values;
        for (const double value : chart.heatMap->values) values.add(value);
        plot.right = fitScale({}, values, ticks, true);
        right = labelWidth({}, plot.right, metrics, 0) + kTickGap;
    }
    return {left, right};
}

/// Divides the room between the titles among the plots and their labels.
void placePlots(ChartLayout& layout, const QRectF& room, int columns, const QFontMetricsF& metrics) {
    const Chart& chart = layout.chart;
    const int count = chart.paneCount();
    const int rows = (count + columns - 1) / columns;
    const double heading = chart.panes.isEmpty() ? 0 : metrics.height() + 3;
    const double rowGap = chart.lowerY ? metrics.height() : rows > 1 ? metrics.height() / 3 : 0;
    const QSizeF cell(room.width() / columns, (room.height() + rowGap) / rows);
    const double height = std::max(10.0, cell.height() - heading - rowGap);
    layout.plots.resize(static_cast<std::size_t>(count));
    auto [left, right] = fitY(layout, height, metrics);
    Scale x;
    right = std::max({right, 4.0, fitX(layout, x, std::max(10.0, cell.width() - left - right), metrics) / 2});
    const double width = std::max(10.0, cell.width() - left - right);
    // A heat map's color bar takes the end of its x axis.
    if (chart.heatMap) x.range.high += x.range.length() * 1.8 * ChartLayout::kColorBarWidth / width;

    // Half pixels keep the one-pixel lines crisp on screen.
    const auto snap = [](QPointF point) {
        return QPointF(std::floor(point.x()) + 0.5, std::floor(point.y()) + 0.5);
    };
    for (int pane = 0; pane < count; ++pane) {
        Plot& plot = layout.plots[static_cast<std::size_t>(pane)];
        const int row = pane / columns;
        const QPointF corner =
            room.topLeft() + QPointF((pane % columns) * cell.width() + left, row * cell.height() + heading);
        plot.area = QRectF(snap(corner), snap(corner + QPointF(width, height)));
        plot.lowest = pane + columns >= count;
        plot.x = x;
        placeScale(plot.x, chart.x.reversed, plot.area.left(), plot.area.right());
        placeScale(plot.y, chart.yOf(pane).reversed, plot.area.bottom(), plot.area.top());
        placeScale(plot.right, false, plot.area.bottom(), plot.area.top());
    }
}

}  // namespace

bool hasLine(const ChartSeries& series) {
    return series.kind == SeriesKind::Line || series.kind == SeriesKind::Steps ||
           series.kind == SeriesKind::ErrorBars;
}

bool Plot::shows(QPointF pixel) const {
    return pixel.x() >= area.left() - 0.01 && pixel.x() <= area.right() + 0.01 &&
           pixel.y() >= area.top() - 0.01 && pixel.y() <= area.bottom() + 0.01;
}

ChartLayout::ChartLayout(Chart source, ChartStyle look, QSizeF area)
    : chart(std::move(source)), style(std::move(look)), size(area) {
    const QFontMetricsF metrics(style.font);
    const double line = metrics.height();
    const int columns =
        paneColumns(static_cast<int>(chart.panes.size()), size - QSizeF(line, 1.5 * line), line);
    if (columns == 0) chart.panes.clear();
    settleSeries(chart, style.linePatterns);
    empty = !chart.heatMap && std::ranges::all_of(chart.series, [](const ChartSeries& series) {
        return series.points.empty();
    });

    legendTop = kMargin + (style.title && !chart.title.isEmpty() ? line + 4 : 0);
    flowLegend(*this, metrics);
    double top = headHeight();
    if (chart.panes.isEmpty()) top += style.paper ? 7 : 6;
    markLabels =
        size.height() >= 16 * line && std::ssize(chart.marks) <= kMostMarkLines && columns <= 1 &&
        std::ranges::any_of(chart.marks, [](const ChartMark& mark) { return !mark.label.isEmpty(); });
    if (markLabels) top += line - 2;

    // On screen a clock explains itself, and the room is scarce.
    xTitle = chart.xIsTime && !style.paper ? QString() : oneLine(chart.x.label);
    const double titleLength = (size.height() - headHeight() - kMargin) / (chart.lowerY ? 2 : 1);
    yTitle = wrappedTitle(chart.y.label, metrics, titleLength);
    if (chart.lowerY) lowerTitle = wrappedTitle(chart.lowerY->label, metrics, titleLength);
    if (chart.heatMap) rightTitle = wrappedTitle(chart.heatMap->label, metrics, titleLength);
    const auto titleRoom = [&](const QStringList& title) {
        return kMargin +
               (title.isEmpty() ? 0 : line * static_cast<double>(title.size()) + (style.paper ? 6 : 2));
    };
    if (style.paper && !chart.caption.isEmpty()) {
        caption = metrics.boundingRect(QRectF(kMargin, 0, size.width() - 2 * kMargin, 0), Qt::TextWordWrap,
                                       chart.caption);
        caption.setSize(
            {size.width() - 2 * kMargin, std::min(caption.height() + kMargin, size.height() / 2)});
        caption.moveBottom(size.height());
    }
    const double below =
        caption.height() + kMargin / 2 + line + 5 + (xTitle.isEmpty() ? 0 : line + (style.paper ? 3 : 0));
    placePlots(*this,
               QRectF({}, size).adjusted(std::max(titleRoom(yTitle), titleRoom(lowerTitle)), top,
                                         -titleRoom(rightTitle), -below),
               std::max(1, columns), metrics);
    if (clock) xTitle.replace("(s)", plots.front().x.range.high < 3600 ? "(min:s)" : "(h:min:s)");
}

double ChartLayout::lineHeight() const {
    return QFontMetricsF(style.font).height() + (style.paper ? 2 : 0);
}

std::size_t ChartLayout::plotNear(QPointF pixel) const {
    const auto distance = [pixel](const Plot& plot) {
        return (plot.area.center() - pixel).manhattanLength();
    };
    return static_cast<std::size_t>(std::ranges::min_element(plots, {}, distance) - plots.begin());
}

QPointF ChartLayout::toPixel(const ChartSeries& series, QPointF value) const {
    return {plotOf(series).x.toPixel(value.x()), plotOf(series).y.toPixel(value.y())};
}

std::vector<QPolygonF> ChartLayout::linePieces(const ChartSeries& series) const {
    QPolygonF line;
    line.reserve(static_cast<qsizetype>(series.points.size()));
    for (const QPointF point : series.points) {
        const QPointF pixel = toPixel(series, point);
        if (series.kind == SeriesKind::Steps && !line.isEmpty()) line.append({pixel.x(), line.last().y()});
        line.append(pixel);
    }
    std::vector<QPolygonF> pieces =
        clipped(thinned(line, style.columnWidth()), plotOf(series).area.adjusted(-0.01, -0.01, 0.01, 0.01));
    for (QPolygonF& piece : pieces) piece = simplified(piece, style.paper ? 0.02 : 0.4);
    return pieces;
}

QRectF ChartLayout::barRect(std::size_t series, std::size_t index) const {
    const bool lying = barsLieDown();
    const auto placeOf = [lying](QPointF point) { return lying ? point.y() : point.x(); };
    const QPointF point = chart.series[series].points[index];
    // Bars at one place stand side by side.
    int sharing = 0;
    int before = 0;
    for (std::size_t other = 0; other < chart.series.size(); ++other) {
        if (chart.series[other].kind != SeriesKind::Bars) continue;
        const auto samePlace = [&](QPointF each) { return placeOf(each) == placeOf(point); };
        if (other != series && std::ranges::none_of(chart.series[other].points, samePlace)) continue;
        ++sharing;
        if (other < series) ++before;
    }
    const Plot& plot = plotOf(chart.series[series]);
    const Scale& across = lying ? plot.y : plot.x;
    const Scale& along = lying ? plot.x : plot.y;
    const double width = kBarShare / sharing;
    const double start = placeOf(point) - kBarShare / 2 + width * before;
    const QPointF from(across.limitedPixel(start), along.limitedPixel(0));
    const QPointF to(across.limitedPixel(start + width), along.limitedPixel(lying ? point.x() : point.y()));
    return (lying ? QRectF(from.transposed(), to.transposed()) : QRectF(from, to)).normalized();
}

}  // namespace shoal::ui
