// Whether the numbers along a table's edge could be labels, and not entries.
#pragma once

#include <string_view>
#include <vector>

#include "validate/array.hpp"

namespace hotloop {

using Texts = std::vector<std::string_view>;

bool counts_from(Index start, const Texts& cells);
inline bool counts(const Texts& cells) { return counts_from(0, cells) || counts_from(1, cells); }

bool has_decimal_mark(std::string_view cell);

// Words always could. Numbers must all differ, and be whole and unsigned, or rise.
bool could_be_names(const Texts& cells);

// Whether a right-hand side's column could number its rows, given the `next` one. It `is_headed` if
// it has a heading that sets it apart.
bool could_number_rows(const Texts& column, const Texts& next, bool is_headed);

}  // namespace hotloop
