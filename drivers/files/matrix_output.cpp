#include "drivers/files/matrix_output.hpp"

#include "drivers/files/gzip.hpp"
#include "drivers/files/npy.hpp"
#include "drivers/files/number.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

bool is_compressed(const std::string& path) { return lowercase(path).ends_with(".gz"); }

// Before any .gz.
std::string extension_of(const std::string& path) {
  const std::string name = path.substr(0, path.size() - (is_compressed(path) ? 3 : 0));
  return lowercase(name.substr(std::min(name.rfind('.'), name.size())));
}

template <Real T>
std::string format_matrix_market(const Matrix<T>& a) {
  auto text = fmt::format("%%MatrixMarket matrix array real general\n{} {}\n", a.rows, a.cols);
  for (const T value : a.entries) text += fmt::format("{}\n", value);
  return text;
}

template <Real T>
std::string format_rows(const Matrix<T>& a, char separator) {
  std::string text;
  for (Index i = 0; i < a.rows; ++i) {
    for (Index j = 0; j < a.cols; ++j) {
      const std::string number = fmt::format("{}", a(i, j));
      text += number;
      // With a point, "1,5" cannot be one number, and "0,1,2" cannot be a header.
      if (a.cols > 1 && number.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
      // Between tabs, 1.125 could be thousands.
      if (a.cols > 1 && separator == '\t' && has_digit_groups(number, '.')) text += '0';
      text += j + 1 == a.cols ? '\n' : separator;
    }
  }
  return text;
}

}  // namespace

void check_output_name(const std::string& path) {
  if (is_among(extension_of(path),
               {".json", ".mat", ".npz", ".xls",   ".xlsx",    ".ods", ".h5",
                ".hdf5", ".nc",  ".rds", ".rdata", ".parquet", ".pkl", ".bin",
                ".zip",  ".tar", ".tgz", ".gz",    ".bz2",     ".xz",  ".zst"})) {
    throw Refusal(
        "cannot write {}: the formats are .mtx, .npy, .csv, .tsv and .txt, and .gz of each", path);
  }
}

template <Real T>
std::string format_matrix(const Matrix<T>& a, const std::string& path) {
  const std::string extension = extension_of(path);
  const char separator = extension == ".csv" ? ',' : extension == ".tsv" ? '\t' : ' ';
  std::string bytes = extension == ".npy"                         ? format_npy(a)
                      : extension == ".mtx" || extension == ".mm" ? format_matrix_market(a)
                                                                  : format_rows(a, separator);
  if (is_compressed(path)) return gzipped(bytes);
  return bytes;
}

template std::string format_matrix(const Matrix<float>&, const std::string&);
template std::string format_matrix(const Matrix<double>&, const std::string&);

}  // namespace hotloop
