#include "ui/charts/chart_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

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

/// Qt Charts puts a log axis' ticks at the powers of one base, so that is chosen to give at least two.
Scale logScale(Interval range, bool freeLow, bool freeHigh, double maxTicks) {
    const auto powersOf = [&range](double base) {
        return std::floor(std::log(range.high) / std::log(base) + kTickSlack) -
               std::ceil(std::log(range.low) / std::log(base) - kTickSlack) + 1;
    };
    if (freeLow) range.low = 1 / roundStep(1.05 / range.low);
    if (freeHigh) range.high = roundStep(range.high * 1.05);
    if (range.high <= range.low * 1.001) range.high = range.low * 10;
    if (freeLow && powersOf(10) < 2) range.low = std::pow(10, std::floor(std::log10(range.low) + kTickSlack));
    if (freeHigh && powersOf(10) < 2)
        range.high = std::pow(10, std::ceil(std::log10(range.high) - kTickSlack));
    const double ratio = range.high / range.low;
    const double base = powersOf(10) >= 2  ? std::pow(10, std::ceil(std::log10(ratio) / maxTicks))
                        : powersOf(2) >= 2 ? 2
                                           : std::pow(ratio, 0.4);
    return {.range = range, .log = true, .step = base};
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

double Scale::limitedPixel(double value) const {
    return toPixel(std::clamp(value, range.low, range.high));
}

std::vector<double> Scale::ticks() const {
    const auto stepsTo = [this](double value) {
        return log ? std::log(value) / std::log(step) : value / step;
    };
    std::vector<double> values;
    for (auto tick = std::llround(std::ceil(stepsTo(range.low) - 1e-7));
         static_cast<double>(tick) <= stepsTo(range.high) + 1e-7; ++tick)
        values.push_back(log ? std::pow(step, tick) : static_cast<double>(tick) * step);
    return values;
}

QString Scale::labelFormat() const {
    if (log) return step < 2 ? "%.5g" : "%g";
    if (step < 1e7 && step >= 1e-5) {
        return QStringLiteral("%.") + QString::number(std::max(0.0, -std::floor(std::log10(step) + 0.01))) +
               u'f';
    }
    const double digits = std::ceil(std::log10(std::max(-range.low, range.high) / step)) + 1;
    return QStringLiteral("%.") + QString::number(std::clamp(digits, 1.0, 15.0)) + u'g';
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

double clockStep(double least) {
    for (const double step :
         {0.1, 0.2, 0.5, 1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 900., 1800., 3600.}) {
        if (step >= least) return step;
    }
    return 3600 * roundStep(least / 3600);
}

Scale fitScale(const ChartAxis& axis, const Extent& data, double maxTicks, bool tight) {
    if (!axis.categories.isEmpty()) {
        const auto count = static_cast<double>(axis.categories.size());
        return {.range = {-0.5, count - 0.5}, .step = std::ceil(count / std::max(1.0, maxTicks))};
    }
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
    return scale;
}

}  // namespace shoal::ui
