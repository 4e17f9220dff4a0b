// NumPy's .npy, versions 1 to 3.
#pragma once

#include "drivers/files/input.hpp"
#include "drivers/files/storage.hpp"

namespace hotloop {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// A one-dimensional array is a column. `underflow` names an entry too small for T, if there is one.
template <Real T>
Matrix<T> read_npy(Input& input, const Expected& expected, std::string& underflow);

// A single column becomes a one-dimensional array.
template <Real T>
std::string format_npy(const Matrix<T>& a);

}  // namespace hotloop
