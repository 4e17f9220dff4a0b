// LAPACK's names and calling convention over the kernels, for linking or LD_PRELOAD.
#include <cstddef>

#include "lapack/messages.hpp"
#include "lapack/routines.hpp"
#include "lapack/wide_integers.hpp"

namespace hotloop::lapack {
namespace {

template <class Int>
using ErrorHandler = void(const char* name, const Int* argument, std::size_t length);

// One exported name.
template <class Int>
struct Entrance {
  const char* routine;         // such as "dgesv"
  ErrorHandler<Int>* handler;  // the host's, if it has one
  WideRoutine wide;
  Tally tally;

  [[gnu::noinline]] void report_bad_argument(Int argument) const {
    char name[] = "      ";
    for (int i = 0; routine[i] != '\0'; ++i) name[i] = static_cast<char>(routine[i] - 'a' + 'A');
    if (handler != nullptr) handler(name, &argument, sizeof name - 1);
  }

  void report(Index status, Int* info) const {
    *info = static_cast<Int>(status);
    if (status < 0) [[unlikely]] {
      report_bad_argument(-*info);
    }
  }
};

// Set once a variant is known to run, which it then does for good, unless calls are to be counted.
std::atomic<bool> is_way_clear{false};

// LAPACK's callers know only LAPACK's codes, so a forced variant that cannot run is no error here.
template <auto Routine, class Int, class... Arguments>
[[gnu::noinline]] void enter_carefully(Entrance<Int>& entrance, const void* site, Int* info,
                                       Arguments... arguments) {
  void* const wide = site != nullptr ? entrance.wide.behind(site) : nullptr;
  if (is_verbose() && !is_within_probe()) entrance.tally.count(wide != nullptr);
  if (wide != nullptr) return call_fortran(wide, arguments..., info);
  const bool falls_back = hotloop_variant() == nullptr;
  if (falls_back) {
    hotloop_allow_fallback(1);
    say_once_which_variant_runs();
  } else if (!is_verbose()) {
    is_way_clear.store(true, std::memory_order_relaxed);
  }
  const Index status = Routine(arguments...);
  if (falls_back) hotloop_allow_fallback(0);
  entrance.report(status, info);
}

// `site` is the caller's, or null if the name leaves no doubt about the integers.
template <auto Routine, class Int, class... Arguments>
[[gnu::always_inline]] inline void enter(Entrance<Int>& entrance, const void* site, Int* info,
                                         Arguments... arguments) {
  if ((site == nullptr || entrance.wide.is_known_absent(site)) &&
      is_way_clear.load(std::memory_order_relaxed)) [[likely]] {
    return entrance.report(Routine(arguments...), info);
  }
  enter_carefully<Routine>(entrance, site, info, arguments...);
}

}  // namespace

// Each routine, its arguments but `info`, and those of a call that has nothing to do.
// clang-format off
#define HOTLOOP_ROUTINES(X)                                                                        \
  X(potrf, "L011",      (Letter uplo, Size n, T* a, Size lda),                                     \
                        (uplo, n, a, lda))                                                         \
  X(potrs, "L001111",   (Letter uplo, Size n, Size nrhs, const T* a, Size lda, T* b, Size ldb),    \
                        (uplo, n, nrhs, a, lda, b, ldb))                                           \
  X(posv,  "L001111",   (Letter uplo, Size n, Size nrhs, T* a, Size lda, T* b, Size ldb),          \
                        (uplo, n, nrhs, a, lda, b, ldb))                                           \
  X(potri, "L011",      (Letter uplo, Size n, T* a, Size lda),                                     \
                        (uplo, n, a, lda))                                                         \
  X(getrf, "00111",     (Size m, Size n, T* a, Size lda, Int* ipiv),                               \
                        (m, n, a, lda, ipiv))                                                      \
  X(getrs, "N0011111",  (Letter trans, Size n, Size nrhs, const T* a, Size lda, const Int* ipiv,   \
                         T* b, Size ldb),                                                          \
                        (trans, n, nrhs, a, lda, ipiv, b, ldb))                                    \
  X(gesv,  "0011111",   (Size n, Size nrhs, T* a, Size lda, Int* ipiv, T* b, Size ldb),            \
                        (n, nrhs, a, lda, ipiv, b, ldb))                                           \
  X(getri, "011111",    (Size n, T* a, Size lda, const Int* ipiv, T* work, Size lwork),            \
                        (n, a, lda, ipiv, work, lwork))                                            \
  X(trtrs, "LNN001111", (Letter uplo, Letter trans, Letter diag, Size n, Size nrhs, const T* a,    \
                         Size lda, T* b, Size ldb),                                                \
                        (uplo, trans, diag, n, nrhs, a, lda, b, ldb))

// Each way to spell a name: its prefix, its suffix, its integers, and the site to ask about them.
// pip's SciPy calls the second, NumPy 1 the third, and NumPy 2 the last.
#define HOTLOOP_SPELLINGS(X, ...)                                         \
  X(,       _,    std::int32_t, __builtin_return_address(0), __VA_ARGS__) \
  X(scipy_, _,    std::int32_t, nullptr, __VA_ARGS__)                     \
  X(,       _64_, std::int64_t, nullptr, __VA_ARGS__)                     \
  X(scipy_, _64_, std::int64_t, nullptr, __VA_ARGS__)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names
#define HOTLOOP_DECLARE_HANDLER(prefix, suffix, Integer, ...) \
  extern "C" [[gnu::weak]] ErrorHandler<Integer> prefix##xerbla##suffix;

#define HOTLOOP_UNWRAP(...) __VA_ARGS__

#define HOTLOOP_DEFINE(prefix, suffix, Integer, site, letter, Real, name, idle, parameters, \
                       arguments)                                                           \
  namespace for_##prefix##letter##name##suffix {                                            \
    using T = Real;                                                                         \
    using Int = Integer;                                                                    \
    using Letter = const char*;                                                             \
    using Size = const Int*;                                                                \
    extern "C" [[gnu::visibility("default")]] void prefix##letter##name##suffix(            \
        HOTLOOP_UNWRAP parameters, Int* info) {                                             \
      constexpr const char* kSymbol = #prefix #letter #name #suffix;                        \
      static constinit Entrance<Int> entrance{                                              \
          #letter #name, prefix##xerbla##suffix, {kSymbol, idle}, {kSymbol}};               \
      enter<Routines<T, Int>::name>(entrance, site, info, HOTLOOP_UNWRAP arguments);        \
    }                                                                                       \
  }

#define HOTLOOP_DEFINE_ALL(...)                            \
  HOTLOOP_SPELLINGS(HOTLOOP_DEFINE, s, float, __VA_ARGS__) \
  HOTLOOP_SPELLINGS(HOTLOOP_DEFINE, d, double, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

HOTLOOP_SPELLINGS(HOTLOOP_DECLARE_HANDLER, )
HOTLOOP_ROUTINES(HOTLOOP_DEFINE_ALL)

}  // namespace hotloop::lapack
