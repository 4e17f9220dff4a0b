// Pairing the rows of a right-hand side with the matrix's.
#pragma once

#include "drivers/files/contents.hpp"
#include "drivers/files/layout.hpp"
#include "validate/array.hpp"

namespace hotloop {

// Whether the names only number their rows in order, from 0 or 1: 0, 1, 2 or eq1, eq2, eq3.
bool only_number_rows(const std::vector<std::string>& names);

// For each row of the matrix, the right-hand side's row of the same name. Empty if rows are paired
// by position, and refuses if the names speak against that. If the file `is_row`, its headings
// name the entries.
std::vector<Index> match_rows(const Contents& matrix, const Contents& rhs, bool is_row,
                              const std::string& file, const FileLayout& layout);

}  // namespace hotloop
