// LAPACK's names and calling convention over the kernels, for linking or LD_PRELOAD.
#include <hotloop/hotloop.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>

#include "lapack/wide_integers.hpp"

// The host program's error handler, if it has one.
extern "C" [[gnu::weak]] void xerbla_(const char* name, const int* argument, std::size_t length);

namespace {

using hotloop::lapack::WideRoutine;

void say_once_which_variant_runs() {
  static std::atomic<bool> said{false};
  if (said.exchange(true)) return;
  const auto part = [](const char* text) {
    return iovec{const_cast<char*>(text), std::strlen(text)};
  };
  const iovec line[] = {part("hotloop: HOTLOOP_VARIANT names no variant that runs here; using "),
                        part(hotloop_variant()), part("\n")};
  [[maybe_unused]] const ssize_t written = writev(STDERR_FILENO, line, 3);
}

[[gnu::noinline]] void report_bad_argument(const char* name, int argument) {
  if (xerbla_ != nullptr) xerbla_(name, &argument, 6);
}

// The kernels take their arguments in LAPACK's order, so even a bad one's number is the same.
void report(const char* name, int64_t status, int* info) {
  *info = static_cast<int>(status);
  if (status < 0) [[unlikely]] {
    report_bad_argument(name, -*info);
  }
}

// LAPACK's solvers do not report a zero on the diagonal.
int64_t errors_only(int64_t status) { return status < 0 ? status : 0; }

// Fortran's convention: every argument by address, and then the length of any string.
template <class... Arguments>
void call(void* routine, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments..., std::size_t)>(routine)(arguments..., 1);
}

constexpr int64_t kZero = 0;
constexpr int64_t kOne = 1;  // also stands for the arrays, of which nothing is touched

void empty_potrf(void* routine, int64_t* info) { call(routine, "L", &kZero, &kOne, &kOne, info); }
void empty_potrs(void* routine, int64_t* info) {
  call(routine, "L", &kZero, &kZero, &kOne, &kOne, &kOne, &kOne, info);
}
void empty_getrf(void* routine, int64_t* info) {
  call(routine, &kZero, &kZero, &kOne, &kOne, &kOne, info);
}
void empty_getrs(void* routine, int64_t* info) {
  call(routine, "N", &kZero, &kZero, &kOne, &kOne, &kOne, &kOne, &kOne, info);
}

// Set once a variant is known to run, which it then does for good.
std::atomic<bool> has_variant{false};

// LAPACK's callers know only LAPACK's codes, so a forced variant that cannot run is no error here.
template <auto Kernel, class... Arguments>
[[gnu::noinline]] void enter_carefully(const char* name, WideRoutine& wide, const void* site,
                                       int* info, Arguments... arguments) {
  if (void* routine = wide.behind(site)) return call(routine, arguments..., info);
  if (hotloop_variant() != nullptr) {
    has_variant.store(true, std::memory_order_relaxed);
    return report(name, Kernel(arguments...), info);
  }
  hotloop_allow_fallback(1);
  say_once_which_variant_runs();
  const int64_t status = Kernel(arguments...);
  hotloop_allow_fallback(0);
  report(name, status, info);
}

// Inlined, this sees the return address of LAPACK's routine.
template <auto Kernel, class... Arguments>
[[gnu::always_inline]] inline void enter(const char* name, WideRoutine& wide, int* info,
                                         Arguments... arguments) {
  const void* site = __builtin_return_address(0);
  if (wide.is_known_absent(site) && has_variant.load(std::memory_order_relaxed)) [[likely]] {
    return report(name, Kernel(arguments...), info);
  }
  enter_carefully<Kernel>(name, wide, site, info, arguments...);
}

template <class T, auto Kernel>
int64_t potrf(const char* uplo, const int* n, T* a, const int* lda) {
  return Kernel(*uplo, *n, a, *lda);
}

template <class T, auto Kernel>
int64_t potrs(const char* uplo, const int* n, const int* nrhs, const T* a, const int* lda, T* b,
              const int* ldb) {
  return errors_only(Kernel(*uplo, *n, *nrhs, a, *lda, b, *ldb));
}

template <class T, auto Kernel>
int64_t getrf(const int* m, const int* n, T* a, const int* lda, int* ipiv) {
  return Kernel(*m, *n, a, *lda, ipiv);
}

template <class T, auto Kernel>
int64_t getrs(const char* trans, const int* n, const int* nrhs, const T* a, const int* lda,
              const int* ipiv, T* b, const int* ldb) {
  return errors_only(Kernel(*trans, *n, *nrhs, a, *lda, ipiv, b, *ldb));
}

}  // namespace

extern "C" {
#pragma GCC visibility push(default)

void spotrf_(const char* uplo, const int* n, float* a, const int* lda, int* info) {
  static constinit WideRoutine wide("spotrf_", empty_potrf);
  enter<potrf<float, hotloop_cholesky_f32>>("SPOTRF", wide, info, uplo, n, a, lda);
}

void spotrs_(const char* uplo, const int* n, const int* nrhs, const float* a, const int* lda,
             float* b, const int* ldb, int* info) {
  static constinit WideRoutine wide("spotrs_", empty_potrs);
  enter<potrs<float, hotloop_cholesky_solve_f32>>("SPOTRS", wide, info, uplo, n, nrhs, a, lda, b,
                                                  ldb);
}

void sgetrf_(const int* m, const int* n, float* a, const int* lda, int* ipiv, int* info) {
  static constinit WideRoutine wide("sgetrf_", empty_getrf);
  enter<getrf<float, hotloop_lu_f32>>("SGETRF", wide, info, m, n, a, lda, ipiv);
}

void sgetrs_(const char* trans, const int* n, const int* nrhs, const float* a, const int* lda,
             const int* ipiv, float* b, const int* ldb, int* info) {
  static constinit WideRoutine wide("sgetrs_", empty_getrs);
  enter<getrs<float, hotloop_lu_solve_f32>>("SGETRS", wide, info, trans, n, nrhs, a, lda, ipiv, b,
                                            ldb);
}

void dpotrf_(const char* uplo, const int* n, double* a, const int* lda, int* info) {
  static constinit WideRoutine wide("dpotrf_", empty_potrf);
  enter<potrf<double, hotloop_cholesky_f64>>("DPOTRF", wide, info, uplo, n, a, lda);
}

void dpotrs_(const char* uplo, const int* n, const int* nrhs, const double* a, const int* lda,
             double* b, const int* ldb, int* info) {
  static constinit WideRoutine wide("dpotrs_", empty_potrs);
  enter<potrs<double, hotloop_cholesky_solve_f64>>("DPOTRS", wide, info, uplo, n, nrhs, a, lda, b,
                                                   ldb);
}

void dgetrf_(const int* m, const int* n, double* a, const int* lda, int* ipiv, int* info) {
  static constinit WideRoutine wide("dgetrf_", empty_getrf);
  enter<getrf<double, hotloop_lu_f64>>("DGETRF", wide, info, m, n, a, lda, ipiv);
}

void dgetrs_(const char* trans, const int* n, const int* nrhs, const double* a, const int* lda,
             const int* ipiv, double* b, const int* ldb, int* info) {
  static constinit WideRoutine wide("dgetrs_", empty_getrs);
  enter<getrs<double, hotloop_lu_solve_f64>>("DGETRS", wide, info, trans, n, nrhs, a, lda, ipiv, b,
                                             ldb);
}

#pragma GCC visibility pop
}
