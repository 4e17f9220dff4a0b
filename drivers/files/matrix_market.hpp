#pragma once

#include "drivers/files/entry_list.hpp"

namespace hotloop {

bool is_matrix_market_banner(std::string_view line);

// Reads from the banner's line to the size.
EntryList read_matrix_market_header(TokenReader& reader);

}  // namespace hotloop
