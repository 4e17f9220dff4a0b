// Reading linear systems. docs/matrix-files.md has the rules.
#pragma once

#include <optional>
#include <string>

#include "drivers/files/contents.hpp"
#include "drivers/files/gzip.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/files/storage.hpp"

namespace hotloop {

template <Real T>
struct System {
  Matrix<T> a;
  Contents contents = {};
  std::optional<Matrix<T>> b = {};
  std::optional<Contents> rhs_contents = {};  // if b is from a file of its own
  bool has_own_b = false;                     // the matrix's file, whether or not that is used
  bool is_matched_by_name = false;            // the rows of b, to the matrix's
};

struct MatrixFile {
  // Called when its turn comes: opening a pipe waits for the writer, which may be at the other one.
  std::function<Input()> open;
  FileLayout layout = {};
};

inline MatrixFile file_at(const std::string& path, const FileLayout& layout = {}) {
  return {[path] { return open_input(path); }, layout};
}

// A square matrix, in whichever format the contents are, compressed or not. Refuses before
// allocating if memory cannot hold it `copies` times. b is `rhs`, else the file's own, if any.
template <Real T>
System<T> read_system(const MatrixFile& matrix, int copies,
                      const std::optional<MatrixFile>& rhs = {});

template <Real T>
System<T> read_system(const std::string& path, int copies, const FileLayout& layout = {}) {
  return read_system<T>(file_at(path, layout), copies);
}

// Names an entry that differs from its mirror image, if there is one.
template <Real T>
std::optional<std::string> find_asymmetry(const Matrix<T>& a);

}  // namespace hotloop
