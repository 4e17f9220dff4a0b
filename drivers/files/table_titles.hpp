// The text above a table's rows.
#pragma once

#include <span>

#include "drivers/files/table_head.hpp"

namespace hotloop {

// The place in `lines` of the first line of numbers; else of the first with a name and numbers;
// else of the first that may be a damaged row.
std::size_t skip_titles(const TokenReader& reader, std::span<const HeadLine> lines,
                        std::string_view separators);

// MATLAB and Octave display a matrix below a factor that all its entries share.
void refuse_scale_factors(const TokenReader& reader, std::span<const HeadLine> lines);

}  // namespace hotloop
