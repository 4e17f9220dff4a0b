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
  // Only for a matrix.
  bool rodinia = false;
  bool augmented = false;  // b is the last column
  // Only for a right-hand side.
  bool one_column = false;
  bool by_position = false;  // whatever its rows are called

  // " (give FLAG WORD if CONDITION)", or nothing without a flag.
  [[nodiscard]] std::string offer(const std::string& word, const std::string& condition) const;
  // The same for two readings.
  [[nodiscard]] std::string offer(const std::string& word, const std::string& condition,
                                  const std::string& other_word,
                                  const std::string& other_condition) const;
};

const std::vector<std::string>& layout_words();
const std::vector<std::string>& rhs_layout_words();

// Refuses words that contradict each other.
FileLayout parse_layout(const std::string& flag, const std::vector<std::string>& words);

}  // namespace hotloop
