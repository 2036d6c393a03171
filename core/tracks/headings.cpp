#include "core/tracks/headings.h"

#include <span>

#include "core/scenario/text.h"

namespace shoal {
namespace {

/// Each spelling is singular, and has a space on either side.
struct NamedUnit {
    std::string_view spellings;
    double size;
};

// clang-format off
constexpr std::array<NamedUnit, 9> kLengthUnits{{
    {" m meter metre ", 1}, {" cm centimeter centimetre ", 0.01}, {" mm millimeter millimetre ", 1e-3},
    {" um µm μm micron micrometer micrometre ", 1e-6}, {" dm ", 0.1}, {" km kilometer kilometre ", 1e3},
    {" ft foot feet ", 0.3048}, {" in inch inches ", 0.0254}, {" fathom ", 1.8288}}};
constexpr std::array<NamedUnit, 7> kTimeUnits{{
    {" s sec second ", 1}, {" ms msec millisec millisecond ", 1e-3}, {" us µs μs usec microsecond ", 1e-6},
    {" ns nanosecond ", 1e-9}, {" min minute ", 60}, {" h hr hrs hour ", 3600}, {" d day ", 86400}}};
/// In pascals.
constexpr std::array<NamedUnit, 8> kPressureUnits{{
    {" pa pascal ", 1}, {" hpa mbar millibar ", 100}, {" kpa ", 1e3}, {" dbar decibar msw ", 1e4},
    {" bar ", 1e5}, {" mpa ", 1e6}, {" atm ", 101325}, {" psi ", 6894.757}}};
// clang-format on

std::optional<double> sizeOfUnit(std::span<const NamedUnit> units, std::string_view unit) {
    if (unit.ends_with('.')) unit.remove_suffix(1);
    if (unit.find(' ') != std::string_view::npos) return std::nullopt;
    const bool plural = unit.size() > 3 && unit.ends_with('s');
    for (const std::string_view word : {unit, unit.substr(0, unit.size() - (plural ? 1 : 0))}) {
        const std::string spaced = ' ' + std::string(word) + ' ';
        for (const NamedUnit& each : units) {
            if (each.spellings.find(spaced) != std::string_view::npos) return each.size;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> metersIn(std::string_view unit) {
    return sizeOfUnit(kLengthUnits, unit);
}

std::optional<double> secondsIn(std::string_view unit) {
    return sizeOfUnit(kTimeUnits, unit);
}

std::optional<double> metersUnder(std::string_view unit) {
    constexpr double kPascalsInAMeter = 1025 * 9.80665;
    const std::optional<double> pascals = sizeOfUnit(kPressureUnits, unit);
    return pascals ? std::optional(*pascals / kPascalsInAMeter) : std::nullopt;
}

bool isPixel(std::string_view unit) {
    return unit == "px" || unit == "pixel" || unit == "pixels";
}

bool isKnownUnit(std::string_view unit) {
    return metersIn(unit) || secondsIn(unit) || metersUnder(unit) || isPixel(unit);
}

std::string plainName(std::string_view text) {
    std::string name = lowerCase(trimmed(text));
    std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return name;
}

ColumnHeading::ColumnHeading(std::string_view written) : text(written) {
    constexpr std::size_t kNowhere = std::string_view::npos;
    const std::string lower = lowerCase(trimmed(written));
    std::string_view stem = lower;
    const std::size_t open = stem.find_first_of("([");
    const std::size_t close = stem.find_last_of(")]");
    if (open != kNowhere && close != kNowhere && open < close) {
        const std::string_view inside = trimmed(stem.substr(open + 1, close - open - 1));
        if (close + 1 == stem.size() || isKnownUnit(inside)) unit = inside;
        if (close + 1 == stem.size()) stem = stem.substr(0, open);
    } else {
        // R turns "Depth (m)" into "Depth..m.".
        const std::string_view bare = stem.substr(0, stem.find_last_not_of('.') + 1);
        const std::size_t mark = bare.find_last_of("_ ./,");
        const std::string_view last = bare.substr(mark + 1);
        const bool isLeast = last == "min" && (stem.find_first_of("xyz") == 0 || stem.starts_with("depth"));
        if (mark == kNowhere && bare.size() > 1 && secondsIn(bare)) unit = bare;
        if (mark != kNowhere && !isLeast && isKnownUnit(last)) {
            unit = last;
            stem = bare.substr(0, bare.find_last_not_of("_ ./,", mark) + 1);
            if (stem.ends_with(" in") || stem.ends_with("_in")) stem.remove_suffix(3);
        }
    }
    name = plainName(stem);
}

}  // namespace shoal
