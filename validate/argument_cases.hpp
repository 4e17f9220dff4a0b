// Calls with one invalid argument, which must be refused by its number, with nothing changed.
#pragma once

#include "validate/dense_cases.hpp"

namespace hotloop {

template <Real T>
struct Arguments {
  char triangle = 'L';
  char other_letter = 'N';  // the diagonal, or the transposition
  Index m = 4, n = 4, nrhs = 2, lda = 4, ldb = 4;
  Index stride = 16, count = 1;  // of a batch
  T* a = nullptr;
  T* b = nullptr;
  std::int32_t* pivots = nullptr;
};

template <Real T>
struct Signature {
  const char* routine;
  std::vector<std::string_view> parameters;  // by LAPACK's names
  Index (*invoke)(const Routines<T>&, const Arguments<T>&);
};

template <Real T>
void add_invalid_arguments(const DenseCases<T>& list, const Signature<T>& signature);

}  // namespace hotloop
