#include "drivers/files/number.hpp"

#include <array>
#include <cstdlib>

namespace hotloop {
namespace {

constexpr std::string_view kUnicodeMinus = "\xE2\x88\x92";

// Returns whether the sign was a minus.
bool take_sign(std::string_view& text) {
  const bool unicode = text.starts_with(kUnicodeMinus);
  const bool negative = unicode || text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(unicode ? kUnicodeMinus.size() : 1);
  return negative;
}

std::size_t leading_digits(std::string_view text) {
  return std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
}

// Fortran drops the letter to make room for a third digit: 0.25-100.
bool has_bare_exponent(std::string_view text, char decimal_mark) {
  if (text.size() < 6) return false;
  const std::size_t sign = text.size() - 4;
  return (text[sign] == '+' || text[sign] == '-') && is_digit(text[sign - 1]) &&
         text[sign + 1] != '0' && text.find(decimal_mark) < sign;
}

}  // namespace

template <Real T>
Reading read_number(std::string_view text, char decimal_mark, T& value) {
  const bool negative = take_sign(text);
  if (text.empty() || text.size() >= kLongestWord || text.front() == '-' || text.front() == ',' ||
      text.back() == ',') {
    return Reading::not_a_number;
  }
  std::array<char, kLongestWord + 1> spelled;
  char* end = std::transform(text.begin(), text.end(), spelled.data(), [&](char c) {
    const bool exponent = c == 'd' || c == 'D' || c == 'q' || c == 'Q';
    return c == decimal_mark ? '.' : c == '.' ? '?' : exponent ? 'e' : c;
  });
  if (has_bare_exponent(text, decimal_mark)) {
    std::copy_backward(end - 4, end, end + 1);
    *(end++ - 4) = 'e';
  }
  *end = '\0';

  const auto [stop, error] = std::from_chars(spelled.data(), end, value);
  if (stop != end) return Reading::not_a_number;
  Reading reading = std::isfinite(value) ? Reading::finite : Reading::non_finite;
  if (error == std::errc::result_out_of_range) {
    // from_chars does not tell at which end of the range.
    value = std::same_as<T, float> ? std::strtof(spelled.data(), nullptr)
                                   : static_cast<T>(std::strtod(spelled.data(), nullptr));
    reading = std::isinf(value) ? Reading::too_large
              : value == 0      ? Reading::too_small
                                : Reading::finite;
  }
  if (reading == Reading::finite && !is_in_range(value)) reading = Reading::too_small;
  if (negative) value = -value;
  return reading;
}

template Reading read_number(std::string_view, char, float&);
template Reading read_number(std::string_view, char, double&);

bool is_number(std::string_view text) {
  double value = 0;
  const char mark = text.find(',') == std::string_view::npos ? '.' : ',';
  return read_number(text, mark, value) != Reading::not_a_number;
}

bool starts_like_number(std::string_view text) {
  if (text.starts_with('(')) text.remove_prefix(1);
  take_sign(text);
  if (text.starts_with('.')) text.remove_prefix(1);
  return leading_digits(text) > 0;
}

bool looks_complex(std::string_view text) {
  const bool parenthesis = text.starts_with('(');
  if (text.ends_with(')')) text.remove_suffix(1);
  return starts_like_number(text) && (text.ends_with('i') || text.ends_with('j')) &&
         (parenthesis || is_digit(text[text.size() - 2]));
}

bool runs_together(std::string_view text) {
  text = text.substr(0, kLongestWord);
  if (text.find_first_not_of("0123456789.+-eEdD") != std::string_view::npos) return false;
  const std::size_t last_point = text.rfind('.');
  for (std::size_t sign = text.find('.'); sign < last_point; ++sign) {
    if ((text[sign] == '-' || text[sign] == '+') && is_number(text.substr(0, sign))) return true;
  }
  return false;
}

bool has_digit_groups(std::string_view text, char mark) {
  take_sign(text);
  const std::size_t first = leading_digits(text);
  if (first < 1 || first > 3 || text[0] == '0' || !text.substr(first).starts_with(mark)) {
    return false;
  }
  for (text.remove_prefix(first); text.starts_with(mark); text.remove_prefix(4)) {
    if (leading_digits(text.substr(1)) != 3) return false;
  }
  return text.empty() || (text[0] == (mark == ',' ? '.' : ',') &&
                          leading_digits(text.substr(1)) == text.size() - 1);
}

}  // namespace hotloop
