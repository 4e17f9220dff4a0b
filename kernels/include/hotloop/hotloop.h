/* The C interface of hotloop's kernels.
 *
 * Matrices are column-major: entry (i, j) is a[i + j * lda]. No alignment is required.
 * Letters ('L', 'U', 'N', 'T') may be in either case.
 *
 * Every kernel returns
 *    0     success;
 *    j > 0 a breakdown at column j, counted from 1;
 *   -k     argument k is invalid, and nothing was changed;
 *   or one of the errors below.
 *
 * The library never prints or exits. It may be called from several threads at once, after a fork,
 * on a stack of 32 KiB, and with floating-point traps on. Without memory or threads, it gives the
 * answer more slowly; only the forces cannot do without memory. */
#ifndef HOTLOOP_HOTLOOP_H
#define HOTLOOP_HOTLOOP_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers): a C header */

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum {
  /* The variant asked for is unknown or cannot run here. Nothing was changed. */
  HOTLOOP_ERROR_VARIANT = -100,
  /* The forces found no memory for their lists. For other kernels, see hotloop_shortage. */
  HOTLOOP_ERROR_MEMORY = -101
};

/* Slots per link cell in CoMD's layout. */
enum { HOTLOOP_BOX_SLOTS = 64 };

/* ---- Factorizations ---- */

/* A = L L^T (triangle 'L') or A = U^T U ('U'), in place. The other triangle is neither read nor
 * written. Breaks down at the first pivot that is not positive or is NaN; the triangle then holds
 * partial results. */
int64_t hotloop_cholesky_f32(char triangle, int64_t n, float* a, int64_t lda);
int64_t hotloop_cholesky_f64(char triangle, int64_t n, double* a, int64_t lda);

/* P A = L U of an m x n matrix, in place, with partial pivoting; L has a unit diagonal.
 * Row i was swapped with row pivots[i - 1], for i = 1 ... min(m, n), as in LAPACK.
 * Reports the first pivot that is exactly zero, and still finishes the factorization. */
int64_t hotloop_lu_f32(int64_t m, int64_t n, float* a, int64_t lda, int32_t* pivots);
int64_t hotloop_lu_f64(int64_t m, int64_t n, double* a, int64_t lda, int32_t* pivots);

/* Eliminates A and the nrhs columns of B without pivoting. A becomes U, with the multipliers below
 * its diagonal; back substitution on its 'U' triangle then turns B into the solution.
 * Breaks down at the first pivot that is exactly zero; A and B then hold partial results. */
int64_t hotloop_gaussian_f32(int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb);
int64_t hotloop_gaussian_f64(int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                             int64_t ldb);

/* The reference elimination on Rodinia's own layout, whatever variant is selected: `a` and
 * `multipliers` are separate, unpadded and ROW-major. Rounding residue stays below a's diagonal. */
int64_t hotloop_gaussian_rodinia_f32(int64_t n, float* a, float* multipliers, float* b);
int64_t hotloop_gaussian_rodinia_f64(int64_t n, double* a, double* multipliers, double* b);

/* ---- Batches of factorizations ----
 * Matrix k, of order n, starts at a + k * stride, and its pivots at pivots + k * n. The matrices
 * may not overlap. statuses[k] gets what the single call would return, and no matrix affects
 * another. Each returns how many broke down, or a negative code. */

int64_t hotloop_cholesky_batch_f32(char triangle, int64_t n, float* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses);
int64_t hotloop_cholesky_batch_f64(char triangle, int64_t n, double* a, int64_t lda, int64_t stride,
                                   int64_t count, int64_t* statuses);

int64_t hotloop_lu_batch_f32(int64_t n, float* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses);
int64_t hotloop_lu_batch_f64(int64_t n, double* a, int64_t lda, int64_t stride, int32_t* pivots,
                             int64_t count, int64_t* statuses);

/* ---- Solves: B is overwritten with X ----
 * Each reports the first zero on the diagonal, and X then holds infinities or NaNs. */

/* Solves L X = B (triangle 'L') or U^T X = B ('U'), from the first row down.
 * `diagonal` is 'N', or 'U' for a unit diagonal, which is not read. */
int64_t hotloop_forward_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const float* a, int64_t lda, float* b, int64_t ldb);
int64_t hotloop_forward_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                         const double* a, int64_t lda, double* b, int64_t ldb);

