// What a file held besides its numbers.
#pragma once

#include <string>
#include <vector>

namespace hotloop {

// What a table tells of its decimal mark.
struct MarkEvidence {
  char mark = 0;          // 0 if no number has one
  bool is_shown = false;  // by a number in which it cannot separate thousands, or by the user
  bool is_named = false;  // by the user
  char separator = 0;
  bool has_whole_numbers = false;  // and no mark that is shown
  std::string doubt = {};          // the refusal, if nothing settles it

  // Semicolons are what spreadsheets use where the comma is the decimal mark.
  [[nodiscard]] bool suggests_comma() const { return is_shown ? mark == ',' : separator == ';'; }
};

struct Contents {
  std::string format = {};  // "matrix_market", "npy", "octave", "rodinia" or "table"
  std::vector<std::string> headings = {};
  std::vector<std::string> row_names = {};
  MarkEvidence mark = {};
  std::string underflow = {};  // names the first value that was too small for the precision
};

}  // namespace hotloop
