// The cells of one line of a table.
#pragma once

#include <optional>
#include <string_view>

#include "drivers/files/number.hpp"

namespace hotloop {

// Neither blank, nor a comment, nor a spreadsheet's row of empty cells.
bool has_content(std::string_view line);

class Cells {
 public:
  // The separator ' ' stands for any run of spaces and tabs.
  Cells(std::string_view line, char separator) : rest_(line), separator_(separator) {}

  // Without its quotes and the space around it. Nothing at the end of the line, or at a comment.
  std::optional<std::string_view> next();
  [[nodiscard]] bool was_quoted() const { return quoted_; }

  // The fast path: takes the next cell only if it is a finite number in C's spelling.
  template <Real T>
  bool take_number(T& value) {
    skip_padding();
    const std::size_t length = scan_number(rest_, value);
    if (length == 0 || length >= kLongestWord) return false;
    if (length < rest_.size() && !separates(rest_[length])) return false;
    rest_.remove_prefix(std::min(length + 1, rest_.size()));
    return true;
  }

 private:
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
  char separator_;
  bool quoted_ = false;
};

}  // namespace hotloop
