// Reading files that are held in memory. The matrix's is named a, and the right-hand side's b.
#pragma once

#include <gtest/gtest.h>

#include "drivers/files/matrix_file.hpp"

namespace hotloop {

using Values = Array<double>;

// `words` are those of --layout or --rhs-layout.
MatrixFile matrix_file(const std::string& bytes, const std::string& words = "");
MatrixFile rhs_file(const std::string& bytes, const std::string& words = "");

// A matrix that says nothing of names, separators or decimal marks.
MatrixFile plain_matrix(Index n);

// These give the entries by columns.
template <Real T = double>
Array<T> read_matrix(const std::string& bytes, const std::string& words = "") {
  return read_system<T>(matrix_file(bytes, words), 1).a.entries;
}
template <Real T = double>
Array<T> read_rhs(const MatrixFile& matrix, const std::string& bytes,
                  const std::string& words = "") {
  return read_system<T>(matrix, 1, rhs_file(bytes, words)).b.value().entries;
}

testing::AssertionResult is_refused(const std::string& cause, const MatrixFile& matrix,
                                    const std::optional<MatrixFile>& rhs = {});

}  // namespace hotloop
