#include "core/scenario/schema/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/from_chars.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"

namespace shoal {
namespace {

template <class Number>
std::optional<Number> wholeTextAs(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    return readsAs(text, number) ? std::optional(number) : std::nullopt;
}

bool parseFlag(std::string_view text) {
    for (const std::string_view word : {"true", "yes", "on", "1"}) {
        if (sameWord(trimmed(text), word)) return true;
    }
    for (const std::string_view word : {"false", "no", "off", "0"}) {
        if (sameWord(trimmed(text), word)) return false;
    }
    throw InputError(cited(text) + " is not a flag; use true or false");
}

std::vector<std::string> listItems(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<std::string_view> parts = splitOutsideQuotes(text, ',');
    if (parts.back().empty()) parts.pop_back();
    std::vector<std::string> items;
    items.reserve(parts.size());
    for (const std::string_view part : parts) items.push_back(unquoted(part));
    return items;
}

template <std::size_t Count>
std::array<double, Count> parseReals(std::string_view text) {
    const std::vector<std::string> items = listItems(text);
    if (items.size() != Count) {
        throw InputError(fmt::format(
            "expected {} numbers, as {}, but found {}{}", Count, Count == 2 ? "[min, max]" : "[x, y, z]",
            items.size(), items.size() > Count ? "; write decimals with a point, not a comma" : ""));
    }
    std::array<double, Count> numbers{};
    std::ranges::transform(items, numbers.begin(), parseReal);
    return numbers;
}

void checkInRange(const Parameter& parameter, double number) {
    if (number >= parameter.minimum && number <= parameter.maximum) return;
    throw InputError(fmt::format("{} is out of range; use {}{}{}", number, describeRange(parameter),
                                 parameter.unit.empty() ? "" : " ", parameter.unit));
}

std::string chosenWord(const Parameter& parameter, std::string_view typed) {
    std::string word(trimmed(typed));
    std::ranges::replace(word, ' ', '_');
    for (const std::string_view choice : parameter.choices) {
        const bool plusLeftOut = choice.starts_with('+') && sameWord(word, choice.substr(1));
        if (sameWord(word, choice) || plusLeftOut) return std::string(choice);
    }
    throw InputError(cited(typed) + " is not a choice; " + suggestion(word, parameter.choices));
}

void checkEncoding(std::string_view text) {
    if (!isUtf8(text)) throw InputError("the text is not valid UTF-8");
}

}  // namespace

double parseReal(std::string_view text) {
    const std::optional<double> number = wholeTextAs<double>(text);
    if (number && std::isfinite(*number)) return *number == 0 ? 0 : *number;
    if (number) throw InputError(std::string(trimmed(text)) + " is not allowed; use a finite number");
    std::string pointed(trimmed(text));
    std::ranges::replace(pointed, ',', '.');
    if (wholeTextAs<double>(pointed)) {
        throw InputError(
            fmt::format("a comma in the number {}; write {} with a decimal point, and no "
                        "thousands separator",
                        cited(text), pointed));
    }
    throw InputError(cited(text) + " is not a number; write one such as 0.5, without a unit");
}

std::int64_t parseInteger(std::string_view text) {
    if (const auto whole = wholeTextAs<std::int64_t>(text)) return *whole;
    const double number = parseReal(text);
    if (number != std::floor(number))
        throw InputError(fmt::format("{} has a fraction; use a whole number", number));
    if (std::abs(number) > 0x1p53) throw InputError(cited(text) + " is out of range; use a smaller number");
    return static_cast<std::int64_t>(number);
}

double parseSeconds(std::string_view text) {
    const double seconds = parseReal(text);
    checkInRange({.maximum = kMaxSeconds, .unit = "s"}, seconds);
    return seconds;
}

std::vector<std::string_view> splitOutsideQuotes(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    int depth = 0;
    char quote = 0;
    char previous = separator;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (quote != 0) {
            if (c == '\\' && quote == '"') ++at;
            if (c == quote) quote = 0;
        } else if (c == '"' || (c == '\'' && std::string_view(".,=[").find(previous) != std::string::npos)) {
            quote = c;
        } else if (c == '[' || c == ']') {
            depth += c == '[' ? 1 : -1;
        } else if (c == '(' && separator == ',' && text.find(')', at) != std::string_view::npos) {
            // The arguments of a distribution.
            at = text.find(')', at);
        } else if (c == separator && depth <= 0) {
            parts.push_back(trimmed(text.substr(begin, at - begin)));
            begin = at + 1;
        }
        if (c != ' ') previous = c;
    }
    parts.push_back(trimmed(text.substr(begin)));
    return parts;
}