/* Solves U X = B (triangle 'U') or L^T X = B ('L'), from the last row up. */
int64_t hotloop_back_substitution_f32(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const float* a, int64_t lda, float* b, int64_t ldb);
int64_t hotloop_back_substitution_f64(char triangle, char diagonal, int64_t n, int64_t nrhs,
                                      const double* a, int64_t lda, double* b, int64_t ldb);

/* Solves A X = B, given the result of hotloop_cholesky. */
int64_t hotloop_cholesky_solve_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, float* b, int64_t ldb);
int64_t hotloop_cholesky_solve_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, double* b, int64_t ldb);

/* Solves A X = B (transpose 'N') or A^T X = B ('T' or 'C'), given the result of hotloop_lu. */
int64_t hotloop_lu_solve_f32(char transpose, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                             const int32_t* pivots, float* b, int64_t ldb);
int64_t hotloop_lu_solve_f64(char transpose, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                             const int32_t* pivots, double* b, int64_t ldb);

/* The same for the factors of a batch. B number k starts at b + k * b_stride, and they may not
 * overlap. The statuses and the result are as for the factorizations. */
int64_t hotloop_cholesky_solve_batch_f32(char triangle, int64_t n, int64_t nrhs, const float* a,
                                         int64_t lda, int64_t stride, float* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses);
int64_t hotloop_cholesky_solve_batch_f64(char triangle, int64_t n, int64_t nrhs, const double* a,
                                         int64_t lda, int64_t stride, double* b, int64_t ldb,
                                         int64_t b_stride, int64_t count, int64_t* statuses);

int64_t hotloop_lu_solve_batch_f32(char transpose, int64_t n, int64_t nrhs, const float* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, float* b,
                                   int64_t ldb, int64_t b_stride, int64_t count, int64_t* statuses);
int64_t hotloop_lu_solve_batch_f64(char transpose, int64_t n, int64_t nrhs, const double* a,
                                   int64_t lda, int64_t stride, const int32_t* pivots, double* b,
                                   int64_t ldb, int64_t b_stride, int64_t count, int64_t* statuses);

/* ---- The update of a blocked factorization ---- */

/* C += alpha op(A) op(B), where C is m x n, op(A) is m x k, and op is as the transposes 'N' or 'T'
 * say. `part` is 'A' for all of C, or 'L' or 'U' for the entries on and below, or on and above, its
 * diagonal. The others are neither read nor written. */
int64_t hotloop_product_f64(char part, char transpose_a, char transpose_b, int64_t m, int64_t n,
                            int64_t k, double alpha, const double* a, int64_t lda, const double* b,
                            int64_t ldb, double* c, int64_t ldc);

/* ---- Molecular dynamics ---- */

/* r += dt p / masses[species] on CoMD's layout. Box k owns HOTLOOP_BOX_SLOTS slots, and uses the
 * first atom_counts[k]. A slot has one entry of `species` and an xyz triple of `p` and of `r`.
 * Unused slots may hold anything, and keep it. With one species, the indices are taken to be 0;
 * with more, an atom whose index is outside [0, species_count) gets a NaN position. */
int64_t hotloop_advance_position_f32(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const float* masses, float dt, const float* p, float* r);
int64_t hotloop_advance_position_f64(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const double* masses, double dt, const double* p, double* r);

/* r += dt p / mass on dense arrays of 3 * atoms values. */
int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r);
int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r);

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): C types */

/* The atoms of a call. The halo's come last, and are copies of those that another process owns:
 * they meet the owned atoms, but not each other. Along an axis whose period is not 0, space
 * repeats, and the period must be at least twice the cutoff. Atoms may lie anywhere. */
typedef struct hotloop_domain {
  int64_t owned;
  int64_t halo;
  double period[3];
} hotloop_domain;

/* A pair at distance r has the energy 4 epsilon ((sigma / r)^12 - (sigma / r)^6), less that at the
 * cutoff. */
typedef struct hotloop_lj {
  double cutoff;
  double sigma;
  double epsilon;
} hotloop_lj;

/* An embedded-atom potential of one element. Entry k of a table belongs to k times its spacing,
 * and is interpolated as CoMD does. Each has from 2 to 2^22 entries. */
typedef struct hotloop_eam {
  double cutoff;
  int64_t densities;
  double density_spacing;
  const double* embedding; /* an atom's energy, by the density that it lies in */
  int64_t distances;
  double distance_spacing;
  const double* density; /* what an atom adds to that of another, by their distance */
  const double* pair;    /* a pair's own energy */
  /* Unless it is NULL, this is called once, half way, on the calling thread. It is given every
   * atom's density, and must add what other processes have found for their copies of that atom. */
  void (*complete_densities)(void* context, double* densities);
  void* context;
} hotloop_eam;

