#include "core/experiments/sweep/sweep_design.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/tracks/text_table.h"

namespace shoal {
namespace {

constexpr std::array kDesignSeparators{',', ';', '\t', '|', ' '};

/// Quoted cells that were split at the wrong separator run together.
bool runsTogether(const std::string& cell) {
    return std::ranges::any_of(kDesignSeparators, [&](char separator) {
        const std::size_t at = cell.find(std::string{'"', separator});
        return at != std::string::npos && std::count(cell.begin(), cell.begin() + at, '"') % 2 == 0;
    });
}

/// The row's keys, if it can be a header and was split at the right separator.
std::vector<std::string> designHeader(std::vector<std::string> cells) {
    // NumPy writes its header as a comment.
    if (cells.front() == "#") cells.erase(cells.begin());
    bool anyKey = false;
    for (const std::string& cell : cells) {
        if (runsTogether(cell)) return {};
        for (const char separator : kDesignSeparators) {
            if (splitOutsideQuotes(cell, separator).size() > 1 && cell.find('"') == std::string::npos)
                return {};
        }
        const std::string first = lowerCase(cell.substr(0, 1));
        anyKey = anyKey || sameWord(cell, "seed") ||
                 (first >= "a" && first <= "z" && cell.find('.') < cell.size() - 1);
    }
    if (!anyKey) cells.clear();
    return cells;
}

/// R's write.table starts each row with its name, for which the header has no cell. Between commas, that
/// looks like a decimal comma, unless the header has R's quotation marks.
bool mayHaveRowNames(const std::filesystem::path& path) {
    std::string start(4096, 0);
    openForReading(path).read(start.data(), std::ssize(start));
    const std::size_t mark = start.find_first_of("\",;\t \n");
    return mark != std::string::npos && start[mark] != ',' && start[mark] != '\n' && start[0] != '#';
}

struct DesignHeader {
    std::vector<std::string> keys;
    std::size_t line = 0;
};

/// Leaves the table before its first row.
DesignHeader findDesignHeader(TextTable& table, const std::filesystem::path& path) {
    DesignHeader header;
    bool anyHeader = false;
    const bool found = table.findHeader([&](const TextTable::Rows& rows) -> std::vector<std::string> {
        const std::vector<std::string>& row = rows.back();
        if (rows.size() == 1 || header.keys.empty()) {
            header = {designHeader(row), table.line()};
            anyHeader = anyHeader || !header.keys.empty();
            return {};
        }
        if (table.text(0).starts_with('#') || row == header.keys) return {};
        if (runsTogether(row.front())) return header.keys = {};
        const std::size_t cells =
            row.size() -
            (std::ranges::find_if_not(row.rbegin(), row.rend(), &std::string::empty) - row.rbegin());
        if (cells == header.keys.size() + 1 && header.line == 1 && mayHaveRowNames(path))
            header.keys.insert(header.keys.begin(), "");
        if (cells > header.keys.size()) {
            refuseFile(path,
                       fmt::format("the row has {} cells, but the header has {}", cells, header.keys.size()),
                       table.line());
        }
        return header.keys;
    });
    if (!found) {
        refuseFile(
            path,
            anyHeader
                ? "the design has no rows below its header"
                : "no row names the keys; begin with a header such as species.fish.count,world.gravity, and "
                  "leave out other columns");
    }
    table.repeatRow();
    return header;
}

/// As an item of a list between commas.
std::string designCell(TextTable& table, std::size_t column) {
    const std::string_view text = table.text(column);
    if (text.empty()) table.refuse(column, "the cell is empty; every row needs a value for every key");
    const auto commas = std::ranges::count(text, ',');
    const bool decimal = commas + std::ranges::count(text, '.') == 1 &&
                         text.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
    if (decimal) return fmt::format("{}", table.number(column));
    return splitOutsideQuotes(text, ',').size() > 1 ? fmt::format("[{}]", text) : std::string(text);
}

}  // namespace

void readDesign(const std::filesystem::path& path, Sweep& sweep) {
    TextTable table(path, {});
    const auto [keys, line] = findDesignHeader(table, path);
    sweep.design.clear();
    sweep.designLines.clear();
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < keys.size(); ++column) {
        // pandas and R number their rows in a column without a name.
        if (keys[column].empty()) continue;
        columns.push_back(column);
        sweep.design.push_back({keys[column]});
        sweep.origins[keys[column]] = {pathToUtf8(path), static_cast<int>(line), keys[column]};
    }
    for (std::size_t bytes = 0; table.next();) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::string cell = designCell(table, columns[index]);
            sweep.design[index].value += (sweep.designLines.empty() ? "" : ",") + cell;
            bytes += tomlString(cell).size() - 1;
        }
        sweep.designLines.push_back(static_cast<int>(table.line()));
        if (bytes > kMaxDesignBytes || sweep.designLines.size() > kMaxSweepRuns) {
            refuseFile(
                path,
                fmt::format("the design is past the limit of {} rows or {} MB; split it into several sweeps",
                            kMaxSweepRuns, kMaxDesignBytes >> 20),
                table.line());
        }
    }
}

}  // namespace shoal
