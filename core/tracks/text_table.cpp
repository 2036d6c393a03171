#include "core/tracks/text_table.h"

#include <csv.h>
#include <fmt/format.h>

#include <utility>

#include "core/base/from_chars.h"
#include "core/base/known_files.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"

namespace shoal {
namespace {

constexpr std::size_t kTableBlockBytes = kMaxTextFileBytes / 2;
constexpr std::size_t kRowsAboveData = 100;

}  // namespace

bool saysMissing(std::string_view text) {
    constexpr std::array<std::string_view, 10> kWords{"",     "na",   "<na>", "nat", "n/a",
                                                      "#n/a", "null", "none", "-",   "?"};
    return std::ranges::any_of(kWords, [&](std::string_view word) { return sameWord(word, text); });
}

bool readsAsNumber(std::string_view text) {
    double number = 0;
    if (readsAs(text, number)) return true;
    std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(plain, ',', '.');
    return readsAs(plain, number);
}

std::ifstream openForReading(const std::filesystem::path& path) {
    std::error_code error;
    const bool regular = is_regular_file(path, error);
    if (error) refuseFile(path, "cannot open the file: " + error.message());
    if (!regular) refuseFile(path, "this is not a file");
    noteInput(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) refuseFile(path, "cannot open the file: " + std::generic_category().message(errno));
    return stream;
}

TextTable::TextTable(std::filesystem::path path, Progress progress)
    : path_(std::move(path)),
      progress_(std::move(progress)),
      stream_(openForReading(path_)),
      fileBytes_(static_cast<double>(file_size(path_))),
      parser_(std::make_unique<csv_parser>()) {
    if (!readBlock()) refuseFile(path_, "the file is empty");
}

TextTable::~TextTable() {
    csv_free(parser_.get());
}

void TextTable::restart(char separator) {
    csv_free(parser_.get());
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), separator);
    separator_ = separator;
    at_ = linesRead_ = 0;
}

