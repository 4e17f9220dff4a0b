// Cholesky and LU factorizations of many square matrices of one order.
//
// Each matrix is overwritten as by the single kernel, and gets that kernel's status. None affects
// another. Returns how many broke down. The flops and bytes are those of the single kernel.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

// The ways through the tuned variants. plan.hpp chooses one.
enum class BatchPath { unrolled, tiles, one_by_one };
inline constexpr const char* kBatchPaths[]{"batch: unrolled", "batch: tiles", "batch: one by one"};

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

template <class Variant, class T>
Index cholesky_batch(Triangle triangle, const Batch<T>& batch);

template <class Variant, class T>
Index lu_batch(const Batch<T>& batch, std::int32_t* pivots);

}  // namespace hotloop::kernels
