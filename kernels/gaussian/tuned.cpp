#include "gaussian/gaussian.hpp"
#include "lu/elimination.hpp"
#include "substitution/substitution.hpp"

namespace hotloop::kernels {

template <class Variant, class T>
Index gaussian(const Matrix<T>& a, const Matrix<T>& b) {
  if (a.rows == 0) return 0;
  const Index status = HOTLOOP_ISA::eliminate<HOTLOOP_ISA::Pivoting::none>(a, nullptr);
  if (status != 0) return status;
  const Factor<T> multipliers{Triangle::lower, Diagonal::unit, a.read_only()};
  return substitute<Variant, Direction::forward>(multipliers, b);
}

template Index gaussian<HOTLOOP_ISA::ThisVariant>(const Matrix<float>&, const Matrix<float>&);
template Index gaussian<HOTLOOP_ISA::ThisVariant>(const Matrix<double>&, const Matrix<double>&);

}  // namespace hotloop::kernels
