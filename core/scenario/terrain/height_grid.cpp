#include "core/scenario/terrain/height_grid.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "core/base/from_chars.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"

namespace shoal {
namespace {

constexpr int kMostCellsKept = 512;
constexpr double kMostCellsRead = 4096.0 * 4096;
constexpr double kHighestGround = 20000;

/// The words of a grid file, one at a time.
class GridWords {
public:
    GridWords(std::string_view text, const std::string& label) : rest_(text), label_(label) { next(); }

    /// Empty at the end.
    std::string_view word() const { return word_; }

    void next() {
        constexpr std::string_view kBlanks = " \t\n";
        const std::size_t start = rest_.find_first_not_of(kBlanks);
        word_ = {};
        if (start == std::string_view::npos) return;
        line_ += static_cast<int>(std::ranges::count(rest_.substr(0, start), '\n'));
        word_ = rest_.substr(start, rest_.find_first_of(kBlanks, start) - start);
        rest_.remove_prefix(start + word_.size());
    }

    /// As GRASS and R mark a gap.
    bool isNull() const { return sameWord(word_, "null") || sameWord(word_, "na"); }

    /// Takes a decimal comma too, which ArcGIS writes in some locales.
    std::optional<double> number() const {
        std::string digits(word_.substr(word_.starts_with('+') ? 1 : 0));
        std::ranges::replace(digits, ',', '.');
        if (double value = 0; readsAs(digits, value)) return value;
        return isNull() ? std::optional<double>(NAN) : std::nullopt;
    }