/* Lists the pairs within the cutoff plus a skin, for one call at a time. It is built anew whenever
 * an atom has moved half the skin or anything else has changed, so it never misses a pair. */
typedef struct hotloop_neighbours hotloop_neighbours;

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

/* NULL without memory, or if the skin is negative. At most half the cutoff of it is used. */
hotloop_neighbours* hotloop_neighbours_new(double skin);
void hotloop_neighbours_free(hotloop_neighbours* neighbours);

/* The forces of all pairs that are apart, but by no more than the cutoff. r and f have an xyz
 * triple for each atom, the halo's included. `energy` gets that of the pairs and of the owned
 * atoms, unless it is NULL, which is faster. With NULL for `neighbours`, every call makes a list.
 * Breaks down, and changes nothing, at the first atom with a coordinate that is not within 1e15. */
int64_t hotloop_force_lj_f32(const hotloop_domain* domain, const hotloop_lj* potential,
                             const float* r, float* f, double* energy,
                             hotloop_neighbours* neighbours);
int64_t hotloop_force_lj_f64(const hotloop_domain* domain, const hotloop_lj* potential,
                             const double* r, double* f, double* energy,
                             hotloop_neighbours* neighbours);

int64_t hotloop_force_eam_f32(const hotloop_domain* domain, const hotloop_eam* potential,
                              const float* r, float* f, double* energy,
                              hotloop_neighbours* neighbours);
int64_t hotloop_force_eam_f64(const hotloop_domain* domain, const hotloop_eam* potential,
                              const double* r, double* f, double* energy,
                              hotloop_neighbours* neighbours);

/* ---- Variants, threads and memory ---- */

/* The name of variant 0, 1, ...: "reference", "scalar", "avx2", "avx512", "neon"; NULL after the
 * last. */
const char* hotloop_variant_name(int index);

/* Why this variant cannot run here, or NULL if it can. */
const char* hotloop_variant_obstacle(const char* name);

/* Selects a variant for the whole process; "best" is the widest that runs here. Until this is
 * called, the environment variable HOTLOOP_VARIANT decides, and "best" without it.
 * Returns 0, or HOTLOOP_ERROR_VARIANT and keeps the selection. */
int64_t hotloop_set_variant(const char* name);

/* While this is not 0, the calling thread gets "best" in place of a HOTLOOP_VARIANT that cannot
 * run. */
void hotloop_allow_fallback(int allowed);

/* The selected variant's name, or NULL if HOTLOOP_VARIANT names one that cannot run. */
const char* hotloop_variant(void);

/* Kernels use up to omp_get_max_threads() threads, and fewer where threads lose. This returns the
 * most that worked on any kernel call made by the calling thread since it last asked. */
int hotloop_threads_used(void);

/* Kernels use fewer threads than they may in two cases: for a while after other work has made a
 * team slower than one thread; and under a CPU quota, if omp_get_max_threads() is just the number
 * of CPUs and OMP_NUM_THREADS is not set. This ends both, for good, as a benchmark needs. */
void hotloop_insist_on_threads(void);

/* "memory" or "threads" if a kernel call made by the calling thread, since it last asked, could not
 * have them and took a slower path. Otherwise NULL. */
const char* hotloop_shortage(void);

/* A thread keeps up to 32 MiB of workspace between calls, until it ends or calls this. */
void hotloop_release_workspace(void);

/* "MAJOR.MINOR.PATCH" */
const char* hotloop_version(void);

/* How this library was built. `key` is "compiler", "flags", "build_type", or a variant's name for
 * the flags that it adds. NULL for any other key. */
const char* hotloop_build_info(const char* key);

/* ---- For testing the kernels ---- */

/* The calling thread's later calls plan for data caches, and a workspace for each thread, of these
 * sizes in bytes. 0 stands for the real one. Small sizes send small problems down the paths of
 * large ones; they cost speed, and change the roundoff. */
void hotloop_assume_capacities(int64_t level1, int64_t level2, int64_t workspace);

/* Names a path through a tuned kernel that the calling thread's last calls took, the latest first,
 * and forgets it. NULL if none is left. The names may change in any release. */
const char* hotloop_path_taken(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
