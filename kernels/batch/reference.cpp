#include "batch/one_by_one.hpp"
#include "cholesky/cholesky.hpp"
#include "core/variant.hpp"
#include "lu/lu.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index cholesky_batch(Triangle triangle, const Batch<T>& batch) {
  return one_by_one(batch, claim_threads(batch.count),
                    [&](Index k) { return cholesky<Variant>(triangle, batch[k]); });
}

template <class Variant, class T>
Index lu_batch(const Batch<T>& batch, std::int32_t* pivots) {
  return one_by_one(batch, claim_threads(batch.count),
                    [&](Index k) { return lu<Variant>(batch[k], pivots + k * batch.n); });
}

template <class Variant, class T>
Index solve_batch_in_lanes(const Solve& /*how*/, const Batch<const T>& /*batch*/,
                           const Sides<T>& /*sides*/) {
  return kNotSolved;
}

template Index solve_batch_in_lanes<Reference>(const Solve&, const Batch<const float>&,
                                               const Sides<float>&);
template Index solve_batch_in_lanes<Reference>(const Solve&, const Batch<const double>&,
                                               const Sides<double>&);
template Index cholesky_batch<Reference>(Triangle, const Batch<float>&);
template Index cholesky_batch<Reference>(Triangle, const Batch<double>&);
template Index lu_batch<Reference>(const Batch<float>&, std::int32_t*);
template Index lu_batch<Reference>(const Batch<double>&, std::int32_t*);

}  // namespace hotloop::kernels
