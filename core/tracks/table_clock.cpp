#include "core/tracks/table_clock.h"

#include <fmt/format.h>

#include "core/scenario/text.h"

namespace shoal {
namespace {

constexpr double kSecondsADay = 86400;
/// Spreadsheets count days from 1899-12-30.
constexpr double kSpreadsheetDayOf1970 = 25569;

}  // namespace

TableClock::TableClock(TextTable& table, const TrackLayout& layout, const TrackOptions& options,
                       std::size_t order)
    : table_(table),
      layout_(layout),
      options_(options),
      order_(order),
      time_(columnFor(kTime)),
      date_(columnFor(kDate)) {
    // A heading such as "Date (mm/dd/yyyy)" rules out the other orders.
    for (const std::string& unit : {time_.unit, date_.unit}) {
        if (unit.find("dd") == std::string::npos || unit.find("mm") == std::string::npos) continue;
        for (std::size_t each = 0; each < kDateOrders.size(); ++each) {
            if (unit[0] != kDateOrders[each][0]) latest_[each] = INFINITY;
        }
    }
}

TableClock::Column TableClock::columnFor(TrackColumn role) const {
    const int index = layout_.column[role];
    const ColumnHeading heading = index < 0 ? ColumnHeading("") : layout_.header[index];
    return {index, heading.unit, secondsIn(heading.unit), role == kDate || heading.name.starts_with("date"),
            MomentReader(heading.unit.starts_with("mm:ss") || heading.unit.starts_with("min:s"))};
}

double TableClock::secondsOfNumber(Column& column, double number) const {
    if (std::isnan(number)) return number;
    const bool first = !std::exchange(column.numeric, true);
    // A spreadsheet writes a time of day beside a day number as a fraction of a day.
    const bool isFraction = date_.numeric && date_.seconds == kSecondsADay && number > 0 && number < 1;
    if (first && !column.seconds && (column.unit.empty() || column.unit == "utc" || column.unit == "gmt"))
        column.seconds = (column.holdsDays ? number < 1e6 : isFraction) ? kSecondsADay : 1;
    const bool tooLarge = column.unit.empty() && number > 1e11 && !options_.rate;
    if (!column.seconds || tooLarge) {
        table_.refuse(
            column.index,
            fmt::format("{}; state its unit, such as s, ms, min, h or days, as in --columns {}={}:ms",
                        tooLarge ? cited(column.text) + " is too large for seconds"
                                 : cited(column.unit) + " is not a known unit of time",
                        &column == &time_ ? "time" : "date", column.index + 1),
            FaultKind::Columns);
    }
    if (column.seconds != kSecondsADay) return number * *column.seconds;
    // Days are written with too few digits for less than a millisecond.
    return std::round((number - (column.holdsDays ? kSpreadsheetDayOf1970 : 0)) * kSecondsADay * 1e3) / 1e3;
}

const Moment& TableClock::momentIn(Column& column) {
    const std::string_view text = table_.text(column.index);
    if (text == column.text) return column.moment;
    column.text = text;
    const bool isWhole =
        std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
    if (isWhole ? column.holdsDays && text.size() == 8
                : text.find(':') != std::string_view::npos || !readsAsNumber(text)) {
        if (const std::optional<Moment> moment = column.reader.read(text)) return column.moment = *moment;
        if (!readsAsNumber(text) && !saysMissing(text) && !text.starts_with("−")) {
            table_.refuse(
                column.index,
                fmt::format("{} is not a number or a time; write seconds, or as 2024-01-31 13:05:00 +01:00{}",
                            cited(text), &column == &date_ ? ", or add --columns date=none" : ""));
        }
    }
    return column.moment = {.seconds = secondsOfNumber(column, table_.number(column.index))};
}

double TableClock::read() {
    Moment now = momentIn(date_.index < 0 ? time_ : date_);
    if (date_.index >= 0 && time_.index >= 0) {
        const Moment& time = momentIn(time_);
        if (!now.dated) now.day.fill(std::floor(now.seconds / kSecondsADay) * kSecondsADay);
        // Seconds that count on through midnight still count from the day on which they began.
        const double since = time.seconds - last_.seconds;
        if (!time.clocked && now.day[order_] > last_.day[order_] && since > 0 && since < 3600)
            now.day = last_.day;
        now = time.dated ? time : Moment{now.day, time.seconds, true, time.clocked};
    }
    if (std::isnan(now.seconds) || std::ranges::all_of(now.day, [](double day) { return std::isnan(day); }))
        return NAN;
    if (now.clocked && !now.dated) {
        const double since = now.seconds - last_.seconds;
        if (std::abs(since) > 22 * 3600 && std::max(now.seconds, last_.seconds) <= kSecondsADay)
            midnights_ += since < 0 ? kSecondsADay : -kSecondsADay;
    }
    if (now.dated && now.day != last_.day) {
        for (std::size_t each = 0; each < kDateOrders.size(); ++each) {
            earliest_[each] = std::fmin(earliest_[each], now.day[each]);
            latest_[each] = std::isnan(now.day[each]) ? INFINITY : std::max(latest_[each], now.day[each]);
        }
        ambiguous_ = ambiguous_ || now.day[0] != now.day[1] || now.day[0] != now.day[2];
        if (std::ranges::min(latest_) == INFINITY) {
            table_.refuse(date_.index < 0 ? time_.index : date_.index,
                          "some dates have the day first and others the month; write them as 2024-01-31");
        }
    }
    last_ = now;
    // A date that is none in this order has the table read again in another.
    return (std::isnan(now.day[order_]) ? 0 : now.day[order_]) + midnights_ + now.seconds;
}

std::size_t TableClock::likeliestOrder() const {
    const auto span = [&](std::size_t order) {
        return latest_[order] == INFINITY ? INFINITY : latest_[order] - earliest_[order];
    };
    const std::array spans{span(0), span(1), span(2)};
    return ambiguous_ ? std::ranges::min_element(spans) - spans.begin() : order_;
}

std::string TableClock::manner(TrackColumn role) const {
    const Column& column = role == kTime ? time_ : date_;
    if (!column.numeric)
        return ambiguous_ && column.moment.dated ? fmt::format(", {}", kDateOrders[order_]) : "";
    if (secondsIn(column.unit)) return " in " + column.unit;
    return column.seconds == kSecondsADay ? " in a spreadsheet's days" : " in s, as it states no unit";
}

}  // namespace shoal
