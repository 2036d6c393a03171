#include "core/tracks/moments.h"

#define ONLY_C_LOCALE 1
// GCC wrongly finds the parser's seconds uninitialized.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>

#include <cmath>
#include <sstream>

#include "core/base/from_chars.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

using ParsedTime = date::fields<std::chrono::seconds>;

/// By the first of the formats that takes the whole text.
std::optional<ParsedTime> parsedAs(std::string_view text, std::initializer_list<const char*> formats) {
    for (const char* format : formats) {
        std::istringstream stream{std::string(text)};
        ParsedTime parsed;
        date::from_stream(stream, format, parsed);
        if (!stream.fail() && stream.rdbuf()->in_avail() <= 0) return parsed;
    }
    return std::nullopt;
}

double startOfDay(std::string_view text, std::initializer_list<const char*> formats) {
    const std::optional<ParsedTime> parsed = parsedAs(text, formats);
    if (!parsed || !parsed->ymd.ok()) return NAN;
    return 86400.0 * date::sys_days(parsed->ymd).time_since_epoch().count();
}

}  // namespace

bool MomentReader::readDate(std::string_view text) {
    std::string words;
    for (const char letter : text) {
        const bool isMark = std::string_view(" -/.,_").find(letter) != std::string_view::npos;
        if (!isMark || !words.ends_with(' ')) words += isMark ? ' ' : letter;
    }
    words = trimmed(words);
    if (words != dateText_) {
        minute_.day.fill(NAN);
        const std::size_t digits = std::min(words.find_first_not_of(kDecimalDigits), words.size());
        if (words.empty()) {
            minute_.day.fill(0);
        } else if (digits > 0 && digits < 6 && words.substr(digits) == " days" && !text.starts_with('-')) {
            minute_.day.fill(86400.0 * std::stoi(words));  // as pandas writes an elapsed time
        } else if (words.find_first_not_of("0123456789 ") != std::string::npos) {
            minute_.day.fill(digits == 4 ? startOfDay(words, {"%Y %b %d"})
                                         : startOfDay(words, {"%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y",
                                                              "%a %d %b %Y", "%a %b %d %Y"}));
        } else if (std::ranges::count(words, ' ') != 2) {
            if (digits == 8) minute_.day.fill(startOfDay(words, {"%Y%m%d"}));
        } else if (digits == 4) {
            minute_.day.fill(startOfDay(words, {"%Y %m %d"}));
        } else {
            minute_.day = {startOfDay(words, {"%d %m %y", "%d %m %Y"}),
                           startOfDay(words, {"%m %d %y", "%m %d %Y"}), startOfDay(words, {"%y %m %d"})};
        }
        minute_.dated = !words.empty();
        dateText_ = std::move(words);
    }
    return std::ranges::any_of(minute_.day, [](double day) { return !std::isnan(day); });
}

bool MomentReader::readMinute(std::string_view before, std::string_view clock, std::string_view after) {
    const std::string lower = lowerCase(after);
    std::string_view rest = lower;
    const auto take = [&](std::string_view word) {
        rest = trimmed(rest);
        const bool found = rest.starts_with(word);
        if (found) rest.remove_prefix(word.size());
        return found;
    };
    const char* half = take("am") ? " AM" : take("pm") ? " PM" : "";
    const auto time = clock.find(':') == std::string_view::npos
                          ? parsedAs("0:" + std::string(clock), {"%H:%4M"})
                          : parsedAs(std::string(clock) + half, {"%4H:%M", "%I:%M %p"});
    std::optional<ParsedTime> zone(std::in_place);
    for (const char* name : {"utc", "gmt", "z"}) take(name);
    const int east = rest.starts_with('-') ? -1 : 1;
    if (rest.find_first_of("+-") == 0) {
        // The library's own %z overflows on a bad negative offset.
        const std::string_view offset = rest.substr(0, rest.find(' '));
        zone = parsedAs(offset.substr(1), {"%H:%M", "%H", "%H%M"});
        take(offset);
        take("utc");
    }
    if (before.ends_with('T')) before.remove_suffix(1);
    if (!time || !zone || !readDate(std::string(before) + ' ' + std::string(rest))) return false;
    minute_.seconds = static_cast<double>((time->tod.to_duration() - east * zone->tod.to_duration()).count());
    return true;
}

std::optional<Moment> MomentReader::read(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        minuteText_.clear();
        return readDate(text) && minute_.dated ? std::optional(Moment{.day = minute_.day, .dated = true})
                                               : std::nullopt;
    }
    const std::size_t start = text.substr(0, colon).find_last_not_of(kDecimalDigits) + 1;
    std::string_view clock = text.substr(start, text.find_first_not_of("0123456789:.,", start) - start);
    if (clock.ends_with(',')) clock.remove_suffix(1);
    const std::string_view after = text.substr(start + clock.size());

    double seconds = 0;
    const std::size_t last = clock.rfind(':');
    if (start + last != colon || stopwatch_ || clock.find_first_of(".,") != std::string_view::npos) {
        std::string digits(clock.substr(last + 1));
        std::ranges::replace(digits, ',', '.');
        if (!readsAs(digits, seconds) || seconds >= 61) return std::nullopt;
        clock = clock.substr(0, last);
    }
    const std::string_view head = text.substr(0, start + clock.size());
    const std::string_view known = minuteText_;
    if (known.size() != head.size() + 1 + after.size() || !known.starts_with(head) ||
        known[head.size()] != '\n' || !known.ends_with(after)) {
        minuteText_.clear();
        if (!readMinute(text.substr(0, start), clock, after)) return std::nullopt;
        minuteText_.append(head).append(1, '\n').append(after);
    }
    return Moment{minute_.day, minute_.seconds + seconds, minute_.dated, true};
}

}  // namespace shoal
