#include "core/scenario/toml/text_file.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "core/base/known_files.h"
#include "core/scenario/text.h"

namespace shoal {
namespace {

void checkTextSize(std::size_t bytes, const std::string& label, std::size_t maxBytes) {
    if (bytes <= maxBytes) return;
    refuseFile(pathFromUtf8(label),
               fmt::format("the file is larger than the limit of {} MB", maxBytes >> 20));
}

/// One warning, at the first line that holds U+FFFD.
std::vector<Diagnostic> unreadableCharacters(std::string_view text, const std::string& label) {
    constexpr std::string_view kReplacement = "\ufffd";
    const std::size_t first = text.find(kReplacement);
    if (first == std::string_view::npos) return {};
    const auto line = 1 + std::ranges::count(withPlainLineEnds(text.substr(0, first)), '\n');
    const bool more = text.find(kReplacement, text.find_first_of("\r\n", first)) != std::string_view::npos;
    return {{label,
             static_cast<int>(line),
             {},
             fmt::format("a character that is not valid text reads as {}{}; save the file as UTF-8",
                         kReplacement, more ? ", here and on later lines" : "")}};
}

}  // namespace

std::string readTextFile(const std::filesystem::path& path, std::size_t maxBytes) {
    const std::string label = pathToUtf8(path);
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (error) refuseFile(path, "cannot open the file: " + error.message());
    if (std::filesystem::is_directory(status)) refuseFile(path, "this is a folder; name a file in it");
    if (std::filesystem::is_regular_file(status))
        checkTextSize(std::filesystem::file_size(path), label, maxBytes);

    std::ifstream stream(path, std::ios::binary);
    if (!stream) refuseFile(path, "cannot open the file: " + std::generic_category().message(errno));
    noteInput(path);
    std::string bytes;
    std::array<char, 16384> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        checkTextSize(bytes.size(), label, maxBytes);
    }
    if (stream.bad()) refuseFile(path, "cannot read the file");
    return bytes;
}

DecodedText decodeText(std::string_view bytes, const std::string& label, std::size_t maxBytes) {
    checkTextSize(bytes.size(), label, std::min(maxBytes, std::size_t{1} << 30));  // ICU counts in 32 bits
    if (bytes.empty()) return {};
    const auto size = static_cast<std::int32_t>(bytes.size());
    std::int32_t mark = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* declared = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    const icu::UnicodeString unicode(bytes.data() + mark, size - mark, declared ? declared : "UTF-8");
    std::string text;
    unicode.toUTF8String(text);

    if (unicode.isBogus() || text.find('\0') != std::string::npos || text.starts_with("{\\rtf")) {
        refuseFile(pathFromUtf8(label), "this is not a plain text file; save it as UTF-8 text");
    }
    if (text.ends_with('\x1a')) text.pop_back();  // the end-of-file mark that Windows' `copy` appends
    std::vector<Diagnostic> warnings = unreadableCharacters(text, label);
    return {std::move(text), std::move(warnings)};
}

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r') {
            plain += text[at];
        } else if (at + 1 == text.size() || text[at + 1] != '\n') {
            plain += '\n';
        }
    }
    return plain;
}

}  // namespace shoal
