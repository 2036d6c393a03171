#pragma once

#include "ui/charts/chart.h"

namespace shoal::ui {

/// The range of the values that were added, leaving out those that an axis cannot show.
class Extent {
public:
    explicit Extent(bool positiveOnly = false) : positiveOnly_(positiveOnly) {}

    void add(double value);
    const std::optional<Interval>& range() const { return range_; }

private:
    bool positiveOnly_;
    std::optional<Interval> range_;
};

/// An axis with its limits settled and its place on the page.
struct Scale {
    Interval range{0, 1};
    bool log = false;
    double step = 1;  ///< between ticks; on a log scale, their ratio
    double lowPixel = 0;
    double highPixel = 1;

    /// NaN for a value that the scale cannot show.
    double toPixel(double value) const;
    /// The pixel of a value, or of the limit that it lies beyond.
    double limitedPixel(double value) const;
    double toValue(double pixel) const;
    std::vector<double> ticks() const;
    /// For printf, with the digits that tell its ticks apart.
    QString labelFormat() const;
};

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);
/// The same in seconds, for a clock: 15 and 30 are round too, and a tenth is the least.
double clockStep(double least);

/// Chooses limits, and a round step that makes at most about `maxTicks` ticks. Unless `tight`, limits that
/// follow the data move out to the next tick.
Scale fitScale(const ChartAxis& axis, const Extent& data, double maxTicks, bool tight);

}  // namespace shoal::ui
