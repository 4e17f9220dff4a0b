// Where a table's numbers are: after which titles and header, and behind which row names.
//
// Only what cannot be data is dropped on sight. Numbers are dropped only on evidence, since losing
// a row and a column would leave a matrix that is still square.
#pragma once

#include "drivers/files/layout.hpp"
#include "drivers/files/storage.hpp"
#include "drivers/files/table_head.hpp"

namespace hotloop {

struct TablePlan {
  enum class Names {
    none,
    any,       // a header, quotes or the user says that they are names
    words,     // known by not being numbers, so none may be one
    counting,  // known by counting from `first_name`, so all must
  };

  Index first_line = 0;
  char separator = ' ';
  Index indent = 0;  // empty cells before each row
  Names names = Names::none;
  Index first_name = 0;
  Index cols = 0;
  bool is_one_row = false;
  Index skipped_line = 0;  // the header or last title, if there is one
  bool has_header = false;
  // How the first row starts, if it has years, or 0, 1, 2 and so on as pandas names columns. Only
  // the count of rows can tell whether it is a header.
  std::string possible_header;
  bool first_row_is_damaged = false;  // or is a header that resembles a row
};

TablePlan plan_table(const TokenReader& reader, const Head& head, const Expected& expected,
                     const FileLayout& layout);

}  // namespace hotloop
