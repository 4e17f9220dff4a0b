#include "drivers/peers/batch_loop.hpp"
#include "drivers/peers/peer.hpp"

namespace hotloop {
namespace {

template <Real T>
void add_loops(Routines<T>& routines) {
  if (routines.cholesky && !routines.cholesky_batch) {
    routines.cholesky_batch = [one = routines.cholesky](char triangle, Index n, T* a, Index lda,
                                                        Index stride, Index count,
                                                        Index* statuses) {
      return loop_over_batch(count, statuses,
                             [&](Index k) { return one(triangle, n, a + k * stride, lda); });
    };
  }
  if (routines.lu && !routines.lu_batch) {
    routines.lu_batch = [one = routines.lu](Index n, T* a, Index lda, Index stride,
                                            std::int32_t* pivots, Index count, Index* statuses) {
      return loop_over_batch(
          count, statuses, [&](Index k) { return one(n, n, a + k * stride, lda, pivots + k * n); });
    };
  }
  if (routines.cholesky_solve && !routines.cholesky_solve_batch) {
    routines.cholesky_solve_batch = [one = routines.cholesky_solve](
                                        char triangle, Index n, Index nrhs, const T* a, Index lda,
                                        Index stride, T* b, Index ldb, Index b_stride, Index count,
                                        Index* statuses) {
      return loop_over_batch(count, statuses, [&](Index k) {
        return one(triangle, n, nrhs, a + k * stride, lda, b + k * b_stride, ldb);
      });
    };
  }
  if (routines.lu_solve && !routines.lu_solve_batch) {
    routines.lu_solve_batch = [one = routines.lu_solve](
                                  char transpose, Index n, Index nrhs, const T* a, Index lda,
                                  Index stride, const std::int32_t* pivots, T* b, Index ldb,
                                  Index b_stride, Index count, Index* statuses) {
      return loop_over_batch(count, statuses, [&](Index k) {
        return one(transpose, n, nrhs, a + k * stride, lda, pivots + k * n, b + k * b_stride, ldb);
      });
    };
  }
}

}  // namespace

void add_looped_batches(Contender& contender) {
  add_loops(contender.f32);
  add_loops(contender.f64);
}

}  // namespace hotloop
