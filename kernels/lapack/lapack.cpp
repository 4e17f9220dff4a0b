// LAPACK's names and calling convention over the kernels, for linking or LD_PRELOAD.
#include <hotloop/hotloop.h>

#include <cstddef>

// The host program's error handler, if it has one.
extern "C" [[gnu::weak]] void xerbla_(const char* name, const int* argument, std::size_t length);

namespace {

// The kernels take their arguments in LAPACK's order, so even a bad one's number is the same.
void report(const char* name, int64_t status, int* info) {
  *info = static_cast<int>(status);
  const int argument = -*info;
  if (status < 0 && status > HOTLOOP_ERROR_VARIANT && xerbla_ != nullptr)
    xerbla_(name, &argument, 6);
}

// LAPACK's solvers do not report a zero on the diagonal.
int64_t errors_only(int64_t status) { return status < 0 ? status : 0; }

}  // namespace

extern "C" {
#pragma GCC visibility push(default)

void spotrf_(const char* uplo, const int* n, float* a, const int* lda, int* info) {
  report("SPOTRF", hotloop_cholesky_f32(*uplo, *n, a, *lda), info);
}

void spotrs_(const char* uplo, const int* n, const int* nrhs, const float* a, const int* lda,
             float* b, const int* ldb, int* info) {
  report("SPOTRS", errors_only(hotloop_cholesky_solve_f32(*uplo, *n, *nrhs, a, *lda, b, *ldb)),
         info);
}

void sgetrf_(const int* m, const int* n, float* a, const int* lda, int* ipiv, int* info) {
  report("SGETRF", hotloop_lu_f32(*m, *n, a, *lda, ipiv), info);
}

void sgetrs_(const char* trans, const int* n, const int* nrhs, const float* a, const int* lda,
             const int* ipiv, float* b, const int* ldb, int* info) {
  report("SGETRS", errors_only(hotloop_lu_solve_f32(*trans, *n, *nrhs, a, *lda, ipiv, b, *ldb)),
         info);
}

void dpotrf_(const char* uplo, const int* n, double* a, const int* lda, int* info) {
  report("DPOTRF", hotloop_cholesky_f64(*uplo, *n, a, *lda), info);
}

void dpotrs_(const char* uplo, const int* n, const int* nrhs, const double* a, const int* lda,
             double* b, const int* ldb, int* info) {
  report("DPOTRS", errors_only(hotloop_cholesky_solve_f64(*uplo, *n, *nrhs, a, *lda, b, *ldb)),
         info);
}

void dgetrf_(const int* m, const int* n, double* a, const int* lda, int* ipiv, int* info) {
  report("DGETRF", hotloop_lu_f64(*m, *n, a, *lda, ipiv), info);
}

void dgetrs_(const char* trans, const int* n, const int* nrhs, const double* a, const int* lda,
             const int* ipiv, double* b, const int* ldb, int* info) {
  report("DGETRS", errors_only(hotloop_lu_solve_f64(*trans, *n, *nrhs, a, *lda, ipiv, b, *ldb)),
         info);
}

#pragma GCC visibility pop
}
