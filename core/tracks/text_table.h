#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/measures/track_measures.h"

struct csv_parser;

namespace shoal {

/// Throws InputError for what is not a readable file.
std::ifstream openForReading(const std::filesystem::path& path);

/// Whether a cell is empty, or a word such as NA.
bool saysMissing(std::string_view text);
/// With either decimal mark.
bool readsAsNumber(std::string_view text);

/// Streams a table of text, whatever its separator and decimal mark. Faults are thrown as InputError, with
/// the line and the column.
class TextTable {
public:
    using Rows = std::vector<std::vector<std::string>>;
    /// Given the rows so far, the columns' names if the last row ends a header; otherwise nothing.
    using HeaderTest = std::function<std::vector<std::string>(const Rows&)>;

    TextTable(std::filesystem::path path, Progress progress);
    ~TextTable();

    /// Offers `test` the first rows, split at each separator in turn.
    bool findHeader(const HeaderTest& test);
    /// After a search in vain, the cells of the row that looked most like a header.
    std::string likeliestHeader() const;
    /// Has next() give the present row once more.
    void repeatRow() { repeat_ = true; }

    /// Moves on to the next row that is not empty, a comment or the header again.
    bool next();
    const std::filesystem::path& path() const { return path_; }
    std::size_t line() const { return line_; }
    /// Of the file's bytes.
    double shareRead() const;

    std::string_view text(std::size_t column) const;
    std::vector<std::string> cells() const;
    /// NaN where the cell is empty or says that the value is missing.
    double number(std::size_t column);
    [[noreturn]] void refuse(std::size_t column, const std::string& cause,
                             FaultKind kind = FaultKind::Invalid) const;

private:
    void restart(char separator);
    bool readBlock();
    bool readRow(bool mayReadOn);
    bool isSkipped() const;

    std::filesystem::path path_;
    Progress progress_;
    std::ifstream stream_;
    double fileBytes_ = 0;
    double bytesBefore_ = 0;  ///< the block
    double blockBytes_ = 0;
    std::string block_;     ///< decoded, and whole lines
    std::string unread_;    ///< the start of the line after it
    std::string wideMark_;  ///< the byte-order mark of UTF-16, which every block needs
    std::size_t at_ = 0;
    std::size_t linesRead_ = 0;
    std::size_t line_ = 0;

    std::unique_ptr<csv_parser> parser_;
    char separator_ = ',';
    char decimalMark_ = 0;
    std::size_t decimalLine_ = 0;
    std::string letters_;
    std::vector<std::size_t> cellEnds_;
    bool rowEnded_ = false;
    bool repeat_ = false;
    bool quoted_ = false;           ///< the row starts with a quotation mark
    std::optional<bool> rowNames_;  ///< known from the first row on
    std::vector<std::string> names_;
    std::vector<std::string> likeliest_;
};

}  // namespace shoal
