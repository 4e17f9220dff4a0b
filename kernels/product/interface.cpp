#include "core/arguments.hpp"
#include "core/dispatch.hpp"
#include "product/product.hpp"

using namespace hotloop::kernels;

int64_t hotloop_product_f64(char part, char transpose_a, char transpose_b, int64_t m, int64_t n,
                            int64_t k, double alpha, const double* a, int64_t lda, const double* b,
                            int64_t ldb, double* c, int64_t ldc) {
  const auto operand = [k](const double* data, Index rows, Index ld, bool is_transposed) {
    return Operand{{data, is_transposed ? k : rows, is_transposed ? rows : k, ld}, is_transposed};
  };
  const Operand left = operand(a, m, lda, !is_letter(transpose_a, 'N'));
  const Operand right = operand(b, n, ldb, is_letter(transpose_b, 'N'));
  const Index invalid =
      first_invalid(is_letter(part, 'A') || is_triangle(part), is_transposition(transpose_a),
                    is_transposition(transpose_b), m >= 0, n >= 0, k >= 0, /*alpha*/ true,
                    is_array(a, m, k), is_leading_dimension(lda, left.stored.rows),
                    is_array(b, n, k), is_leading_dimension(ldb, right.stored.rows),
                    is_array(c, m, n), is_leading_dimension(ldc, m));
  if (invalid != 0) return invalid;
  using enum Product::Part;
  const auto which = is_letter(part, 'A') ? all : is_letter(part, 'L') ? lower : upper;
  const Product product{which, alpha, left, right, k, {c, m, n, ldc}};
  return dispatch([&]<class V>() { return add_product<V>(product); });
}
