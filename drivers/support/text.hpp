#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hotloop {

std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
std::string lowercase(std::string text);
bool is_among(std::string_view word, const std::vector<std::string>& words);

// With control characters escaped, so that users' text cannot break a line or drive a terminal.
std::string printable(std::string_view text);

// As a POSIX shell needs it to read one word.
std::string shell_quoted(const std::string& word);

// Such as "1 core" and "2 cores".
std::string counted(std::size_t count, const char* noun);
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);
// In UTC, as ISO 8601 writes it.
std::string format_date(double seconds_ago = 0);

// One line on standard error.
void complain(std::string_view message);
void warn(std::string_view message);

// Nothing unless the whole text is one number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Columns as wide as their widest cell. The first `left_aligned` are words, and the rest numbers.
// A row's last cell may run on, if the row has fewer cells than the first.
std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         std::size_t left_aligned);

}  // namespace hotloop
