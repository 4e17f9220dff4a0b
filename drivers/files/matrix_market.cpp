#include "drivers/files/matrix_market.hpp"

#include <cmath>

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

struct Header {
  bool coordinate = false;
  bool pattern = false;
  int mirror_sign = 0;  // 1 if symmetric, -1 if skew-symmetric
  Index rows = 0;
  Index cols = 0;
  Index entries = 0;
};

std::string read_keyword(TokenReader& reader, const std::string& what,
                         const std::vector<std::string>& known) {
  std::string word = lowercase(std::string(reader.word("the banner's " + what)));
  if (word == "complex")
    reader.refuse("the field is complex, and only real matrices are supported");
  if (std::find(known.begin(), known.end(), word) == known.end()) {
    reader.refuse("the banner's {} is '{}', not one of {}", what, excerpt(word), join(known));
  }
  return word;
}

void end_line(TokenReader& reader, std::string_view what) {
  if (!reader.at_line_end()) reader.refuse("there is more on this line than {}", what);
}

Header read_header(TokenReader& reader) {
  Header header;
  read_keyword(reader, "object", {"matrix"});
  header.coordinate = read_keyword(reader, "format", {"coordinate", "array"}) == "coordinate";
  header.pattern =
      read_keyword(reader, "field", {"real", "double", "integer", "pattern"}) == "pattern";
  const std::string symmetry =
      read_keyword(reader, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  if (symmetry != "general") header.mirror_sign = symmetry == "skew-symmetric" ? -1 : 1;
  if (header.pattern && !header.coordinate) reader.refuse("an array cannot be a pattern");
  end_line(reader, "the banner");

  if (reader.at_end()) reader.refuse("the file ends before the matrix's size");
  header.rows = reader.integer("the number of rows");
  header.cols = reader.integer("the number of columns");
  if (header.coordinate) header.entries = reader.integer("the number of entries");
  end_line(reader, "the size");
  if (header.rows < 1 || header.cols < 1 || header.entries < 0) {
    reader.refuse("the size is negative or zero");
  }
  if (header.mirror_sign != 0 && header.rows != header.cols) {
    reader.refuse("the matrix is {} but not square", symmetry);
  }
  return header;
}

void expect_entry(TokenReader& reader, Index declared, Index present) {
  if (reader.at_end()) {
    throw Refusal("{} is truncated: {} entries declared, {} present", reader.name(), declared,
                  present);
  }
}

template <Real T>
void add_entry(TokenReader& reader, const Header& header, Index i, Index j, Matrix<T>& a) {
  const T value = header.pattern ? 1 : reader.real<T>("a value");
  a(i, j) += value;
  if (!std::isfinite(a(i, j))) reader.refuse("non-finite value at ({},{})", i + 1, j + 1);
  if (header.mirror_sign < 0 && i == j && value != 0) {
    reader.refuse("a skew-symmetric matrix has a nonzero at ({},{})", i + 1, j + 1);
  }
}

template <Real T>
void read_coordinates(TokenReader& reader, const Header& header, Matrix<T>& a) {
  for (Index entry = 0; entry < header.entries; ++entry) {
    expect_entry(reader, header.entries, entry);
    const Index i = reader.integer("a row");
    const Index j = reader.integer("a column");
    if (i < 1 || i > a.rows || j < 1 || j > a.cols) {
      reader.refuse("index ({},{}) out of range for a {} x {} matrix", i, j, a.rows, a.cols);
    }
    add_entry(reader, header, i - 1, j - 1, a);
    end_line(reader, "one entry");
  }
}

template <Real T>
void read_array(TokenReader& reader, const Header& header, Matrix<T>& a) {
  const Index declared =
      header.mirror_sign == 0 ? a.rows * a.cols : a.rows * (a.rows + header.mirror_sign) / 2;
  Index present = 0;
  for (Index j = 0; j < a.cols; ++j) {
    const Index first = header.mirror_sign == 0 ? 0 : j + (header.mirror_sign < 0 ? 1 : 0);
    for (Index i = first; i < a.rows; ++i) {
      expect_entry(reader, declared, present++);
      add_entry(reader, header, i, j, a);
      // A table of rows under this banner would otherwise be read as its transpose.
      if (a.cols > 1) end_line(reader, "one entry");
    }
  }
}

// Either triangle may hold an entry. If both do, it is unclear whether they are to be added.
template <Real T>
void fill_mirror_images(const TokenReader& reader, T sign, Matrix<T>& a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = j + 1; i < a.rows; ++i) {
      if (a(i, j) != 0 && a(j, i) != 0) {
        throw Refusal(
            "{0} gives both ({1},{2}) and ({2},{1}), but its banner says that one implies the "
            "other",
            reader.name(), i + 1, j + 1);
      }
      if (a(i, j) != 0) a(j, i) = sign * a(i, j);
      if (a(j, i) != 0) a(i, j) = sign * a(j, i);
    }
  }
}

}  // namespace

template <Real T>
Matrix<T> read_matrix_market(TokenReader& reader,
                             const std::function<void(Index, Index)>& check_size) {
  const Header header = read_header(reader);
  check_size(header.rows, header.cols);
  Matrix<T> a(header.rows, header.cols);
  if (header.coordinate) {
    read_coordinates(reader, header, a);
  } else {
    read_array(reader, header, a);
  }
  if (!reader.at_end()) reader.refuse("there are more entries than the size line declares");
  if (header.mirror_sign != 0) fill_mirror_images(reader, static_cast<T>(header.mirror_sign), a);
  return a;
}

template Matrix<float> read_matrix_market(TokenReader&, const std::function<void(Index, Index)>&);
template Matrix<double> read_matrix_market(TokenReader&, const std::function<void(Index, Index)>&);

}  // namespace hotloop
