// Rodinia's format: n, A by rows, b, and perhaps the solution. Its lines mean nothing.
#pragma once

#include "drivers/files/matrix_file.hpp"
#include "drivers/files/table_head.hpp"

namespace hotloop {

// The line that holds n, if the file is laid out as no square table can be: with n on a line of its
// own, or with everything on one line.
std::optional<Index> find_rodinia_order(const Head& head);

// Refuses if the lines after the order's would fit another reading too.
void refuse_other_readings(const TokenReader& reader, const Head& head, Index order_line,
                           const FileLayout& layout);

template <Real T>
System<T> read_rodinia(TokenReader& reader, const Expected& expected);

}  // namespace hotloop
