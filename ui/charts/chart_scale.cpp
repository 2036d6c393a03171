#include "ui/charts/chart_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ui/charts/chart_style.h"

namespace shoal::ui {
namespace {

/// Keeps every difference of two values, and every power of ten beyond one, finite.
constexpr double kLargestPlotted = 1e100;
constexpr double kTickSlack = 1e-9;

bool canPlot(double value, bool log) {
    return std::abs(value) <= kLargestPlotted && (!log || value >= 1 / kLargestPlotted);
}

std::optional<double> usableLimit(const std::optional<double>& limit, bool log) {
    return limit && canPlot(*limit, log) ? limit : std::nullopt;
}

QString tickLabel(double value, double step) {
    if (value == 0) return QStringLiteral("0");
    QString text;
    if (step >= 1e7 || step < 1e-5) {
        const int digits = static_cast<int>(std::ceil(std::log10(std::abs(value) / step))) + 1;
        text = QString::number(value, 'g', std::clamp(digits, 1, 15));
    } else {
        text =
            QString::number(value, 'f', std::max(0, -static_cast<int>(std::floor(std::log10(step) + 0.01))));
    }
    if (text.startsWith(u'-')) text[0] = QChar(0x2212);
    return text;
}

Scale categoryScale(const ChartAxis& axis) {
    Scale scale{.range = {-0.5, static_cast<double>(axis.categories.size()) - 0.5}};
    for (int index = 0; index < axis.categories.size(); ++index) {
        scale.ticks.push_back({static_cast<double>(index), oneLine(axis.categories[index])});
    }
    return scale;
}

Scale logScale(Interval range, bool freeLow, bool freeHigh, double maxTicks) {
    if (freeLow) range.low = 1 / roundStep(1.05 / range.low);
    if (freeHigh) range.high = roundStep(range.high * 1.05);
    if (range.high <= range.low * 1.001) range.high = range.low * 10;
    Scale scale{.range = range, .log = true};
    const double decades = std::log10(range.high / range.low);
    const int stride = static_cast<int>(std::ceil(decades / maxTicks));
    const bool between = decades * 3 <= maxTicks || decades < 1;
    for (int power = static_cast<int>(std::floor(std::log10(range.low)));
         std::pow(10, power - 1) < range.high; ++power) {
        const double unit = std::pow(10, power);
        for (const int multiple : {1, 2, 5}) {
            const double value = unit * multiple;
            const bool inside =
                value >= range.low * (1 - kTickSlack) && value <= range.high * (1 + kTickSlack);
            if (inside && power % stride == 0 && (multiple == 1 || between)) {
                scale.ticks.push_back({value, tickLabel(value, unit)});
            }
        }
    }
    if (scale.ticks.size() < 2 && decades < 1) {
        scale.ticks = {{range.low, shortNumber(range.low)}, {range.high, shortNumber(range.high)}};
    }
    return scale;
}

}  // namespace

void Extent::add(double value) {
    if (!canPlot(value, positiveOnly_)) return;
    range_ = range_ ? Interval{std::min(range_->low, value), std::max(range_->high, value)}
                    : Interval{value, value};
}

double Scale::toPixel(double value) const {
    if (!canPlot(value, log)) return std::numeric_limits<double>::quiet_NaN();
    const double share = log ? std::log(value / range.low) / std::log(range.high / range.low)
                             : (value - range.low) / range.length();
    return lowPixel + share * (highPixel - lowPixel);
}

double Scale::toValue(double pixel) const {
    const double share = (pixel - lowPixel) / (highPixel - lowPixel);
    return log ? range.low * std::pow(range.high / range.low, share) : range.low + share * range.length();
}

double roundStep(double least) {
    const double unit = std::pow(10, std::floor(std::log10(least)));
    for (const int multiple : {1, 2, 5}) {
        if (unit * multiple >= least * (1 - kTickSlack)) return unit * multiple;
    }
    return unit * 10;
}

Scale fitScale(const ChartAxis& axis, const Extent& data, double maxTicks, bool tight) {
    if (!axis.categories.isEmpty()) return categoryScale(axis);
    maxTicks = std::clamp(maxTicks, 2.2, 12.0);
    const std::optional<double> min = usableLimit(axis.min, axis.log);
    const std::optional<double> max = usableLimit(axis.max, axis.log);
    const Interval found = data.range().value_or(axis.log ? Interval{2, 9} : Interval{0, 0});
    Interval range{min.value_or(found.low), max.value_or(found.high)};
    if (range.low > range.high) range = max && !min ? Interval{*max, *max} : Interval{range.low, range.low};
    if (axis.log) return logScale(range, !min, !max, maxTicks);

    const double size = std::max(std::abs(range.low), std::abs(range.high));
    if (range.length() <= std::max(size * 1e-9, 1 / kLargestPlotted)) {
        const double margin = std::max(size > 1e-90 ? size * 0.1 : 1.0, axis.wholeNumbers ? 1.0 : 0.0);
        if (!min && (max || range.low != 0)) range.low -= margin;
        if (!max || min) range.high += margin;
    }
    Scale scale{.range = range, .step = roundStep(range.length() / maxTicks)};
    if (axis.wholeNumbers) scale.step = std::max(scale.step, 1.0);
    if (!tight) {
        // Half steps waste less of a small plot. The margin keeps a marker at the extreme whole.
        const double margin = range.length() * 0.03;
        const double half = scale.step / 2;
        if (!min) scale.range.low = std::floor((range.low - margin) / half) * half;
        if (!min && range.low >= 0 && scale.range.low < 0) scale.range.low = -margin;
        if (!max) scale.range.high = std::ceil((range.high + margin) / half) * half;
    }
    const auto first = std::llround(std::ceil(scale.range.low / scale.step - kTickSlack));
    const auto last = std::llround(std::floor(scale.range.high / scale.step + kTickSlack));
    for (auto index = first; index <= last; ++index) {
        const double value = static_cast<double>(index) * scale.step;
        scale.ticks.push_back({value, tickLabel(value, scale.step)});
    }
    return scale;
}

}  // namespace shoal::ui
