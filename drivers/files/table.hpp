// Dense tables, a row to a line, as NumPy, pandas, MATLAB, R and spreadsheets save them.
#pragma once

#include "drivers/files/table_plan.hpp"

namespace hotloop {

// The first row gives the size, so a table on a pipe needs no more memory than any other.
template <Real T>
Matrix<T> read_table(TokenReader& reader, const TablePlan& plan, const Expected& expected,
                     const FileLayout& layout, Contents& contents);

}  // namespace hotloop
