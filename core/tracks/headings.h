#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shoal {

/// Without its case, spaces, _ and -.
std::string plainName(std::string_view text);

/// A column's plain name, and the unit that it stated as "x (cm)" or "x_cm".
struct ColumnHeading {
    explicit ColumnHeading(std::string_view written);

    std::string text;
    std::string name;
    std::string unit;
};

// Nothing for a unit that is not of that kind.
std::optional<double> metersIn(std::string_view unit);
std::optional<double> secondsIn(std::string_view unit);
/// The meters of seawater that a unit of pressure stands for.
std::optional<double> metersUnder(std::string_view unit);
bool isPixel(std::string_view unit);
bool isKnownUnit(std::string_view unit);

}  // namespace shoal
