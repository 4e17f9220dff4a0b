#include "batch/one_by_one.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {

template Index cholesky_batch<Reference>(Triangle, const Batch<float>&);
template Index cholesky_batch<Reference>(Triangle, const Batch<double>&);
template Index lu_batch<Reference>(const Batch<float>&, std::int32_t*);
template Index lu_batch<Reference>(const Batch<double>&, std::int32_t*);

}  // namespace hotloop::kernels
