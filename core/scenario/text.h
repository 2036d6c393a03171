#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace shoal {

std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters only, so that the locale has no say.
std::string lowerCase(std::string_view text);

/// Whether two keys or choices differ only in letter case or in - for _.
bool sameWord(std::string_view a, std::string_view b);

/// "swim.max_speed" becomes "swim max speed".
std::string wordsOfKey(std::string key);
/// The same with a capital.
std::string labelOfKey(std::string key);

/// A TOML string, in double quotes.
std::string tomlString(std::string_view text);

/// One part of a TOML key: bare where it may be, else quoted.
std::string tomlKey(std::string_view name);

/// The user's text in quotes for a message, cut short when it is long.
std::string cited(std::string_view text);

/// "a, b or c"
std::string listOfChoices(std::span<const std::string_view> words);

/// The candidate that `word` is most likely a typo for; empty when none is near.
std::string_view nearestWord(std::string_view word, std::span<const std::string_view> candidates);

/// `did you mean "x"?`, or else `use a, b or c`.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

bool isUtf8(std::string_view text);
std::filesystem::path pathFromUtf8(std::string_view text);
/// A file that a scenario names. A name that was typed on Windows works everywhere.
std::filesystem::path pathIn(const std::filesystem::path& folder, std::string name);
/// With forward slashes on every platform.
std::string pathToUtf8(const std::filesystem::path& path);

}  // namespace shoal
