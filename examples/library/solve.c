/* Solves A x = b for a symmetric positive definite A. */
#include <hotloop/hotloop.h>
#include <stdio.h>

int main(void) {
  double a[] = {4, 2, 0, 2, 5, 2, 0, 2, 10}; /* by columns */
  double b[] = {8, 18, 34};

  int64_t status = hotloop_cholesky_f64('L', 3, a, 3);
  if (status == 0) status = hotloop_cholesky_solve_f64('L', 3, 1, a, 3, b, 3);
  if (status != 0) {
    fprintf(stderr, "failed with status %lld\n", (long long)status);
    return 1;
  }
  printf("x = %g %g %g\n", b[0], b[1], b[2]);
  return 0;
}
