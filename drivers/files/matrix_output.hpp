// Writing a matrix in the format that a file's name asks for.
#pragma once

#include <string>

#include "validate/array.hpp"

namespace hotloop {

// Refuses an extension that names a format which is not written.
void check_output_name(const std::string& path);

// .mtx, .npy, .csv, .tsv, or otherwise columns apart by spaces; gzipped if .gz follows. Text has
// the fewest digits that give each number back exactly.
template <Real T>
std::string format_matrix(const Matrix<T>& a, const std::string& path);

}  // namespace hotloop
