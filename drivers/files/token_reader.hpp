#pragma once

#include <string>
#include <string_view>

#include "drivers/files/input.hpp"
#include "drivers/files/number.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {

// Holds a table's row of the largest order, at 64 bytes an entry.
inline constexpr std::size_t kLongestLine = 16 << 20;

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trimmed(std::string_view text);

// The place of the first line end, or else the size.
std::size_t line_length(std::string_view text);

// Removes the first line and its end from `text`, and returns the line.
std::string_view take_line(std::string_view& text);

// A word for an error message. Bytes beyond ASCII are shown as numbers: they often look like
// spaces.
std::string excerpt(std::string_view word);

// Reads a text file by words, however long its lines are, or by lines. Lines end in LF, CRLF or CR.
// Between words, comments run from % or # to the end of the line.
class TokenReader {
 public:
  explicit TokenReader(Input input) : input_(std::move(input)) {}

  // What is left of this line, cut off at kLongestLine. Like every view from this class, it is
  // valid until the next call.
  std::string_view peek_line();
  void skip_line();
  // For a caller that knows the line's length.
  void skip_line(std::size_t length) {
    input_.skip(length);
    skip_line();
  }
  void skip_to_line(Index line) {
    while (line_ < line) skip_line();
  }
  std::string_view peek(std::size_t count) { return input_.peek(count); }

  [[nodiscard]] bool at_end();
  [[nodiscard]] bool at_line_end() {
    const std::string_view unread = peek(1);
    return unread.starts_with('\n') || skip_to_word_on_line();
  }
  void expect_line_end(std::string_view what) {
    if (!at_line_end()) refuse("there is more on this line than {}", what);
  }

  // `what` names the word that is expected, for errors.
  std::string_view word(std::string_view what);
  Index integer(std::string_view what);

  // The next word, or `text`, as the finite entry (i, j) of a matrix.
  template <Real T>
  T entry(Index i, Index j);
  template <Real T>
  T entry(std::string_view text, char decimal_mark, Index i, Index j);

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    throw Refusal("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }
  [[nodiscard]] std::string place() const { return place(line_); }
  [[nodiscard]] std::string place(Index line) const { return fmt::format("{}:{}", name(), line); }
  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] Index line() const { return line_; }
  // Names the first entry that was too small for its precision, if any was.
  [[nodiscard]] const std::string& underflow() const { return underflow_; }

 private:
  // Returns whether the line ended first.
  bool skip_to_word_on_line();
  void skip_to_line_end();
  // Takes the next word if `scan` measures all of it.
  template <class Scan>
  bool take_word(const Scan& scan);

  Input input_;
  Index line_ = 1;
  std::string underflow_;
};

}  // namespace hotloop
