#pragma once

#include <charconv>
#include <string_view>
#include <version>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#endif

namespace shoal {

/// std::from_chars, also where the standard library has it only for whole numbers, as before macOS 26.
template <class Number>
std::from_chars_result fromChars(const char* first, const char* last, Number& number) {
    return std::from_chars(first, last, number);
}

#ifndef __cpp_lib_to_chars
inline std::from_chars_result fromChars(const char* first, const char* last, double& number) {
    const auto [end, error] = fast_float::from_chars(first, last, number);
    // Older versions round to infinity or zero without a word.
    const char* exponent = std::find_if(first, end, [](char each) { return each == 'e' || each == 'E'; });
    const bool nonzero = std::any_of(first, exponent, [](char each) { return each > '0' && each <= '9'; });
    return {end, nonzero && (number == 0 || std::isinf(number)) ? std::errc::result_out_of_range : error};
}
#endif

/// Whether the whole text is a number.
bool readsAs(std::string_view text, auto& number) {
    const auto [end, error] = fromChars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace shoal
