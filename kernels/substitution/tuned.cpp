#include "substitution/few_vectors.hpp"
#include "substitution/many_vectors.hpp"
#include "substitution/substitution.hpp"
#include "substitution/unblocked.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

// The first column whose diagonal entry is no larger than `bound`, or 0.
template <class T>
Index first_small_pivot(const Factor<T>& factor, T bound) {
  for (Index i = 0; i < factor.a.rows && factor.diagonal == Diagonal::stored; ++i) {
    if (magnitude(factor.a(i, i)) <= bound) return i + 1;
  }
  return 0;
}

template <Direction D, bool Transposed, class T>
HOTLOOP_INLINE Index solve_few(const Factor<T>& factor, const Matrix<T>& b, Index threads) {
  substitute_vectors<D, Transposed>(factor, b, threads);
  // A zero pivot spoils every later unknown, so the last one tells whether to look for it.
  const T last = b(D == Direction::forward ? b.rows - 1 : 0, 0);
  return __builtin_isfinite(last) ? 0 : first_small_pivot(factor, T{0});
}

template <Direction D, bool Transposed, class T>
[[gnu::noinline]] Index solve_many(const Factor<T>& factor, const Matrix<T>& b, Index threads) {
  // The tiles multiply by reciprocals, which would overflow.
  if (first_small_pivot(factor, kSmallestNormal<T>) != 0) {
    note_path(kSubstitutionPaths, SubstitutionPath::unblocked);
    return substitute_unblocked<D>(factor.triangle, factor.diagonal, factor.a, b);
  }
  return substitute_matrix<D, Transposed>(factor, b, threads,
                                          [&] { return solve_few<D, Transposed>(factor, b, 1); });
}

template <Direction D, bool Transposed, class T>
HOTLOOP_INLINE Index solve(const Factor<T>& factor, const Matrix<T>& b) {
  const Index threads = claim_threads(substitution_threads(b.rows, b.cols));
  return takes_tiles<T>(b.cols, threads) ? solve_many<D, Transposed>(factor, b, threads)
                                         : solve_few<D, Transposed>(factor, b, threads);
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant, Direction D, class T>
Index substitute(const Factor<T>& factor, const Matrix<T>& b) {
  if (b.rows == 0 || b.cols == 0) return 0;
  return is_transposed(D, factor.triangle) ? HOTLOOP_ISA::solve<D, true>(factor, b)
                                           : HOTLOOP_ISA::solve<D, false>(factor, b);
}

template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::forward>(const Factor<float>&,
                                                                        const Matrix<float>&);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::forward>(const Factor<double>&,
                                                                        const Matrix<double>&);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::back>(const Factor<float>&,
                                                                     const Matrix<float>&);
template Index substitute<HOTLOOP_ISA::ThisVariant, Direction::back>(const Factor<double>&,
                                                                     const Matrix<double>&);

}  // namespace hotloop::kernels
