// cublas.so: batched LU, and the packed advance_position as an axpy.
#include "cuda/peers/vendor.hpp"

namespace hotloop::cuda {
namespace {

template <class T>
void getrf_batched(Index n, Index count, T* a, int* pivots, int* statuses) {
  const DeviceArray<T*> addresses = addresses_of(n, count, a);
  compute([&, handle = blas()] {
    check(for_precision<T>(cublasSgetrfBatched, cublasDgetrfBatched)(
        handle, narrowed(n), addresses.data(), narrowed(n), pivots, statuses, narrowed(count)));
  });
}

template <class T>
void axpy(Index values, T dt_over_mass, const T* p, T* r) {
  compute([&, handle = blas()] {
    check(for_precision<T>(cublasSaxpy, cublasDaxpy)(handle, narrowed(values), &dt_over_mass, p, 1,
                                                     r, 1));
  });
}

}  // namespace

std::string module_version() { return version_by("cuBLAS", cublasGetProperty); }

}  // namespace hotloop::cuda

using namespace hotloop::cuda;

int64_t hotloop_lu_batch_f32(int64_t n, float* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch<float>({n, a, lda, stride, count, statuses}, pivots, getrf_batched<float>);
}

int64_t hotloop_lu_batch_f64(int64_t n, double* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch<double>({n, a, lda, stride, count, statuses}, pivots, getrf_batched<double>);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return advance_position_packed(atoms, mass, dt, p, r, axpy<float>);
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return advance_position_packed(atoms, mass, dt, p, r, axpy<double>);
}
