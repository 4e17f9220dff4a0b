#include <hotloop/hotloop.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "drivers/scalapack/local_blas.hpp"
#include "drivers/support/stopwatch.hpp"

namespace {

using Index = std::int64_t;
// Fortran passes everything by address.
using Int = const int*;
using Letter = const char*;
using Reals = const double*;

enum Routine { kGemm, kSyrk, kTrsm, kGemv, kGer };
hotloop::BlasRoutines routines{{{"dgemm"}, {"dsyrk"}, {"dtrsm"}, {"dgemv"}, {"dger"}}};

bool is(Letter given, char capital) { return std::toupper(*given) == capital; }

// A Fortran peer gets the lengths of up to four letters too.
template <class Ours, class... Arguments>
void serve(Routine which, double flops, const Ours& ours, Arguments... arguments) {
  using Length = std::size_t;
  hotloop::BlasRoutine& routine = routines[which];
  ++routine.calls;
  routine.flops += flops;
  routine.seconds += hotloop::seconds_taken([&] {
    if (routine.peers != nullptr) {
      reinterpret_cast<void (*)(Arguments..., Length, Length, Length, Length)>(routine.peers)(
          arguments..., 1, 1, 1, 1);
    } else if (const Index status = ours(); status < 0) {
      // As the BLAS's own handler does: there is no way to tell the caller.
      std::fprintf(stderr, "hotloop: our kernel refused ScaLAPACK's %s with %ld\n", routine.name,
                   status);
      std::abort();
    }
  });
}

// With a factor of 0, C need hold no numbers.
void scale(char part, Index m, Index n, double factor, double* c, Index ldc) {
  for (Index j = 0; j < n && factor != 1; ++j) {
    for (Index i = part == 'L' ? j : 0; i < (part == 'U' ? j + 1 : m); ++i) {
      c[i + j * ldc] = factor == 0 ? 0 : factor * c[i + j * ldc];
    }
  }
}

Index product(char part, bool turns_a, bool turns_b, Index m, Index n, Index k, double alpha,
              Reals a, Index lda, Reals b, Index ldb, double beta, double* c, Index ldc) {
  scale(part, m, n, beta, c, ldc);
  return hotloop_product_f64(part, turns_a ? 'T' : 'N', turns_b ? 'T' : 'N', m, n,
                             alpha == 0 ? 0 : k, alpha, a, lda, b, ldb, c, ldc);
}

Index solve_from_left(bool is_lower, bool is_turned, char diagonal, Index n, Index nrhs, Reals a,
                      Index lda, double* b, Index ldb) {
  const auto solve =
      is_lower != is_turned ? hotloop_forward_substitution_f64 : hotloop_back_substitution_f64;
  return solve(is_lower ? 'L' : 'U', diagonal, n, nrhs, a, lda, b, ldb);
}

// X op(A) = B is op(A)^T X^T = B^T. A strip of rows at a time stays in the cache.
Index solve_from_right(bool is_lower, bool is_turned, char diagonal, Index m, Index n, Reals a,
                       Index lda, double* b, Index ldb) {
  constexpr Index kStrip = 192;
  static std::vector<double> turned;
  const Index ld = n | 8;  // no multiple of a large power of two
  turned.resize(kStrip * ld);
  for (Index first = 0; first < m; first += kStrip) {
    const Index rows = std::min(kStrip, m - first);
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < rows; ++i) turned[j + i * ld] = b[first + i + j * ldb];
    }
    const Index status =
        solve_from_left(is_lower, !is_turned, diagonal, n, rows, a, lda, turned.data(), ld);
    if (status < 0) return status;
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < rows; ++i) b[first + i + j * ldb] = turned[j + i * ld];
    }
  }
  return 0;
}

}  // namespace

hotloop::BlasRoutines* hotloop_blas_routines() { return &routines; }

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

void dgemm_(Letter op_a, Letter op_b, Int m, Int n, Int k, Reals alpha, Reals a, Int lda, Reals b,
            Int ldb, Reals beta, double* c, Int ldc) {
  const auto ours = [=] {
    return product('A', !is(op_a, 'N'), !is(op_b, 'N'), *m, *n, *k, *alpha, a, *lda, b, *ldb, *beta,
                   c, *ldc);
  };
  serve(kGemm, 2.0 * *m * *n * *k, ours, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

void dsyrk_(Letter triangle, Letter op, Int n, Int k, Reals alpha, Reals a, Int lda, Reals beta,
            double* c, Int ldc) {
  const auto ours = [=] {
    return product(is(triangle, 'L') ? 'L' : 'U', !is(op, 'N'), is(op, 'N'), *n, *n, *k, *alpha, a,
                   *lda, a, *lda, *beta, c, *ldc);
  };
  serve(kSyrk, (*n + 1.0) * *n * *k, ours, triangle, op, n, k, alpha, a, lda, beta, c, ldc);
}

void dtrsm_(Letter side, Letter triangle, Letter op, Letter diagonal, Int m, Int n, Reals alpha,
            Reals a, Int lda, double* b, Int ldb) {
  const auto ours = [=] {
    scale('A', *m, *n, *alpha, b, *ldb);
    const auto solve = is(side, 'L') ? solve_from_left : solve_from_right;
    return solve(is(triangle, 'L'), !is(op, 'N'), *diagonal, *m, *n, a, *lda, b, *ldb);
  };
  serve(kTrsm, 1.0 * *m * *n * (is(side, 'L') ? *m : *n), ours, side, triangle, op, diagonal, m, n,
        alpha, a, lda, b, ldb);
}

// A vector with a stride is a matrix of one row.
void dgemv_(Letter op, Int m, Int n, Reals alpha, Reals a, Int lda, Reals x, Int x_step, Reals beta,
            double* y, Int y_step) {
  const auto ours = [=]() -> Index {
    const bool is_turned = !is(op, 'N');
    const Index length = is_turned ? *n : *m;
    const Index depth = is_turned ? *m : *n;
    if (length == 0 || depth == 0) return 0;
    return *y_step == 1 ? product('A', is_turned, true, length, 1, depth, *alpha, a, *lda, x,
                                  *x_step, *beta, y, length)
                        : product('A', false, !is_turned, 1, length, depth, *alpha, x, *x_step, a,
                                  *lda, *beta, y, *y_step);
  };
  serve(kGemv, 2.0 * *m * *n, ours, op, m, n, alpha, a, lda, x, x_step, beta, y, y_step);
}

void dger_(Int m, Int n, Reals alpha, Reals x, Int x_step, Reals y, Int y_step, double* a,
           Int lda) {
  const auto ours = [=] {
    const Index ldx = *x_step == 1 ? std::max(*m, 1) : *x_step;
    return product('A', *x_step != 1, false, *m, *n, 1, *alpha, x, ldx, y, *y_step, 1, a, *lda);
  };
  serve(kGer, 2.0 * *m * *n, ours, m, n, alpha, x, x_step, y, y_step, a, lda);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
