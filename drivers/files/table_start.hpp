// Where a table's numbers start, and what separates them.
#pragma once

#include "drivers/files/layout.hpp"
#include "drivers/files/storage.hpp"
#include "drivers/files/table_head.hpp"

namespace hotloop {

struct TableStart {
  const TokenReader& reader;
  const std::vector<HeadLine>& lines;
  std::string separators{kSeparators};  // those that are possible
  std::size_t first = 0;                // of the rows, in `lines`
  Split row = {};                       // the first that could be split

  void move_to(std::size_t line) {
    first = line;
    row = lines[line].best_split(separators);
  }
  // A line, by the rows' separator.
  [[nodiscard]] Split split(std::size_t line) const { return lines[line].split(row.separator); }
  [[nodiscard]] std::string place(std::size_t line) const {
    return reader.place(lines[line].number);
  }
};

// The row may yet prove to be a header of numbers, or to have damaged rows above it. Refuses a
// table whose numbers or columns could be mistaken.
TableStart find_table_start(const TokenReader& reader, const Head& head, const Expected& expected,
                            const FileLayout& layout);

}  // namespace hotloop
