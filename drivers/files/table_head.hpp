// A look at a file's first lines, which leaves them unread.
#pragma once

#include <vector>

#include "drivers/files/token_reader.hpp"

namespace hotloop {

// In order of precedence. They differ in whether "1,5" is two numbers or one.
inline constexpr std::string_view kSeparators = ";\t, ";
inline constexpr std::string_view kSeparatorsForDecimalCommas = ";\t ,";

// A line as one separator splits it. Empty cells at its ends do not count.
struct Split {
  char separator = ' ';
  Index indent = 0;  // the empty cells before the first
  Index width = 0;
  Index numbers = 0;
  Index near_numbers = 0;  // the numbers, and the cells that start like one
  std::string_view first;
  bool first_is_number = false;
  bool only_first_is_quoted = false;

  [[nodiscard]] Index end() const { return indent + width; }
  [[nodiscard]] bool is_numeric() const { return width > 0 && numbers == width; }
  // A name, and then only numbers.
  [[nodiscard]] bool is_named() const {
    return width > 1 && !first_is_number && numbers == width - 1;
  }
  // Perhaps a damaged one: "Table 1" is a title, but "1,NA" is a row.
  [[nodiscard]] bool resembles_a_row() const {
    return 2 * near_numbers + (first_is_number ? 1 : 0) > width;
  }
};

struct HeadLine {
  Index number;
  std::string_view text;

  [[nodiscard]] Split split(char separator) const;
  // By the first of `separators` that gives only numbers, else a name and numbers, else the most
  // cells that look like numbers.
  [[nodiscard]] Split best_split(std::string_view separators) const;
  [[nodiscard]] std::string_view cell(Index position, char separator) const;
  // From position `begin` up to `end`. Positions count from 0, and empty cells have one.
  [[nodiscard]] std::vector<std::string_view> cells(Index begin, Index end, char separator) const;
};

struct Head {
  std::vector<HeadLine> lines;  // those with content; valid until the reader moves
  bool is_whole_file = false;
};

inline constexpr std::size_t kHeadLines = 64;

// Has fewer than kHeadLines only if the file has, or if they take more than kLongestLine bytes.
Head look_ahead(TokenReader& reader);

}  // namespace hotloop
