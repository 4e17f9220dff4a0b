// cusolver.so: getrf without pivoting, and batched Cholesky.
#include <cusolverDn.h>

#include "cuda/peers/vendor.hpp"

namespace hotloop::cuda {
namespace {

using cuda::check;

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  throw std::runtime_error("cuSOLVER's status " + std::to_string(status));
}

cusolverDnHandle_t solver() {
  static cusolverDnHandle_t handle = nullptr;
  if (handle == nullptr) check(cusolverDnCreate(&handle));
  return handle;
}

// Only getrf is timed, although ours eliminates B as well. As a further column, B would cost
// cuSOLVER up to a quarter more, which is no measure of its factorization.
template <class T>
void getrf(Index n, Index columns, T* a) {
  const int order = narrowed(n);
  int entries = 0;
  check(for_precision<T>(cusolverDnSgetrf_bufferSize, cusolverDnDgetrf_bufferSize)(
      solver(), order, order, a, order, &entries));
  const DeviceArray<T> workspace(entries);
  const DeviceArray<int> status(1);
  compute([&] {
    check(for_precision<T>(cusolverDnSgetrf, cusolverDnDgetrf)(
        solver(), order, order, a, order, workspace.data(), nullptr, status.data()));
  });
  const T one = 1;
  check(for_precision<T>(cublasStrsm, cublasDtrsm)(
      blas(), CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, order,
      narrowed(columns - n), &one, a, order, a + n * n, order));
}

template <class T>
void potrf_batched(bool is_upper, Index n, Index count, T* a, int* statuses) {
  const DeviceArray<T*> addresses = addresses_of(n, count, a);
  compute([&, handle = solver()] {
    check(for_precision<T>(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched)(
        handle, is_upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER, narrowed(n),
        addresses.data(), narrowed(n), statuses, narrowed(count)));
  });
}

}  // namespace

std::string module_version() { return version_by("cuSOLVER", cusolverGetProperty); }

}  // namespace hotloop::cuda

using namespace hotloop::cuda;

int64_t hotloop_gaussian_f32(int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                             int64_t ldb) {
  return gaussian(n, nrhs, a, lda, b, ldb, getrf<float>);
}

int64_t hotloop_gaussian_f64(int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                             int64_t ldb) {
  return gaussian(n, nrhs, a, lda, b, ldb, getrf<double>);
}

int64_t hotloop_cholesky_batch_f32(char triangle, int64_t n, float* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch<float>(triangle, {n, a, lda, stride, count, statuses},
                               potrf_batched<float>);
}

int64_t hotloop_cholesky_batch_f64(char triangle, int64_t n, double* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch<double>(triangle, {n, a, lda, stride, count, statuses},
                                potrf_batched<double>);
}
