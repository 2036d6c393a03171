#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace shoal {

/// The ways to read 01/02/03.
inline constexpr std::array<std::string_view, 3> kDateOrders{"day first", "month first", "year first"};

struct Moment {
    /// The start of its day in seconds since 1970, for each of kDateOrders; NaN where that is no date.
    std::array<double, kDateOrders.size()> day{};
    double seconds = 0;  ///< from then, in UTC if it states an offset
    bool dated = false;
    bool clocked = false;
};

/// Reads a column's dates and times of day. It remembers the last minute, since the next is mostly the same.
class MomentReader {
public:
    /// With `stopwatch`, 01:30 is minutes and seconds, as 01:30.5 always is.
    explicit MomentReader(bool stopwatch = false) : stopwatch_(stopwatch) {}

    /// Nothing for text that is neither a date, a time of day nor both.
    std::optional<Moment> read(std::string_view text);

private:
    bool readDate(std::string_view text);
    bool readMinute(std::string_view before, std::string_view clock, std::string_view after);

    bool stopwatch_;
    std::string minuteText_;
    std::string dateText_;
    Moment minute_;
};

}  // namespace shoal
