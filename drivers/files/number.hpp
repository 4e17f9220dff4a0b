// Numbers as programs and people write them. Each is rounded once, straight to its precision.
#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

#include "validate/array.hpp"

namespace hotloop {

inline constexpr std::size_t kLongestWord = 2048;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Below the normal range, f32 keeps few of the digits that a file gives.
template <Real T>
bool is_in_range(T value) {
  return std::same_as<T, float> ? std::isnormal(value) || value == 0 : std::isfinite(value);
}

// The fast path, for a finite number in C's spelling at the start of `text`. Returns its length, or
// 0. The caller must check what follows it.
template <Real T>
[[gnu::always_inline]] inline std::size_t scan_number(std::string_view text, T& value) {
  // Tables are often mostly zeros, and from_chars takes nearly as long for one digit as for ten.
  if (text.size() > 1 && is_digit(text[0]) && !is_digit(text[1]) && text[1] != '.' &&
      text[1] != 'e' && text[1] != 'E') {
    value = static_cast<T>(text[0] - '0');
    return 1;
  }
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && is_in_range(value) ? end - text.data() : 0;
}

enum class Reading { finite, too_small, too_large, non_finite, not_a_number };

// All of `text` as one number. Also takes a plus sign, Unicode's minus, and Fortran's exponents.
template <Real T>
Reading read_number(std::string_view text, char decimal_mark, T& value);

// With either decimal mark, and whatever its size. Infinity and NaN count.
bool is_number(std::string_view text);

// Opens with a digit, perhaps after a sign, a point or a parenthesis.
bool starts_like_number(std::string_view text);

bool looks_complex(std::string_view text);

// As Fortran's fixed widths leave them, when a sign takes the only space: 4.0E+00-2.0E+00.
bool runs_together(std::string_view text);

// Whether `mark` could be separating thousands in this number, as the comma in 12,345.6.
bool has_digit_groups(std::string_view text, char mark);

}  // namespace hotloop
