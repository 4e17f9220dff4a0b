// Checks and translations for the arguments of the C interface.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

inline bool is_letter(char given, char capital) {
  return given == capital || given == capital - 'A' + 'a';
}

inline bool is_triangle(char c) { return is_letter(c, 'L') || is_letter(c, 'U'); }
inline bool is_transposition(char c) {
  return is_letter(c, 'N') || is_letter(c, 'T') || is_letter(c, 'C');
}
inline Triangle to_triangle(char c) {
  return is_letter(c, 'L') ? Triangle::lower : Triangle::upper;
}

// An array may be null only if it is empty.
inline bool is_array(const void* data, Index rows, Index cols = 1) {
  return data != nullptr || rows <= 0 || cols <= 0;
}

inline bool is_leading_dimension(Index ld, Index rows) { return ld >= max(rows, 1); }

// Takes one verdict per argument, and gives -k for the first that is false, or 0.
template <class... Verdicts>
Index first_invalid(Verdicts... valid) {
  Index position = 0;
  return ((--position, valid) && ...) ? 0 : position;
}

}  // namespace hotloop::kernels
