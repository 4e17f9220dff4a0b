// What separates a table's cells, where a character could also be part of a number.
#pragma once

#include <span>

#include "drivers/files/contents.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/files/table_head.hpp"

namespace hotloop {

// In order of precedence. Only one, if the first line is Excel's "sep=;".
std::string possible_separators(const TokenReader& reader, const HeadLine& first,
                                char decimal_mark);

// Whether a right-hand side's lines, such as "1,5", are one number each and not two. Refuses if
// they could be either.
bool is_one_column(const TokenReader& reader, std::span<const HeadLine> rows,
                   const FileLayout& layout, const MarkEvidence& matrix);

// Any run of spaces and tabs separates numbers. Refuses if the tabs show that they alone do.
void refuse_hidden_gaps(const TokenReader& reader, std::span<const HeadLine> rows);

}  // namespace hotloop
