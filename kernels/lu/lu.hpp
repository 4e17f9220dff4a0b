// LU factorization with partial pivoting: P A = L U.
//
// Overwrites a column-major matrix, which has no more columns than rows, with U and with L below
// its unit diagonal. Row i was swapped with row pivots[i] - 1.
// Returns the first column whose pivot is exactly zero, or 0, and finishes either way.
// 2n^3/3 - n^2/2 - n/6 flops for a square matrix, which is read and written once.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The ways through the tuned variants. plan.hpp chooses one.
enum class LuPath {
  tiny,
  small,
  one_strip,
  strips,
  tall,
  tall_on_team,
  panels,
  panels_on_team,
  unblocked
};
inline constexpr const char* kLuPaths[]{"lu: tiny",   "lu: small",          "lu: one strip",
                                        "lu: strips", "lu: tall",           "lu: tall on team",
                                        "lu: panels", "lu: panels on team", "lu: unblocked"};

template <class Variant, class T>
Index lu(const Matrix<T>& a, std::int32_t* pivots);

}  // namespace hotloop::kernels
