#include "core/scenario/formula/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/from_chars.h"
#include "core/scenario/formula/builder.h"
#include "core/scenario/text.h"

namespace shoal::formula {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// Other languages' spellings, and those that come with text pasted from a paper.
constexpr auto kOtherSpellings = std::to_array<Spelling>({{"**", "^"},
                                                          {"&&", "and"},
                                                          {"||", "or"},
                                                          {"\u2212", "-"},
                                                          {"\u2013", "-"},
                                                          {"\u00d7", "*"},
                                                          {"\u00b7", "*"},
                                                          {"\u2264", "<="},
                                                          {"\u2265", ">="},
                                                          {"\u2260", "!="}});
constexpr auto kSymbols = std::to_array<std::string_view>(
    {"<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", ",", ";", ".", "!"});
constexpr auto kKeywords = std::to_array<std::string_view>({"and", "or", "not"});

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool startsWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool continuesWord(char c) {
    return startsWord(c) || isDigit(c);
}

bool startsCharacter(char c) {
    return (static_cast<unsigned char>(c) & 0xc0) != 0x80;
}

Token readName(std::string_view rest) {
    std::size_t end = 1;
    while (end < rest.size() && (continuesWord(rest[end]) ||
                                 (rest[end] == '.' && end + 1 < rest.size() && startsWord(rest[end + 1]))))
        ++end;
    const auto keyword = std::ranges::find(kKeywords, lowerCase(rest.substr(0, end)));
    if (keyword != kKeywords.end()) return {.kind = Token::Kind::Symbol, .text = *keyword, .length = end};
    return {.kind = Token::Kind::Name, .text = rest.substr(0, end), .length = end};
}

Token readToken(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (startsWord(rest[0])) return readName(rest);
    if (isDigit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && isDigit(rest[1]))) {
        Token token{.kind = Token::Kind::Number};
        const auto [end, error] = fromChars(rest.data(), rest.data() + rest.size(), token.number);
        token.length = static_cast<std::size_t>(end - rest.data());
        token.text = rest.substr(0, token.length);
        if (error != std::errc{} || token.number > kLargest)
            throw Error(text, at, token.length,
                        fmt::format("the number is out of range; the largest is {}", kLargest));
        return token;
    }
    for (const auto& [other, usual] : kOtherSpellings) {
        if (rest.starts_with(other))
            return {.kind = Token::Kind::Symbol, .text = usual, .length = other.size()};
    }
    for (const std::string_view symbol : kSymbols) {
        if (rest.starts_with(symbol))
            return {.kind = Token::Kind::Symbol, .text = symbol, .length = symbol.size()};
    }

    const std::string_view character(rest.begin(),
                                     std::find_if(rest.begin() + 1, rest.end(), startsCharacter));
    const auto among = [&](std::string_view set) { return set.find(rest[0]) != std::string_view::npos; };
    const char* remedy = among("[]{}") ? "group with ( and ), and write a vector as vec(x, y, z)"
                         : among("?:") ? "write a choice as if(condition, a, b)"
                         : among("&|") ? "join conditions with \"and\" or \"or\""
                                       : "remove it, or start a comment with #";
    throw Error(text, at, character.size(),
                fmt::format("{} has no meaning here; {}", cited(character), remedy));
}

std::string placed(std::string_view text, std::size_t offset, const std::string& message) {
    const std::string_view before = text.substr(0, offset);
    const auto column = 1 + std::ranges::count_if(before.substr(before.rfind('\n') + 1), startsCharacter);
    if (text.find('\n') == std::string_view::npos) return fmt::format("column {}: {}", column, message);
    return fmt::format("line {} of the formula, column {}: {}", 1 + std::ranges::count(before, '\n'), column,
                       message);
}

}  // namespace

Error::Error(std::string_view text, std::size_t firstByte, std::size_t bytes, const std::string& cause)
    : InputError(placed(text, firstByte, cause)), offset(firstByte), length(bytes), message(cause) {}

std::vector<Token> tokensOf(std::string_view text) {
    if (!isUtf8(text)) throw Error(text, 0, 0, "the text is not valid UTF-8");
    if (static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter)) > kMostCharacters)
        throw Error(text, 0, 0,
                    fmt::format("the formula has more than {} characters; shorten it", kMostCharacters));
    constexpr std::string_view kNoBreakSpace = "\u00a0";
    std::vector<Token> tokens;
    bool startsLine = false;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '#') {
            at = text.find('\n', at);
        } else if (text.substr(at).starts_with(kNoBreakSpace)) {
            at += kNoBreakSpace.size();
        } else if (trimmed(text.substr(at, 1)).empty()) {
            startsLine = text[at++] == '\n' || startsLine;
        } else {
            Token& token = tokens.emplace_back(readToken(text, at));
            token.offset = at;
            token.startsLine = std::exchange(startsLine, false);
            at += token.length;
        }
    }
    tokens.push_back({.offset = tokens.empty() ? 0 : tokens.back().offset + tokens.back().length});
    return tokens;
}

bool isBlank(std::string_view text) {
    while ((text = trimmed(text)).starts_with('#'))
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    return text.empty();
}

bool isFreeName(std::string_view name) {
    return !name.empty() && startsWord(name[0]) && std::ranges::all_of(name, continuesWord) &&
           readName(name).kind == Token::Kind::Name &&
           std::ranges::none_of(functions(), [&](const Function& each) {
               return each.word.name == name && each.takes.empty();
           });
}

}  // namespace shoal::formula
