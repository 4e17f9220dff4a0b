#include "drivers/peers/lapack_routines.hpp"

#include <fmt/format.h>

#include "validate/measure.hpp"

namespace hotloop {
namespace {

// Fortran passes everything by address, and each string's length at the end.
using Int = const int*;
using Letter = const char*;
using Length = std::size_t;

// Lives until the end of the call that it is made for, and then notes whether that wrote to it.
class ByAddress {
 public:
  ByAddress(Index number, bool& overwritten)
      : given_(static_cast<int>(number)), value_(given_), overwritten_(overwritten) {}
  ByAddress(const ByAddress&) = delete;
  ByAddress& operator=(const ByAddress&) = delete;
  ~ByAddress() { overwritten_ |= value_ != given_; }

  operator Int() const { return &value_; }

 private:
  int given_;
  mutable int value_;
  bool& overwritten_;
};

struct Outcome {
  int info = kStatusNeverSet;
  bool overwritten = false;

  ByAddress in(Index number) { return {number, overwritten}; }
  [[nodiscard]] Index status() const { return overwritten ? kScalarOverwritten : info; }
};

template <Real T>
std::string named(const char* routine) {
  return fmt::format("{}{}_", std::same_as<T, float> ? 's' : 'd', routine);
}

// Through the BLAS, whose ?trsv is every library's fastest way to solve for one vector.
template <Real T>
typename Routines<T>::Substitution find_substitution(const SharedLibrary& library, bool forward) {
  using Trsv = void(Letter, Letter, Letter, Int, const T*, Int, T*, Int, Length, Length, Length);
  using Trsm = void(Letter, Letter, Letter, Letter, Int, Int, const T*, const T*, Int, T*, Int,
                    Length, Length, Length, Length);
  Trsv* trsv = library.find<Trsv>(named<T>("trsv"));
  Trsm* trsm = library.find<Trsm>(named<T>("trsm"));
  if (trsv == nullptr || trsm == nullptr) return nullptr;
  return [=](char triangle, char diagonal, Index n, Index nrhs, const T* a, Index lda, T* b,
             Index ldb) {
    const char* transpose = (triangle == 'L' || triangle == 'l') == forward ? "N" : "T";
    const T one = 1;
    Outcome call{0};
    if (nrhs == 1) {
      trsv(&triangle, transpose, &diagonal, call.in(n), a, call.in(lda), b, call.in(1), 1, 1, 1);
    } else {
      trsm("L", &triangle, transpose, &diagonal, call.in(n), call.in(nrhs), &one, a, call.in(lda),
           b, call.in(ldb), 1, 1, 1, 1);
    }
    return call.status();
  };
}

}  // namespace

template <Real T>
Routines<T> lapack_routines(const SharedLibrary& library) {
  using Potrf = void(Letter, Int, T*, Int, int*, Length);
  using Potrs = void(Letter, Int, Int, const T*, Int, T*, Int, int*, Length);
  using Getrf = void(Int, Int, T*, Int, int*, int*);
  using Getrs = void(Letter, Int, Int, const T*, Int, const int*, T*, Int, int*, Length);
  Routines<T> routines;
  if (Potrf* potrf = library.find_own<Potrf>(named<T>("potrf"))) {
    routines.cholesky = [=](char triangle, Index n, T* a, Index lda) {
      Outcome call;
      potrf(&triangle, call.in(n), a, call.in(lda), &call.info, 1);
      return call.status();
    };
  }
  if (Potrs* potrs = library.find_own<Potrs>(named<T>("potrs"))) {
    routines.cholesky_solve = [=](char triangle, Index n, Index nrhs, const T* a, Index lda, T* b,
                                  Index ldb) {
      Outcome call;
      potrs(&triangle, call.in(n), call.in(nrhs), a, call.in(lda), b, call.in(ldb), &call.info, 1);
      return call.status();
    };
  }
  if (Getrf* getrf = library.find_own<Getrf>(named<T>("getrf"))) {
    routines.lu = [=](Index m, Index n, T* a, Index lda, std::int32_t* pivots) {
      Outcome call;
      getrf(call.in(m), call.in(n), a, call.in(lda), pivots, &call.info);
      return call.status();
    };
  }
  if (Getrs* getrs = library.find_own<Getrs>(named<T>("getrs"))) {
    routines.lu_solve = [=](char transpose, Index n, Index nrhs, const T* a, Index lda,
                            const std::int32_t* pivots, T* b, Index ldb) {
      Outcome call;
      getrs(&transpose, call.in(n), call.in(nrhs), a, call.in(lda), pivots, b, call.in(ldb),
            &call.info, 1);
      return call.status();
    };
  }
  routines.forward_substitution = find_substitution<T>(library, true);
  routines.back_substitution = find_substitution<T>(library, false);
  return routines;
}

template Routines<float> lapack_routines(const SharedLibrary&);
template Routines<double> lapack_routines(const SharedLibrary&);

}  // namespace hotloop
