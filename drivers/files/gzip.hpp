#pragma once

#include "drivers/files/input.hpp"

namespace hotloop {

// The contents of one or more gzip members. Refuses a stream that is cut off or corrupt; the
// checksum comes last, so a reader must go on to the end.
ByteSource gunzipped(Input compressed);

std::string gzipped(std::string_view bytes);

}  // namespace hotloop
