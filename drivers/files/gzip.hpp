// Files that may be gzipped.
#pragma once

#include "drivers/files/input.hpp"

namespace hotloop {

// "-" is standard input. Refuses a gzip stream that is cut off or corrupt; the checksum comes last,
// so a reader must go on to the end.
Input open_input(const std::string& path);

std::string gzipped(std::string_view bytes);

}  // namespace hotloop
