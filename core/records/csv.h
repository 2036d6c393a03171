#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace shoal {

enum class CsvDialect : std::uint8_t {
    Standard,   ///< commas, and a decimal point
    Semicolon,  ///< semicolons, and a decimal comma
};

/// Builds RFC 4180 text, the same in every locale. Write it out with core/base/atomic_file.h.
class CsvWriter {
public:
    explicit CsvWriter(CsvDialect dialect = CsvDialect::Standard) : dialect_(dialect) {}

    /// Text is quoted as needed, and gets a leading apostrophe where a spreadsheet would see a formula.
    CsvWriter& cell(std::string_view text);
    /// The shortest digits that round-trip. NaN and infinity leave the cell empty.
    CsvWriter& cell(double number);
    CsvWriter& cell(float number);
    template <class Integer>
    requires std::is_integral_v<Integer> CsvWriter& cell(Integer number) {
        return plain(std::to_string(number));
    }
    CsvWriter& emptyCell() { return plain({}); }
    void endRow();

    template <class... Cells>
    void row(const Cells&... cells) {
        (cell(cells), ...);
        endRow();
    }

    const std::string& text() const { return text_; }
    /// Forgets the text so far, between rows.
    void clear() { text_.clear(); }

private:
    CsvWriter& plain(std::string_view text);
    template <class Real>
    CsvWriter& real(Real number);

    CsvDialect dialect_;
    std::string text_;
    bool inRow_ = false;
};

}  // namespace shoal
