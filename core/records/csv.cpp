#include "core/records/csv.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace shoal {
namespace {

bool looksLikeFormula(std::string_view text) {
    if (text.starts_with('\t') || text.starts_with('\r')) return true;
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos &&
           std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

}  // namespace

CsvWriter& CsvWriter::plain(std::string_view text) {
    if (inRow_) text_ += dialect_ == CsvDialect::Semicolon ? ';' : ',';
    inRow_ = true;
    text_ += text;
    return *this;
}

CsvWriter& CsvWriter::cell(std::string_view text) {
    // Both separators are quoted in both dialects, because spreadsheets guess which one a file uses.
    const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
    plain(quoted ? "\"" : "");
    if (looksLikeFormula(text)) text_ += '\'';
    for (const char letter : text) text_.append(letter == '"' ? 2 : 1, letter);
    if (quoted) text_ += '"';
    return *this;
}

template <class Real>
CsvWriter& CsvWriter::real(Real number) {
    if (!std::isfinite(number)) return emptyCell();
    std::array<char, 32> digits{};
    char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number == 0 ? Real{0} : number);
    if (dialect_ == CsvDialect::Semicolon) std::replace(digits.data(), end, '.', ',');
    return plain({digits.data(), end});
}

CsvWriter& CsvWriter::cell(double number) {
    return real(number);
}

CsvWriter& CsvWriter::cell(float number) {
    return real(number);
}

void CsvWriter::endRow() {
    text_ += "\r\n";
    inRow_ = false;
}

}  // namespace shoal
