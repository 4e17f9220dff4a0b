// A LAPACK whose dpotrf_ goes wrong, at n = 5, in the way that the variable FAULT names.
// These are the faults that take a process down, or that only LAPACK's convention allows.
#include <hotloop/hotloop.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

extern "C" void xerbla_(const char* name, const int* argument, std::size_t length);

// As if it brought an OpenMP runtime of its own.
extern "C" void omp_set_num_threads(int /*threads*/) {}

namespace {

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("FAULT");
  return fault != nullptr && name == fault;
}

[[gnu::constructor]] void load() {
  if (has_fault("crash_on_loading")) std::abort();
  if (has_fault("mode_set_on_loading")) std::fesetround(FE_TOWARDZERO);
}

void report_invalid(int argument) {
  if (has_fault("wrong_xerbla") || has_fault("own_wrong_xerbla")) ++argument;
  if (has_fault("own_xerbla") || has_fault("own_wrong_xerbla")) {
    std::printf(" ** On entry to DPOTRF parameter number %d had an illegal value\n", argument);
    std::exit(0);
  }
  if (!has_fault("no_xerbla")) xerbla_("DPOTRF", &argument, 6);
}

}  // namespace

extern "C" void dpotrf_(const char* uplo, int* n, double* a, const int* lda, int* info) {
  if (has_fault("always_crash")) std::raise(SIGILL);
  if (has_fault("chatter")) std::puts("factoring");
  if (*n == 5) {
    volatile double* const entries = a;
    if (has_fault("read_past_the_end")) a[0] += 0 * entries[4 * *lda + 5];
    if (has_fault("read_before_the_start") && entries[-1] == 1) return;
    if (has_fault("abort")) std::fputs("<bad> & \033[31m\xff\n", stderr), std::abort();
    if (has_fault("exit")) std::exit(0);
    while (has_fault("hang")) pause();
  }
  const auto status = static_cast<int>(hotloop_cholesky_f64(*uplo, *n, a, *lda));
  if (status < 0) report_invalid(-status);
  if (status != 0 || !has_fault("info_unset")) *info = status;
  if (has_fault("scalar_overwritten")) *n = 0;
}

extern "C" void dpotrs_(const char* uplo, const int* n, const int* nrhs, double* a, const int* lda,
                        double* b, const int* ldb, int* info) {
  volatile double* const entries = a;
  if (has_fault("input_borrowed") && *n == 5) entries[0] = entries[0];
  *info = static_cast<int>(hotloop_cholesky_solve_f64(*uplo, *n, *nrhs, a, *lda, b, *ldb));
  const int argument = -*info;
  if (argument > 0) xerbla_("DPOTRS", &argument, 6);
}
