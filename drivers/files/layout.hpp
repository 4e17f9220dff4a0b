// What a user may say about a file whose contents allow two readings.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hotloop {

struct FileLayout {
  std::string flag;  // that sets these, for messages; empty if the command has none
  std::optional<bool> header;
  std::optional<bool> row_names;
  char decimal_mark = 0;
  bool rodinia = false;
  // For a right-hand side: the separator of the matrix's file, if that was a table.
  char matrix_separator = 0;

  // " (give FLAG WORD if CONDITION)", or nothing without a flag.
  [[nodiscard]] std::string offer(const std::string& word, const std::string& condition) const;
};

const std::vector<std::string>& layout_words();

// Refuses words that contradict each other.
FileLayout parse_layout(const std::string& flag, const std::vector<std::string>& words);

}  // namespace hotloop