std::string unquoted(std::string_view text) {
    return parseTomlString(text).value_or(std::string(text));
}

Value checkedValue(const Parameter& parameter, Value value) {
    if (parameter.type == ValueType::Real && std::holds_alternative<std::int64_t>(value)) {
        value = static_cast<double>(std::get<std::int64_t>(value));
    }
    if (value.index() != parameter.initial.index()) {
        throw InputError(fmt::format("{} is of the wrong type; write a value such as {}", tomlValue(value),
                                     tomlValue(parameter.initial)));
    }
    switch (parameter.type) {
        case ValueType::Flag:
            break;
        case ValueType::Integer:
            checkInRange(parameter, static_cast<double>(std::get<std::int64_t>(value)));
            break;
        case ValueType::Real:
            checkInRange(parameter, std::get<double>(value));
            break;
        case ValueType::TwoReals:
            for (const double number : std::get<Pair>(value)) checkInRange(parameter, number);
            break;
        case ValueType::ThreeReals:
            for (const double number : std::get<Triple>(value)) checkInRange(parameter, number);
            break;
        case ValueType::Text:
            checkEncoding(std::get<std::string>(value));
            break;
        case ValueType::Choice:
            return chosenWord(parameter, std::get<std::string>(value));
        case ValueType::NameList:
            for (const std::string& name : std::get<Names>(value)) checkEncoding(name);
            break;
    }
    return value;
}

Value parseValue(const Parameter& parameter, std::string_view text) {
    const std::string plain = unquoted(text);
    Value value = plain;
    switch (parameter.type) {
        case ValueType::Flag:
            value = parseFlag(plain);
            break;
        case ValueType::Integer:
            value = parseInteger(plain);
            break;
        case ValueType::Real:
            value = parseReal(plain);
            break;
        case ValueType::TwoReals:
            value = parseReals<2>(plain);
            break;
        case ValueType::ThreeReals:
            value = parseReals<3>(plain);
            break;
        case ValueType::NameList:
            value = listItems(text);
            break;
        case ValueType::Text:
        case ValueType::Choice:
            break;
    }
    return checkedValue(parameter, std::move(value));
}

Value readValue(const Parameter& parameter, const TomlNode& node) {
    if (parameter.type != ValueType::Text) return parseValue(parameter, settingText(node));
    if (node.kind == TomlNode::Kind::List) throw InputError("expected one text in quotes, not a list");
    return checkedValue(parameter, settingText(node));
}

std::string tomlValue(const Value& value) {
    return std::visit(
        []<class Held>(const Held& held) -> std::string {
            if constexpr (std::is_same_v<Held, std::string>) {
                return tomlString(held);
            } else if constexpr (std::is_arithmetic_v<Held>) {
                return fmt::format("{}", held);
            } else {
                std::string items;
                for (const auto& item : held) items += (items.empty() ? "" : ", ") + tomlValue(item);
                return "[" + items + "]";
            }
        },
        value);
}

std::string formatValue(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text && trimmed(*text) == *text && !parseTomlString(*text) ? *text : tomlValue(value);
}

std::string describeRange(const Parameter& parameter) {
    if (parameter.type == ValueType::Flag) return "true or false";
    if (parameter.type == ValueType::Choice) return listOfChoices(parameter.choices);
    if (parameter.type == ValueType::Text || parameter.type == ValueType::NameList) return {};
    if (parameter.maximum >= 0x1p63) return fmt::format("{} to {}", parameter.minimum, INT64_MAX);
    return fmt::format("{} to {}", parameter.minimum, parameter.maximum);
}

Parameter describedBy(const ParameterRef& ref) {
    Parameter described = *ref.parameter;
    if (ref.element >= 0) {
        described.type = ValueType::Real;
        described.initial = 0.0;
    }
    return described;
}

bool collectFaults(std::vector<Diagnostic>& faults, const Diagnostic& where,
                   const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const InputError& error) {
        for (const Diagnostic& fault : error.diagnostics()) {
            faults.push_back({where.file, where.line, where.key.empty() ? fault.key : where.key,
                              fault.message, fault.kind});
        }
        return false;
    }
}

}  // namespace shoal
