// C += alpha A B^T: the update of a blocked factorization, for one that another library leads.
//
// A is m x k, and B is n x k. Either may be stored transposed. Cannot fail.
// 2 m n k flops; A and B are read, and C is read and written.
#pragma once

#include "core/basics.hpp"

namespace hotloop::kernels {

struct Operand {
  Matrix<const double> stored;
  bool is_transposed;

  HOTLOOP_INLINE double operator()(Index i, Index k) const {
    return is_transposed ? stored(k, i) : stored(i, k);
  }
};

struct Product {
  enum class Part { all, lower, upper };

  Part part;
  double alpha;
  Operand a;
  Operand b;
  Index depth;
  Matrix<double> c;
};

template <class Variant>
Index add_product(const Product& product);

HOTLOOP_INLINE Index add_product_by_columns(const Product& p) {
  for (Index j = 0; j < p.c.cols; ++j) {
    const Range rows{p.part == Product::Part::lower ? j : 0,
                     p.part == Product::Part::upper ? min(j + 1, p.c.rows) : p.c.rows};
    for (Index k = 0; k < p.depth; ++k) {
      const double factor = p.alpha * p.b(j, k);
      for (Index i = rows.begin; i < rows.end; ++i) p.c(i, j) += factor * p.a(i, k);
    }
  }
  return 0;
}

}  // namespace hotloop::kernels
