// Cholesky and LU factorizations of many square matrices of one order, and their solves.
//
// Each matrix is overwritten as by the single kernel, and gets that kernel's status. None affects
// another. Returns how many broke down. The flops and bytes are those of the single kernel.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The ways through the tuned variants. plan.hpp chooses one.
enum class BatchPath { unrolled, tiles, one_by_one, solve_in_lanes, solve_one_by_one };
inline constexpr const char* kBatchPaths[]{"batch: unrolled", "batch: tiles", "batch: one by one",
                                           "batch: solve in lanes", "batch: solve one by one"};

template <class T>
struct Batch {
  Index n;
  T* data;
  Index ld;
  Index stride;
  Index count;
  Index* statuses;

  [[nodiscard]] HOTLOOP_INLINE Matrix<T> operator[](Index k) const {
    return {data + k * stride, n, n, ld};
  }
};

// The right-hand sides of a batch.
template <class T>
struct Sides {
  Matrix<T> first;
  Index stride;

  [[nodiscard]] HOTLOOP_INLINE Matrix<T> operator[](Index k) const {
    return {first.data + k * stride, first.rows, first.cols, first.ld};
  }
};

struct Solve {
  bool is_lu;
  Triangle first;  // the one that the forward substitution reads: for LU, `upper` transposes
  const std::int32_t* pivots = nullptr;
};

inline constexpr Index kNotSolved = -1;

// kNotSolved, with nothing changed, where the single kernels are ahead.
template <class Variant, class T>
Index solve_batch_in_lanes(const Solve& how, const Batch<const T>& batch, const Sides<T>& sides);

template <class Variant, class T>
Index cholesky_batch(Triangle triangle, const Batch<T>& batch);

template <class Variant, class T>
Index lu_batch(const Batch<T>& batch, std::int32_t* pivots);

}  // namespace hotloop::kernels
