/* Compensated summation. Algebra says that `lost` is zero, and -ffast-math believes it. */
double kahan(int n, const double x[n]) {
  double sum = 0;
  double lost = 0;
  for (int i = 0; i < n; ++i) {
    const double term = x[i] - lost;
    const double next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  return sum;
}

/* One large term, and then terms that a plain sum drops. */
void small_terms(int n, double x[n]) {
  for (int i = 0; i < n; ++i) x[i] = i == 0 ? 1 : 1e-16;
}
