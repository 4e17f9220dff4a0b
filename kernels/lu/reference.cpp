#include "core/variant.hpp"
#include "lu/lu.hpp"
#include "lu/unblocked.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index lu(const Matrix<T>& a, std::int32_t* pivots) {
  return factor_unblocked(a, pivots);
}

template Index lu<Reference>(const Matrix<float>&, std::int32_t*);
template Index lu<Reference>(const Matrix<double>&, std::int32_t*);

}  // namespace hotloop::kernels
