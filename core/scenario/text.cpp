#include "core/scenario/text.h"

#include <fmt/format.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <vector>

namespace shoal {
namespace {

char lowerLetter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char foldedLetter(char c) {
    return c == '-' ? '_' : lowerLetter(c);
}

bool continuesCharacter(char c) {
    return (static_cast<unsigned char>(c) & 0xc0) == 0x80;
}

/// Swapping two neighbors counts as one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    const auto same = [&](std::size_t i, std::size_t j) { return foldedLetter(a[i]) == foldedLetter(b[j]); };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min(
                {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool sameWord(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, foldedLetter, foldedLetter);
}

std::string tomlString(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') {
            out += {'\\', c};
        } else if (c == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
            out += fmt::format("\\u{:04X}", static_cast<int>(c));
        } else {
            out += c;
        }
    }
    return out + '"';
}

std::string tomlKey(std::string_view name) {
    const bool bare = !name.empty() && std::ranges::all_of(name, [](char c) {
        const char folded = foldedLetter(c);
        return (folded >= 'a' && folded <= 'z') || (c >= '0' && c <= '9') || folded == '_';
    });
    return bare ? std::string(name) : tomlString(name);
}

std::string cited(std::string_view text) {
    std::size_t length = 60;
    if (text.size() <= length) return tomlString(text);
    while (length > 0 && continuesCharacter(text[length])) --length;
    return tomlString(std::string(text.substr(0, length)) + "...");
}

std::string listOfChoices(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) list += index + 1 == words.size() ? " or " : ", ";
        list += words[index];
    }
    return list;
}

std::string wordsOfKey(std::string key) {
    std::ranges::replace(key, '.', ' ');
    std::ranges::replace(key, '_', ' ');
    return key;
}

std::string labelOfKey(std::string key) {
    if (!key.empty() && key[0] >= 'a' && key[0] <= 'z') key[0] = static_cast<char>(key[0] - 'a' + 'A');
    return wordsOfKey(std::move(key));
}

std::string_view nearestWord(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > 256) return {};
    std::string_view nearest;
    std::size_t fewest = std::max<std::size_t>(1, (word.size() + 1) / 3) + 1;
    for (const std::string_view candidate : candidates) {
        if (const std::size_t edits = editDistance(word, candidate); edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    if (!nearest.empty() || word.size() < 3) return nearest;
    // A word cut short, or one with a unit added: "spiral", "speed_ms".
    const std::string lower = lowerCase(word);
    for (const std::string_view candidate : candidates) {
        if (candidate.starts_with(lower) || (candidate.size() > 2 && lower.starts_with(candidate))) {
            return candidate;
        }
    }
    return {};
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string_view nearest = nearestWord(word, candidates);
    return nearest.empty() ? "use " + listOfChoices(candidates) : "did you mean " + cited(nearest) + "?";
}

bool isUtf8(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::filesystem::path pathIn(const std::filesystem::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return folder / pathFromUtf8(name);
}

std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace shoal