    [[noreturn]] void refuse(std::string message) const {
        throw InputError({{label_, line_, {}, std::move(message)}});
    }

private:
    std::string_view rest_, word_;
    const std::string& label_;
    int line_ = 1;
};

struct GridHeader {
    int columns = 0;
    int rows = 0;
    float noData = -9999;
};

GridHeader readGridHeader(GridWords& words) {
    constexpr std::array<std::string_view, 10> kKeys{"ncols",     "nrows",       "xllcorner", "yllcorner",
                                                     "xllcenter", "yllcenter",   "cellsize",  "dx",
                                                     "dy",        "nodata_value"};
    GridHeader header;
    for (; !words.word().empty() && !words.number(); words.next()) {
        const std::string key = lowerCase(words.word());
        if (std::ranges::count(kKeys, key) == 0)
            words.refuse(cited(words.word()) + " is no key of an ESRI ASCII grid; " + suggestion(key, kKeys));
        words.next();
        const std::optional<double> value = words.number();
        if (!value) words.refuse(fmt::format("{} needs a number, not {}", key, cited(words.word())));
        if (key == "nodata_value") header.noData = static_cast<float>(std::clamp(*value, -1e30, 1e30));
        if (key != "ncols" && key != "nrows") continue;
        if (!(*value >= 1 && *value <= kMostCellsRead) || *value != std::floor(*value))
            words.refuse(fmt::format("{} must be a whole number from 1 to {}", key, kMostCellsRead));
        (key == "ncols" ? header.columns : header.rows) = static_cast<int>(*value);
    }
    if (header.columns == 0 || header.rows == 0)
        words.refuse("an ESRI ASCII grid starts with ncols and nrows; export the heights in that format");
    if (static_cast<double>(header.columns) * header.rows > kMostCellsRead) {
        words.refuse(fmt::format("{} by {} cells are more than the limit of {}; export a coarser grid",
                                 header.columns, header.rows, kMostCellsRead));
    }
    return header;
}

/// Nothing for a cell without data.
std::optional<float> readHeight(const GridWords& words, const GridHeader& header) {
    const std::optional<double> value = words.number();
    if (!value) words.refuse(cited(words.word()) + " is not a height; write a number of meters");
    const auto height = static_cast<float>(std::clamp(*value, -1e30, 1e30));
    if (std::isnan(height) || height == header.noData) return std::nullopt;
    if (std::abs(height) > kHighestGround) {
        words.refuse(fmt::format("{} is no height in meters; if it marks a gap, name it as NODATA_value",
                                 cited(words.word())));
    }
    return height;
}

}  // namespace

float HeightGrid::at(double across, double down) const {
    const double x = std::clamp(across * columns - 0.5, 0.0, columns - 1.0);
    const double z = std::clamp(down * rows - 0.5, 0.0, rows - 1.0);
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(z);
    const auto along = [&](int line) {
        const double left = (*heights)[line * columns + column];
        return left + ((*heights)[line * columns + std::min(column + 1, columns - 1)] - left) * (x - column);
    };
    return static_cast<float>(along(row) + (along(std::min(row + 1, rows - 1)) - along(row)) * (z - row));
}

HeightGrid parseEsriGrid(std::string_view bytes, const std::string& label, GridValues values) {
    const std::string text = withPlainLineEnds(decodeText(bytes, label, kMaxGridFileBytes).text);
    GridWords words(text, label);
    const GridHeader header = readGridHeader(words);
    const int columns = std::min(header.columns, kMostCellsKept);
    const int rows = std::min(header.rows, kMostCellsKept);
    std::vector<double> sums(static_cast<std::size_t>(columns) * rows);
    std::vector<int> counts(sums.size());
    std::vector<bool> land(sums.size());
    const std::int64_t cells = std::int64_t{header.columns} * header.rows;
    std::int64_t balance = 0;  // above 0 when over two thirds are positive
    for (std::int64_t cell = 0; cell < cells; ++cell, words.next()) {
        if (words.word().empty())
            words.refuse(fmt::format("the file ends after {} heights, but ncols × nrows is {}", cell, cells));
        const std::optional<float> value = readHeight(words, header);
        if (!value) continue;
        // Land is often written as 0, which says nothing of the sign.
        balance += *value > 0 ? 1 : *value < 0 ? -2 : 0;
        const float height = values == GridValues::Depths ? 0 - *value : *value;
        const std::size_t kept = cell / header.columns * rows / header.rows * columns +
                                 cell % header.columns * columns / header.columns;
        // Where land and water fall together, only the land counts: a mean would sink a dike.
        if (land[kept] && height <= kShoreline) continue;
        if (!land[kept] && height > kShoreline) {
            land[kept] = true;
            sums[kept] = counts[kept] = 0;
        }
        sums[kept] += height;
        ++counts[kept];
    }
    if (!words.word().empty())
        words.refuse(fmt::format("there are more heights than ncols × nrows, {}", cells));

    std::vector<float> heights;
    for (const std::uint32_t known : nearestMarked(std::vector<bool>(counts.begin(), counts.end()), columns))
        heights.push_back(static_cast<float>(sums[known] / counts[known]));
    if (heights.empty()) throw InputError({{label, 0, {}, "no cell has data"}});
    if (std::ranges::min(heights) > kShoreline) {
        throw InputError({{label,
                           0,
                           {},
                           "no cell is under water, where heights are negative and depths positive; set "
                           "terrain.values to the kind that it holds"}});
    }
    return {columns, rows, std::make_shared<const std::vector<float>>(std::move(heights)), std::nullopt,
            values == GridValues::Auto && balance > 0};
}

std::string toEsriGrid(const HeightGrid& grid) {
    std::string text = fmt::format("ncols {}\nnrows {}\nNODATA_value nan\n", grid.columns, grid.rows);
    for (std::size_t first = 0; first < grid.heights->size(); first += grid.columns)
        text += fmt::format("{}\n", fmt::join(std::span(*grid.heights).subspan(first, grid.columns), " "));
    return text;
}

std::vector<std::uint32_t> nearestMarked(const std::vector<bool>& marked, int columns) {
    constexpr std::uint32_t kUnreached = UINT32_MAX;
    const auto width = static_cast<std::uint32_t>(columns);
    std::vector<std::uint32_t> nearest(marked.size(), kUnreached);
    std::vector<std::uint32_t> queue;
    for (std::uint32_t cell = 0; cell < marked.size(); ++cell) {
        if (marked[cell]) queue.push_back(nearest[cell] = cell);
    }
    if (queue.empty()) return {};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint32_t cell = queue[next];
        for (const std::uint32_t beside :
             {cell % width > 0 ? cell - 1 : cell, (cell + 1) % width > 0 ? cell + 1 : cell,
              cell >= width ? cell - width : cell, cell + width < marked.size() ? cell + width : cell}) {
            if (nearest[beside] != kUnreached) continue;
            nearest[beside] = nearest[cell];
            queue.push_back(beside);
        }
    }
    return nearest;
}

}  // namespace shoal
