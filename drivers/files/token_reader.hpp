#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "drivers/support/error.hpp"
#include "validate/array.hpp"

namespace hotloop {

// A word for an error message. Bytes beyond ASCII are shown as numbers: they often look like
// spaces.
std::string excerpt(std::string_view word);

// Reads the words of a text file through a fixed buffer, however long its lines are. Skips a
// byte-order mark, and comments from % or # to the end of the line. Lines end in LF, CRLF or CR.
class TokenReader {
 public:
  // "-" is standard input.
  explicit TokenReader(const std::string& path);

  // Takes this word if the file opens with it, in any letter case, though it looks like a comment.
  bool take_banner(std::string_view lowercase_banner);

  [[nodiscard]] bool at_end();
  [[nodiscard]] bool at_line_end();

  // Valid until the next call. `what` names the word that is expected, for errors.
  std::string_view word(std::string_view what);
  Index integer(std::string_view what);
  // Rounded once, straight to T. Takes Fortran's exponents. Infinity and NaN are passed on.
  template <Real T>
  T real(std::string_view what);

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    throw Refusal("{}:{}: {}", name_, line_, fmt::format(format, std::forward<Args>(args)...));
  }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  struct Close {
    void operator()(std::FILE* file) const;
  };

  // Makes `count` bytes available, unless the file ends first.
  bool fill(std::size_t count);
  void skip_space(bool across_lines, bool comments = true);

  std::string name_;
  std::unique_ptr<std::FILE, Close> file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  Index line_ = 1;
  bool warned_of_underflow_ = false;
};

}  // namespace hotloop
