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
    double step = 1;  ///< between the ticks of a linear scale
    double lowPixel = 0;
    double highPixel = 1;
    std::vector<ChartMark> ticks{};

    /// NaN for a value that the scale cannot show.
    double toPixel(double value) const;
    double toValue(double pixel) const;
};

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// Chooses limits and at most about `maxTicks` round ticks. Unless `tight`, limits that follow the data
/// move out to the next tick.
Scale fitScale(const ChartAxis& axis, const Extent& data, double maxTicks, bool tight);

}  // namespace shoal::ui
