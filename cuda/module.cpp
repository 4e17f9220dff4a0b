// cuda.so: the C interface over our own CUDA kernels.
#include "cuda/host/calls.hpp"
#include "cuda/kernels/launches.hpp"

namespace hotloop::cuda {
namespace {

template <class T>
void blocked(Index n, Index columns, T* a) {
  const DeviceArray<std::byte> workspace(elimination_workspace<T>(n, columns));
  compute([&] { eliminate(n, columns, a, workspace.data()); });
}

template <class T>
Index rodinia(Index n, T* a, T* multipliers, T* b) {
  const Index invalid = kernels::invalid_for_rodinia(n, a, multipliers, b);
  if (invalid != 0 || n == 0) return invalid;
  return guarded([&] {
    const DeviceArray<T> rows(a, {n, n});
    const DeviceArray<T> factors(multipliers, {n, n});
    const DeviceArray<T> sides(b, {n});
    compute([&] { eliminate_as_rodinia(n, rows.data(), factors.data(), sides.data()); });
    rows.copy_to(a, {n, n});
    factors.copy_to(multipliers, {n, n});
    sides.copy_to(b, {n});
    return first_zero_pivot(n, a, n);
  });
}

template <class T>
Index advance(const kernels::Boxes<T>& boxes, T dt) {
  const Index invalid = kernels::invalid_for_boxes(boxes);
  if (invalid != 0 || boxes.count == 0) return invalid;
  return guarded([&] {
    const Index slots = boxes.count * HOTLOOP_BOX_SLOTS;
    const DeviceArray<int> counts(boxes.atom_counts, {boxes.count});
    const DeviceArray<int> species(boxes.species, {slots});
    const DeviceArray<T> masses(boxes.masses, {boxes.species_count});
    const DeviceArray<T> p(boxes.p, {3 * slots});
    const DeviceArray<T> r(boxes.r, {3 * slots});
    compute([&] {
      advance_boxes(boxes.count, counts.data(), species.data(), boxes.species_count, masses.data(),
                    dt, p.data(), r.data());
    });
    r.copy_to(boxes.r, {3 * slots});
    return 0;
  });
}

// For a kernel that needs nothing prepared.
template <class Launch>
auto timed(Launch* launch) {
  return [launch](auto... arguments) { compute([&] { launch(arguments...); }); };
}

}  // namespace

std::string module_version() {
  return "CUDA " + std::to_string(CUDART_VERSION / 1000) + "." +
         std::to_string(CUDART_VERSION % 1000 / 10);
}

}  // namespace hotloop::cuda

using namespace hotloop::cuda;

int64_t hotloop_gaussian_f32(int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                             int64_t ldb) {
  return gaussian(n, nrhs, a, lda, b, ldb, blocked<float>);
}

int64_t hotloop_gaussian_f64(int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                             int64_t ldb) {
  return gaussian(n, nrhs, a, lda, b, ldb, blocked<double>);
}

int64_t hotloop_gaussian_rodinia_f32(int64_t n, float* a, float* multipliers, float* b) {
  return rodinia(n, a, multipliers, b);
}

int64_t hotloop_gaussian_rodinia_f64(int64_t n, double* a, double* multipliers, double* b) {
  return rodinia(n, a, multipliers, b);
}

int64_t hotloop_cholesky_batch_f32(char triangle, int64_t n, float* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch<float>(triangle, {n, a, lda, stride, count, statuses},
                               timed(factor_by_cholesky<float>));
}

int64_t hotloop_cholesky_batch_f64(char triangle, int64_t n, double* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses) {
  return cholesky_batch<double>(triangle, {n, a, lda, stride, count, statuses},
                                timed(factor_by_cholesky<double>));
}

int64_t hotloop_lu_batch_f32(int64_t n, float* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch<float>({n, a, lda, stride, count, statuses}, pivots, timed(factor_by_lu<float>));
}

int64_t hotloop_lu_batch_f64(int64_t n, double* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses) {
  return lu_batch<double>({n, a, lda, stride, count, statuses}, pivots,
                          timed(factor_by_lu<double>));
}

int64_t hotloop_advance_position_f32(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const float* masses, float dt, const float* p, float* r) {
  return advance<float>({boxes, atom_counts, species, species_count, masses, p, r}, dt);
}

int64_t hotloop_advance_position_f64(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const double* masses, double dt, const double* p, double* r) {
  return advance<double>({boxes, atom_counts, species, species_count, masses, p, r}, dt);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return advance_position_packed(atoms, mass, dt, p, r, timed(advance_packed<float>));
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return advance_position_packed(atoms, mass, dt, p, r, timed(advance_packed<double>));
}
