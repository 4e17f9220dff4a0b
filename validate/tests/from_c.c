/* Shows that the C header is C. */
#include <hotloop/hotloop.h>

int factor_from_c(double* diagonal) {
  double a[] = {4, 2, 2, 10};
  const int64_t status = hotloop_cholesky_f64('L', 2, a, 2);
  diagonal[0] = a[0];
  diagonal[1] = a[3];
  return (int)status;
}
