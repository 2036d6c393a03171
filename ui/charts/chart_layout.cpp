#include "ui/charts/chart_layout.h"

#include <QFontMetricsF>
#include <algorithm>
#include <cmath>
#include <map>

#include "ui/charts/polyline.h"

namespace shoal::ui {
namespace {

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
        if (!chart.rightY) series.rightAxis = false;
        if (series.spread.size() != series.points.size()) series.spread.clear();
        if (!linePatterns || !hasLine(series) || series.emphasis == Emphasis::Faint) continue;
        series.dash = numberOf(dashes, series.name);
        if (series.kind == SeriesKind::ErrorBars) {
            series.marker = static_cast<Marker>(numberOf(markers, series.name) % 6);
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
        } else {
            for (const QPointF point : series.points) extent.add(point.x() - 0.5);
            for (const QPointF point : series.points) extent.add(point.x() + 0.5);
        }
    }
    return extent;
}

/// What the series reach between the x axis' limits, with the points that lines come in from.
Extent yExtentOf(const Chart& chart, bool right) {
    Extent extent(right && chart.rightY ? chart.rightY->log : chart.y.log);
    const Interval shown{chart.x.min.value_or(-HUGE_VAL), chart.x.max.value_or(HUGE_VAL)};
    for (const ChartSeries& series : chart.series) {
        if (series.rightAxis != right) continue;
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
            if (series.spread.empty()) continue;
            extent.add(series.spread[index].low);
            extent.add(series.spread[index].high);
        }
    }
    if (!right) {
        for (const ChartMark& level : chart.levels) extent.add(level.value);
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

/// Shortens long labels, and returns the widest.
double fitTickLabels(Scale& scale, const QFontMetricsF& metrics, double limit) {
    double widest = 0;
    for (ChartMark& tick : scale.ticks) {
        tick.label = metrics.elidedText(tick.label, Qt::ElideRight, limit);
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    }
    return widest;
}

void dropCrowdedTicks(Scale& scale, double room) {
    std::optional<double> last;
    std::erase_if(scale.ticks, [&](const ChartMark& tick) {
        const double pixel = scale.toPixel(tick.value);
        if (last && std::abs(pixel - *last) < room) return true;
        last = pixel;
        return false;
    });
}

void placeScale(Scale& scale, bool reversed, double low, double high) {
    scale.lowPixel = reversed ? high : low;
    scale.highPixel = reversed ? low : high;
}

std::vector<ChartLegendEntry> legendEntriesOf(const Chart& chart, bool paper) {
    std::vector<ChartLegendEntry> entries;
    QStringList names;
    const auto add = [&](const QString& name, ChartLegendEntry entry) {
        if (name.isEmpty() || names.contains(name)) return;
        names.append(name);
        entry.text = oneLine(name + u' ' + entry.text);
        entries.push_back(entry);
    };
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        const ChartSeries& series = chart.series[index];
        const double lineKey = paper ? 26 : series.dash == 0 ? 12 : 18;
        add(series.name, {.text = series.reading,
                          .series = static_cast<int>(index),
                          .keyWidth = hasLine(series) ? lineKey : 9});
    }
    for (std::size_t index = 0; index < chart.spans.size(); ++index) {
        add(chart.spans[index].name, {.spans = static_cast<int>(index), .keyWidth = 9});
    }
    for (const ChartMark& level : chart.levels)
        add(level.label, {.level = true, .keyWidth = paper ? 22.0 : 12.0});
    return entries;
}

/// Flows the legend into rows from `top` down, and returns its height.
double placeLegend(ChartLayout& layout, const QFontMetricsF& metrics, double top) {
    std::vector<ChartLegendEntry>& entries = layout.legend;
    if (entries.empty()) return 0;
    const double left = ChartLayout::kMargin + 2;
    const double width = layout.size.width() - 2 * left;
    const double rowHeight = metrics.height() + (layout.style.paper ? 2 : 0);
    const double gap = layout.style.paper ? 14 : 9;
    const int maxRows = std::max(1, static_cast<int>(layout.size.height() * 0.3 / rowHeight));
    double x = 0;
    int row = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        ChartLegendEntry& entry = entries[index];
        entry.text = metrics.elidedText(entry.text, Qt::ElideMiddle, width - entry.keyWidth - 4);
        const double needed = entry.keyWidth + 4 + metrics.horizontalAdvance(entry.text);
        if (x > 0 && x + needed > width) {
            if (row + 1 == maxRows) {
                const bool fits = x + metrics.horizontalAdvance(QStringLiteral("+000")) <= width;
                const std::size_t kept = fits ? index : index - 1;
                const QPointF place = entries[index - 1].place;
                const QString more = QStringLiteral("+%1").arg(entries.size() - kept);
                entries.resize(kept);
                entries.push_back({.text = more, .place = fits ? QPointF(left + x, place.y()) : place});
                break;
            }
            x = 0;
            ++row;
        }
        entry.place = {left + x, top + (row + 0.5) * rowHeight};
        x += needed + gap;
    }
    return (row + 1) * rowHeight;
}

}  // namespace

bool hasLine(const ChartSeries& series) {
    return series.kind == SeriesKind::Line || series.kind == SeriesKind::Steps ||
           series.kind == SeriesKind::ErrorBars;
}

