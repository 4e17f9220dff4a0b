#pragma once

#include "drivers/files/input.hpp"

namespace hotloop {

struct NpyHeader {
  char kind = 0;         // 'f', 'i', 'u' or 'b'
  std::size_t size = 0;  // of an entry, in bytes
  bool swapped = false;  // its byte order is not this processor's
  bool fortran_order = false;
  Index rows = 1;
  Index cols = 1;
};

// Reads up to the first entry. Refuses any array but one of real numbers in up to two dimensions.
NpyHeader read_npy_header(Input& input);

}  // namespace hotloop