bool TextTable::readBlock() {
    std::string bytes = std::move(unread_);
    const std::size_t kept = bytes.size();
    bytes.resize(std::min(kTableBlockBytes, static_cast<std::size_t>(fileBytes_) + 1));
    stream_.read(bytes.data() + kept, static_cast<std::streamsize>(bytes.size() - kept));
    if (stream_.bad()) refuseFile(path_, "cannot read the file");
    bytes.resize(kept + stream_.gcount());
    unread_.clear();
    if (blockBytes_ == 0 && (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")))
        wideMark_ = bytes.substr(0, 2);
    if (!stream_.eof()) {
        std::size_t end = bytes.rfind('\n');
        if (end == std::string::npos) end = bytes.rfind('\r');
        // In UTF-16 a line ends with both bytes of a character.
        const std::string_view wideEnd(wideMark_ == "\xff\xfe" ? "\n\0" : "\0\n", 2);
        for (std::size_t at = bytes.size() / 2 * 2; !wideMark_.empty(); at -= 2) {
            end = at == 0 ? std::string::npos : at - 1;
            if (at == 0 || bytes.compare(at - 2, 2, wideEnd) == 0) break;
        }
        if (end == std::string::npos) {
            refuseFile(path_,
                       fmt::format("the line is longer than the limit of {} MB", kTableBlockBytes >> 20),
                       linesRead_ + 1);
        }
        unread_ = bytes.substr(end + 1);
        bytes.resize(end + 1);
    }
    if (bytes.empty()) return false;
    bytesBefore_ += std::exchange(blockBytes_, static_cast<double>(bytes.size()));
    if (bytesBefore_ > 0) bytes.insert(0, wideMark_);
    block_ = decodeText(bytes, pathToUtf8(path_)).text;
    if (block_.find('\r') != std::string::npos) block_ = withPlainLineEnds(block_);
    if (!block_.ends_with('\n')) block_ += '\n';
    at_ = 0;
    progress_(shareRead());
    return true;
}

double TextTable::shareRead() const {
    return (bytesBefore_ + blockBytes_ * static_cast<double>(at_) / static_cast<double>(block_.size())) /
           fileBytes_;
}

// The parser gets a line at a time, so that each row knows its number.
bool TextTable::readRow(bool mayReadOn) {
    const auto endCell = [](void* letters, std::size_t count, void* owner) {
        TextTable& table = *static_cast<TextTable*>(owner);
        if (count == 0 && table.separator_ == ' ') return;
        if (count > 0) table.letters_.append(static_cast<const char*>(letters), count);
        table.cellEnds_.push_back(table.letters_.size());
    };
    const auto endRow = [](int, void* owner) { static_cast<TextTable*>(owner)->rowEnded_ = true; };
    letters_.clear();
    cellEnds_.clear();
    rowEnded_ = false;
    line_ = 0;
    for (std::size_t bytes = 0; !rowEnded_;) {
        if (bytes > kTableBlockBytes || (at_ == block_.size() && !(mayReadOn && readBlock()))) {
            if (mayReadOn && line_ > 0) refuseFile(path_, "a quotation mark is never closed", line_);
            return false;
        }
        const std::string_view text = std::string_view(block_).substr(at_, block_.find('\n', at_) + 1 - at_);
        at_ += text.size();
        ++linesRead_;
        if (line_ == 0 && text[0] <= ' ' && trimmed(text).empty()) continue;
        if (line_ == 0) quoted_ = text[0] == '"';
        if (line_ == 0) line_ = linesRead_;
        bytes += text.size();
        csv_parse(parser_.get(), text.data(), text.size(), endCell, endRow, this);
    }
    return true;
}

bool TextTable::findHeader(const HeaderTest& test) {
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        restart(separator);
        for (Rows rows; rows.size() < kRowsAboveData && readRow(false);) {
            if (letters_.empty()) continue;
            std::vector<std::string>& row = rows.emplace_back(cells());
            // NumPy writes its header as a comment.
            if (row[0].starts_with('#') && row[0].size() > 1) row[0] = trimmed(row[0].substr(1));
            names_ = test(rows);
            if (!names_.empty() && (!quoted_ || rows.size() > 1)) rowNames_ = false;
            if (!names_.empty()) return true;
            if (row.size() > likeliest_.size() && (separator != ' ' || likeliest_.size() < 2))
                likeliest_ = row;
        }
    }
    return false;
}

std::string TextTable::likeliestHeader() const {
    constexpr std::size_t kShown = 8;
    std::string names;
    for (std::size_t column = 0; column < std::min(kShown, likeliest_.size()); ++column)
        names += (column > 0 ? ", " : "") + cited(likeliest_[column]);
    return likeliest_.size() > kShown ? names + ", ..." : names;
}

bool TextTable::isSkipped() const {
    if (letters_.empty() || text(0).starts_with("# ") || (cellEnds_.size() == 1 && letters_[0] == '#'))
        return true;
    for (std::size_t column = 0; column < std::min(names_.size(), cellEnds_.size()); ++column) {
        if (text(column) != names_[column]) return false;
    }
    return true;
}

bool TextTable::next() {
    if (std::exchange(repeat_, false)) return true;
    do {
        if (!readRow(true)) return false;
    } while (isSkipped());
    // R's write.table starts each row with its number in quotation marks, for which the header has no cell.
    if (!rowNames_)
        rowNames_ = quoted_ && cellEnds_.size() == names_.size() + 1 && !text(names_.size()).empty() &&
                    readsAsNumber(text(0));
    if (*rowNames_) {
        const std::size_t skipped = cellEnds_[0];
        letters_.erase(0, skipped);
        cellEnds_.erase(cellEnds_.begin());
        for (std::size_t& end : cellEnds_) end -= skipped;
    }
    if (cellEnds_.size() > names_.size() && cellEnds_[names_.size() - 1] < letters_.size()) {
        refuseFile(
            path_,
            fmt::format("the row has {} cells, but the header has {}{}", cellEnds_.size(), names_.size(),
                        text(0) == "1" && separator_ != ',' ? "; if R wrote it, add row.names=FALSE" : ""),
            line_);
    }
    return true;
}

std::string_view TextTable::text(std::size_t column) const {
    if (column >= cellEnds_.size()) refuse(column, "the row ends before this column");
    const std::size_t start = column == 0 ? 0 : cellEnds_[column - 1];
    const std::string_view cell(letters_.data() + start, cellEnds_[column] - start);
    return cell.empty() || (cell.front() > ' ' && cell.back() > ' ') ? cell : trimmed(cell);
}

std::vector<std::string> TextTable::cells() const {
    std::vector<std::string> row(cellEnds_.size());
    for (std::size_t column = 0; column < row.size(); ++column) row[column] = text(column);
    return row;
}

double TextTable::number(std::size_t column) {
    const std::string_view written = text(column);
    double value = NAN;
    char mark = written.find('.') != std::string_view::npos ? '.' : 0;
    if (!readsAs(written, value)) {
        if (saysMissing(written)) return NAN;
        std::string plain(written.substr(written.starts_with('+') ? 1 : 0));
        if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
        if (plain.find(',') != std::string::npos) mark = ',';
        std::ranges::replace(plain, ',', '.');
        if (!readsAs(plain, value)) {
            refuse(column, cited(written) + " is not a number; leave out units and thousands separators");
        }
    }
    if (mark != 0 && mark != decimalMark_) {
        if (decimalMark_ != 0) {
            refuse(column,
                   fmt::format("{} has a {}, but line {} has a decimal {}; use one decimal mark, and no "
                               "thousands separators",
                               cited(written), mark == ',' ? "comma" : "point", decimalLine_,
                               mark == ',' ? "point" : "comma"));
        }
        decimalMark_ = mark;
        decimalLine_ = line_;
    }
    return std::isfinite(value) ? value : NAN;
}

void TextTable::refuse(std::size_t column, const std::string& cause, FaultKind kind) const {
    throw InputError({Diagnostic{pathToUtf8(path_), static_cast<int>(line_),
                                 column < names_.size() ? names_[column] : "", cause, kind}});
}

}  // namespace shoal
