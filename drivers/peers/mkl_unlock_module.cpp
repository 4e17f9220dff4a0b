// MKL asks these whether the processor is Intel's, and runs generic code if it is not. Loaded
// before MKL, they answer in its place.
extern "C" {

[[gnu::visibility("default")]] int mkl_serv_intel_cpu_true() { return 1; }

// Newer versions ask this for the function above.
[[gnu::visibility("default")]] decltype(&mkl_serv_intel_cpu_true) mkl_serv_get_cpu_true() {
  return mkl_serv_intel_cpu_true;
}
}
