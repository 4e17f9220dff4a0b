// Solves A x = b for a symmetric positive definite A.
#include <hotloop/hotloop.hpp>

#include <iostream>
#include <vector>

int main() {
  std::vector<double> a{4, 2, 0, 2, 5, 2, 0, 2, 10};  // by columns
  std::vector<double> b{8, 18, 34};
  const hotloop::MatrixView factor(a.data(), 3, 3);
  const hotloop::MatrixView x(b.data(), 3, 1);

  hotloop::Status status = hotloop::cholesky(hotloop::Triangle::lower, factor);
  if (status.ok()) status = hotloop::cholesky_solve(hotloop::Triangle::lower, factor, x);
  if (!status.ok()) {
    std::cerr << "failed with status " << status.code << '\n';
    return 1;
  }
  std::cout << "x = " << b[0] << ' ' << b[1] << ' ' << b[2] << '\n';
}
