#include "lu/elimination.hpp"
#include "lu/lu.hpp"
#include "lu/tiny.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index lu(const Matrix<T>& a, std::int32_t* pivots) {
  using namespace HOTLOOP_ISA;
  const auto factor_tiny = [&]<int N>() HOTLOOP_INLINE_LAMBDA {
    return factor_tiny_lu<N>(a.data, a.ld, pivots);
  };
  constexpr int kTiny = kTuning.lu.tiny_order;
  if (a.rows <= kTiny && a.rows == a.cols && with_constant<kTiny>(a.rows, factor_tiny)) {
    note_path(kLuPaths, LuPath::tiny);
    return 0;
  }
  return eliminate<Pivoting::partial>(a, pivots);
}

template Index lu<HOTLOOP_ISA::ThisVariant>(const Matrix<float>&, std::int32_t*);
template Index lu<HOTLOOP_ISA::ThisVariant>(const Matrix<double>&, std::int32_t*);

}  // namespace hotloop::kernels
