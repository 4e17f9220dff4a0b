#include "drivers/files/matrix_file.hpp"

#include <cmath>

#include "drivers/files/matrix_market.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

template <Real T>
void require_room(const TokenReader& reader, Index rows, Index cols, int copies) {
  require_memory(static_cast<double>(rows) * static_cast<double>(cols) * sizeof(T) * copies,
                 fmt::format("{}, a {} x {} matrix,", reader.name(), rows, cols));
}

// Reads by rows, whatever the layout of the lines.
template <Real T>
Matrix<T> read_values(TokenReader& reader, Index rows, Index cols, std::string_view what) {
  Matrix<T> a(rows, cols);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j) {
      if (reader.at_end()) {
        throw Refusal("{} is truncated: {} needs {} entries, {} present", reader.name(), what,
                      rows * cols, i * cols + j);
      }
      a(i, j) = reader.real<T>("a value");
      if (!std::isfinite(a(i, j))) {
        reader.refuse("non-finite value at ({},{}) of {}", i + 1, j + 1, what);
      }
    }
  }
  return a;
}

template <Real T>
System<T> read_rodinia(TokenReader& reader, int copies) {
  if (reader.at_end()) throw Refusal("{} is empty", reader.name());
  const Index n = reader.integer("a %%MatrixMarket banner or Rodinia's matrix order");
  if (n < 1) reader.refuse("the matrix order is {}, and must be positive", n);
  require_room<T>(reader, n, n, copies);
  System<T> system;
  system.a = read_values<T>(reader, n, n, "Rodinia's matrix");
  system.b = read_values<T>(reader, n, 1, "the right-hand side");
  // Anything but a whole solution here suggests that the order is wrong.
  if (!reader.at_end()) read_values<T>(reader, n, 1, "the solution that may follow");
  if (!reader.at_end()) reader.refuse("there are more numbers than a system of order {} has", n);
  return system;
}

}  // namespace

template <Real T>
System<T> read_system(const std::string& path, int copies) {
  TokenReader reader(path);
  if (!reader.take_banner(kMatrixMarketBanner)) return read_rodinia<T>(reader, copies);
  const auto check_size = [&](Index rows, Index cols) {
    if (rows != cols) reader.refuse("the matrix is {} x {}, not square", rows, cols);
    require_room<T>(reader, rows, cols, copies);
  };
  return {read_matrix_market<T>(reader, check_size), std::nullopt};
}

template <Real T>
System<T> read_rodinia_system(const std::string& path, int copies) {
  TokenReader reader(path);
  if (reader.take_banner(kMatrixMarketBanner)) {
    throw Refusal("{} is Matrix Market, not Rodinia's format; 'hotloop solve' reads both", path);
  }
  return read_rodinia<T>(reader, copies);
}

template <Real T>
Matrix<T> read_right_hand_side(const std::string& path, Index rows) {
  TokenReader reader(path);
  if (reader.take_banner(kMatrixMarketBanner)) {
    return read_matrix_market<T>(reader, [&](Index file_rows, Index cols) {
      if (file_rows != rows) {
        reader.refuse("the right-hand side has {} rows, and the matrix {}", file_rows, rows);
      }
      require_room<T>(reader, rows, cols, 16);  // b, x, and x as text
    });
  }
  Matrix<T> b = read_values<T>(reader, rows, 1, "the right-hand side");
  if (!reader.at_end()) reader.refuse("there are more numbers than the matrix's {} rows", rows);
  return b;
}

template <Real T>
std::string format_matrix(const Matrix<T>& a, const std::string& path) {
  std::string text;
  if (lowercase(path).ends_with(".mtx")) {
    text = fmt::format("%%MatrixMarket matrix array real general\n{} {}\n", a.rows, a.cols);
    for (const T value : a.entries) text += fmt::format("{}\n", value);
    return text;
  }
  const char separator = lowercase(path).ends_with(".csv") ? ',' : ' ';
  for (Index i = 0; i < a.rows; ++i) {
    for (Index j = 0; j < a.cols; ++j) {
      text += fmt::format("{}{}", a(i, j), j + 1 == a.cols ? '\n' : separator);
    }
  }
  return text;
}

template <Real T>
std::optional<std::string> find_asymmetry(const Matrix<T>& a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = j + 1; i < a.rows; ++i) {
      if (a(i, j) == a(j, i)) continue;
      return fmt::format("the matrix is not symmetric: ({0},{1}) is {2}, but ({1},{0}) is {3}",
                         i + 1, j + 1, a(i, j), a(j, i));
    }
  }
  return std::nullopt;
}

template System<float> read_system(const std::string&, int);
template System<float> read_rodinia_system(const std::string&, int);
template Matrix<float> read_right_hand_side(const std::string&, Index);
template std::string format_matrix(const Matrix<float>&, const std::string&);
template std::optional<std::string> find_asymmetry(const Matrix<float>&);
template System<double> read_system(const std::string&, int);
template System<double> read_rodinia_system(const std::string&, int);
template Matrix<double> read_right_hand_side(const std::string&, Index);
template std::string format_matrix(const Matrix<double>&, const std::string&);
template std::optional<std::string> find_asymmetry(const Matrix<double>&);

}  // namespace hotloop
