#pragma once

#include "core/tracks/moments.h"
#include "core/tracks/track_formats.h"

namespace shoal {

/// The time of each row of a table, from its columns of time and date.
class TableClock {
public:
    /// Dates are read in one of kDateOrders.
    TableClock(TextTable& table, const TrackLayout& layout, const TrackOptions& options, std::size_t order);

    /// In seconds, or NaN where it is missing.
    double read();
    /// A recording runs without a break, so the order in which the dates so far span the least is right.
    std::size_t likeliestOrder() const;
    /// How the time or the date was read, as " in ms".
    std::string manner(TrackColumn role) const;

private:
    struct Column {
        int index;
        std::string unit;
        std::optional<double> seconds;  ///< in one of the numbers that it holds
        bool holdsDays;                 ///< unless it states a unit
        MomentReader reader;
        std::string text{"\n"};  ///< of the last row, which the next often repeats
        Moment moment{};
        bool numeric = false;
    };

    Column columnFor(TrackColumn role) const;
    const Moment& momentIn(Column& column);
    double secondsOfNumber(Column& column, double number) const;

    TextTable& table_;
    const TrackLayout& layout_;
    const TrackOptions& options_;
    std::size_t order_;
    Column time_;
    Column date_;
    Moment last_{.seconds = NAN};
    double midnights_ = 0;  ///< those that a clock without dates has passed, in seconds
    std::array<double, kDateOrders.size()> earliest_{INFINITY, INFINITY, INFINITY};
    std::array<double, kDateOrders.size()> latest_{-INFINITY, -INFINITY, -INFINITY};
    bool ambiguous_ = false;
};

}  // namespace shoal
