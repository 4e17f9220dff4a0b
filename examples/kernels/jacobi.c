/* Ten sweeps of a five-point stencil, back and forth between two grids. */
void jacobi(int n, double a[n][n], double b[n][n]) {
  for (int sweep = 0; sweep < 10; sweep += 2) {
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) {
        b[i][j] = 0.25 * (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]);
      }
    }
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) {
        a[i][j] = 0.25 * (b[i - 1][j] + b[i + 1][j] + b[i][j - 1] + b[i][j + 1]);
      }
    }
  }
}