ChartLayout::ChartLayout(Chart source, ChartStyle look, QSizeF area)
    : chart(std::move(source)), style(std::move(look)), size(area) {
    settleSeries(chart, style.linePatterns);
    empty = !chart.heatMap && std::ranges::all_of(chart.series, [](const ChartSeries& series) {
        return series.points.empty();
    });
    const QFontMetricsF metrics(style.font);
    const double line = metrics.height();

    double top = kMargin;
    if (style.title && !chart.title.isEmpty()) top += line + 4;
    legend = legendEntriesOf(chart, style.paper);
    top += placeLegend(*this, metrics, top) + (style.paper ? 7 : 6);
    markLabels = size.height() >= 16 * line && std::ranges::any_of(chart.marks, [](const ChartMark& mark) {
                     return !mark.label.isEmpty();
                 });
    if (markLabels) top += line - 2;
    const double xTitle = chart.x.label.isEmpty() ? 0 : line + (style.paper ? 3 : 0);
    const double bottom = std::max(top + 10, size.height() - kMargin / 2 - xTitle - line - kTickGap + 2);
    const double yTicks = (bottom - top) / (line * (style.paper ? 2.2 : 1.35));
    const double titleRoom = size.height() - 2 * kMargin;
    const double titleGap = style.paper ? 6 : 2;

    y = fitScale(chart.y, yExtentOf(chart, false), yTicks, false);
    yTitle = wrappedTitle(chart.y.label, metrics, titleRoom);
    const double left = kMargin + line * static_cast<double>(yTitle.size()) + titleGap +
                        fitTickLabels(y, metrics, size.width() * 0.4) + kTickGap;
    double rightMargin = 0;
    if (chart.heatMap) {
        Extent values;
        for (const double value : chart.heatMap->values) values.add(value);
        right = fitScale({}, values, yTicks, true);
        rightTitle = wrappedTitle(chart.heatMap->label, metrics, titleRoom);
        rightMargin = kColorBarGap + kColorBarWidth;
    } else if (chart.rightY) {
        right = fitScale(*chart.rightY, yExtentOf(chart, true), yTicks, false);
        rightTitle = wrappedTitle(chart.rightY->label, metrics, titleRoom);
    }
    if (chart.heatMap || chart.rightY) {
        rightMargin += kMargin + line * static_cast<double>(rightTitle.size()) + titleGap +
                       fitTickLabels(right, metrics, size.width() * 0.2) + kTickGap;
    }

    // How many ticks fit depends on their labels' width, which a first fit finds.
    const Extent xData = xExtentOf(chart);
    const double xRoom = size.width() - left - rightMargin;
    x = fitScale(chart.x, xData, xRoom / (line * 3), chart.xIsTime);
    const double labelLimit = std::max(line * 6, xRoom / std::max<double>(1, x.ticks.size()) - 6);
    x = fitScale(chart.x, xData, xRoom / (fitTickLabels(x, metrics, labelLimit) + line * 1.6), chart.xIsTime);
    const double widest = fitTickLabels(x, metrics, labelLimit);
    const double overhang = chart.x.categories.isEmpty() ? widest / 2 : 0;
    rightMargin = std::max(rightMargin, kMargin + std::max(overhang, 4.0));

    // Half pixels keep the one-pixel axes crisp on screen.
    const auto snap = [](double pixel) { return std::floor(pixel) + 0.5; };
    plot = QRectF(QPointF(snap(left), snap(top)),
                  QPointF(snap(std::max(left + 10, size.width() - rightMargin)), snap(bottom)));
    placeScale(x, chart.x.reversed, plot.left(), plot.right());
    placeScale(y, chart.y.reversed, plot.bottom(), plot.top());
    placeScale(right, chart.rightY && chart.rightY->reversed, plot.bottom(), plot.top());
    dropCrowdedTicks(x, widest + 4);
    dropCrowdedTicks(y, metrics.capHeight() + 2);
    dropCrowdedTicks(right, metrics.capHeight() + 2);
}

QPointF ChartLayout::toPixel(const ChartSeries& series, QPointF value) const {
    return {x.toPixel(value.x()), yOf(series).toPixel(value.y())};
}

bool ChartLayout::shows(QPointF pixel) const {
    return pixel.x() >= plot.left() - 0.01 && pixel.x() <= plot.right() + 0.01 &&
           pixel.y() >= plot.top() - 0.01 && pixel.y() <= plot.bottom() + 0.01;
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
        clipped(thinned(line, style.columnWidth()), plot.adjusted(-0.01, -0.01, 0.01, 0.01));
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
    const Scale& across = lying ? y : x;
    const Scale& along = lying ? x : yOf(chart.series[series]);
    const double width = 0.76 / sharing;
    const double start = placeOf(point) - 0.38 + width * before;
    const auto limited = [](const Scale& scale, double value) {
        return scale.toPixel(std::clamp(value, scale.range.low, scale.range.high));
    };
    const QPointF from(limited(across, start), limited(along, 0));
    const QPointF to(limited(across, start + width), limited(along, lying ? point.x() : point.y()));
    return (lying ? QRectF(from.transposed(), to.transposed()) : QRectF(from, to)).normalized();
}

}  // namespace shoal::ui
