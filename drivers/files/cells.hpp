// The cells of one line of a table.
#pragma once

#include <optional>
#include <string_view>

#include "drivers/files/number.hpp"

namespace hotloop {

// Neither blank, nor a comment, nor a spreadsheet's row of empty cells.
bool has_content(std::string_view line);

// Has a letter before any digit, and does not stand for a missing value. Anything else could be a
// number that is damaged or decorated, which must not be dropped as a name.
bool is_word(std::string_view cell);

class Cells {
 public:
  // The separator ' ' stands for any run of spaces and tabs.
  Cells(std::string_view line, char separator)
      : rest_(line), line_length_(line.size()), separator_(separator) {}

  // Without its quotes and the space around it. Nothing at the end of the line, or at a comment.
  std::optional<std::string_view> next();
  [[nodiscard]] bool was_quoted() const { return quoted_; }

  // The fast path: takes up to `count` cells, while they are finite numbers in `respelled`, which
  // is the whole line in C's spelling, byte for byte. Returns how many.
  template <Real T>
  Index take_numbers(std::string_view respelled, T* values, Index count) {
    Cells local = *this;  // stays in registers
    Index taken = 0;
    while (taken < count && local.take_number(respelled, values[taken])) ++taken;
    *this = local;
    return taken;
  }

 private:
  template <Real T>
  [[gnu::always_inline]] bool take_number(std::string_view respelled, T& value) {
    skip_padding();
    const std::size_t start = rest_.starts_with('"') ? 1 : 0;
    respelled.remove_prefix(respelled.size() - rest_.size() + start);
    const std::size_t length = scan_number(respelled, value);
    if (length == 0 || length >= kLongestWord) return false;
    std::size_t end = start + length;
    if (rest_[start] == ',' || rest_[end - 1] == ',') return false;
    if (start == 1 && (end == rest_.size() || rest_[end] != '"')) return false;
    end += start;
    if (end < rest_.size() && !separates(rest_[end])) return false;
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return true;
  }

  [[nodiscard]] bool separates(char c) const {
    return c == separator_ || (c == '\t' && separator_ == ' ');
  }
  [[nodiscard]] bool is_padding(char c) const {
    return c == ' ' || (c == '\t' && separator_ != '\t');
  }
  void skip_padding() {
    while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
  }
  std::optional<std::string_view> take_quoted();

  std::string_view rest_;
  std::size_t line_length_;
  char separator_;
  bool quoted_ = false;
};

}  // namespace hotloop
