// Where a table's numbers are, by the rules in docs/matrix-files.md: after which titles and header,
// behind which row names, and between which separators.
#pragma once

#include "drivers/files/contents.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/files/storage.hpp"
#include "drivers/files/table_head.hpp"

namespace hotloop {

struct TablePlan {
  enum class Names {
    none,
    any,    // the corner, quotes or the user says that they are names
    words,  // known by not being numbers, so none may be one
  };

  Index first_line = 0;
  char separator = ' ';
  char decimal_mark = 0;  // if the user has named one
  Index indent = 0;       // empty cells before each row
  Names names = Names::none;
  Index cols = 0;
  std::vector<std::string> headings;
  bool is_one_row = false;
  Index skipped_line = 0;  // the header or last title, if there is one
  std::string text_offer;  // the word that would make labels of text in the first row

  bool first_row_counts = false;      // from 0, so it is a header if there is one row too many
  bool first_row_stands_out = false;  // as whole numbers above decimals, so it may be one anyway
};

// For a right-hand side, `matrix` is what the matrix's file held.
TablePlan plan_table(const TokenReader& reader, const Head& head, const Expected& expected,
                     const FileLayout& layout, const Contents& matrix);

}  // namespace hotloop
