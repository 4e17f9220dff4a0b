#include "lu/elimination.hpp"
#include "lu/lu.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index lu(const Matrix<T>& a, std::int32_t* pivots) {
  return HOTLOOP_ISA::eliminate<HOTLOOP_ISA::Pivoting::partial>(a, pivots);
}

template Index lu<HOTLOOP_ISA::ThisVariant>(const Matrix<float>&, std::int32_t*);
template Index lu<HOTLOOP_ISA::ThisVariant>(const Matrix<double>&, std::int32_t*);

}  // namespace hotloop::kernels
