#include "drivers/files/token_reader.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::size_t line_length(std::string_view text) {
  // By windows, or a file with only one kind of line end would be searched whole for the other.
  constexpr std::size_t kWindow = 512;
  for (std::size_t start = 0; start < text.size(); start += kWindow) {
    const std::string_view window = text.substr(start, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, line_length(text));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return line;
}

std::string excerpt(std::string_view word) {
  constexpr std::size_t kLongest = 40;
  std::string shown;
  for (const unsigned char c : word.substr(0, kLongest)) {
    shown +=
        c < ' ' || c > '~' ? fmt::format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  }
  return word.size() > kLongest ? shown + "..." : shown;
}

std::string_view TokenReader::peek_line() {
  std::string_view unread = peek(1);
  std::size_t length = line_length(unread);
  while (length == unread.size() && length < kLongestLine) {
    unread = peek(std::min(2 * length + 1, kLongestLine));
    if (unread.size() == length) break;
    length += line_length(unread.substr(length));
  }
  return unread.substr(0, std::min(length, kLongestLine));
}

void TokenReader::skip_to_line_end() {
  for (auto unread = peek(1); !unread.empty() && !is_line_end(unread[0]); unread = peek(1)) {
    input_.skip(line_length(unread));
  }
}

void TokenReader::skip_line() {
  skip_to_line_end();
  const std::string_view unread = peek(2);
  if (unread.empty()) return;
  input_.skip(unread.starts_with("\r\n") ? 2 : 1);
  ++line_;
}

bool TokenReader::skip_to_word_on_line() {
  for (auto unread = peek(1); !unread.empty(); unread = peek(1)) {
    const char c = unread.front();
    if (c > '%') return false;
    if (is_line_end(c)) return true;
    if (c == '%' || c == '#') {
      skip_to_line_end();
    } else if (is_space(c)) {
      input_.skip(1);
    } else {
      return false;
    }
  }
  return true;
}

bool TokenReader::at_end() {
  const Index last_word_line = line_;
  while (skip_to_word_on_line()) {
    if (peek(1).empty()) {
      line_ = last_word_line;
      return true;
    }
    skip_line();
  }
  return false;
}

template <class Scan>
bool TokenReader::take_word(const Scan& scan) {
  if (skip_to_word_on_line()) return false;
  const std::string_view unread = peek(kLongestWord).substr(0, kLongestWord);
  const std::size_t length = scan(unread);
  if (length == 0 || length == unread.size() || !is_space(unread[length])) return false;
  input_.skip(length);
  return true;
}

std::string_view TokenReader::word(std::string_view what) {
  if (at_line_end()) {
    refuse("the {} ends where {} should be", peek(1).empty() ? "file" : "line", what);
  }
  const std::string_view unread = peek(kLongestWord).substr(0, kLongestWord);
  const std::string_view found =
      unread.substr(0, std::find_if(unread.begin(), unread.end(), is_space) - unread.begin());
  if (found.size() == kLongestWord) refuse("expected {}, found '{}'", what, excerpt(found));
  input_.skip(found.size());
  return found;
}

Index TokenReader::integer(std::string_view what) {
  Index value = 0;
  const auto scan = [&](std::string_view text) -> std::size_t {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} ? end - text.data() : 0;
  };
  if (take_word(scan)) return value;
  const std::string_view text = word(what);
  const auto parsed = parse_number<Index>(text);
  if (!parsed) refuse("expected {}, a whole number, but found '{}'", what, excerpt(text));
  return *parsed;
}

template <Real T>
T TokenReader::entry(Index i, Index j) {
  T value = 0;
  if (take_word([&](std::string_view text) { return scan_number(text, value); })) return value;
  return entry<T>(word("a value"), '.', i, j);
}

template <Real T>
T TokenReader::entry(std::string_view text, char decimal_mark, Index i, Index j) {
  T value = 0;
  const Reading reading = read_number(text, decimal_mark, value);
  if (reading == Reading::finite) return value;
  if (reading == Reading::non_finite) {
    refuse("non-finite value at ({},{}): {}", i + 1, j + 1, excerpt(text));
  }
  if (reading == Reading::too_large) {
    refuse("{} is too large for {}", excerpt(text), kPrecisionName<T>);
  }
  if (reading == Reading::not_a_number) {
    if (looks_complex(text)) {
      refuse("'{}' is complex, and only real matrices are supported", excerpt(text));
    }
    if (runs_together(text)) {
      refuse("'{}' is numbers run together, as fixed widths leave them; write a space between",
             excerpt(text));
    }
    refuse("expected a value at ({},{}), but '{}' is not a number", i + 1, j + 1, excerpt(text));
  }
  if (underflow_.empty()) {
    underflow_ =
        fmt::format("{}: {} is too small for {}", place(), excerpt(text), kPrecisionName<T>);
  }
  return value;
}

template float TokenReader::entry(Index, Index);
template double TokenReader::entry(Index, Index);
template float TokenReader::entry(std::string_view, char, Index, Index);
template double TokenReader::entry(std::string_view, char, Index, Index);

}  // namespace hotloop
