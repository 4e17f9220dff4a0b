#include "drivers/files/matrix_file.hpp"

#include <array>

#include "drivers/files/cells.hpp"
#include "drivers/files/decimal_mark.hpp"
#include "drivers/files/matrix_market.hpp"
#include "drivers/files/npy.hpp"
#include "drivers/files/octave.hpp"
#include "drivers/files/rodinia.hpp"
#include "drivers/files/row_names.hpp"
#include "drivers/files/table.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::size_t offset;
  std::string_view magic;
  const char* what_to_do;
};

// Each signature is long enough that no table's labels could spell it.
constexpr std::array kForeignFormats{
    Foreign{0, "PK\x03\x04", "a zip archive, such as .npz or .xlsx; save it as .npy or .csv"},
    Foreign{0, "\xD0\xCF\x11\xE0", "an Excel workbook; save it as .csv"},
    Foreign{0, "MATLAB 5.0 MAT", "a MAT-file; save it with -ascii -double"},
    Foreign{0, "MATLAB 7.3 MAT", "a MAT-file; save it with -ascii -double"},
    Foreign{0, "Octave-1-", "in Octave's binary format; save it with -text"},
    Foreign{0, "\x89HDF", "HDF5; save the matrix as .npy or .mtx"},
    Foreign{0, "X\n\0\0\0"sv, "R's binary data; save it with write.csv"},
    Foreign{4, "\nX\n\0\0\0"sv, "R's binary data; save it with write.csv"},
    Foreign{4, "1AY&SY", "compressed with bzip2; pipe it through bzcat, and give - as the file"},
    Foreign{0, "\xFD\x37zXZ", "compressed with xz; pipe it through xzcat, and give - as the file"},
    Foreign{0, "\x28\xB5\x2F\xFD",
            "compressed with zstd; pipe it through zstdcat, and give - as the file"},
    Foreign{0, "\x1F\x8B", "compressed twice; pipe it through zcat, and give - as the file"},
    Foreign{257, "ustar\0"sv, "a tar archive; extract the matrix from it"},
    Foreign{257, "ustar  \0"sv, "a tar archive; extract the matrix from it"}};

void refuse_binary_data(Input& input) {
  constexpr std::size_t kSample = 512;
  const std::string_view start = input.peek(kSample).substr(0, kSample);
  for (const auto& [offset, magic, what_to_do] : kForeignFormats) {
    if (start.size() > offset && start.substr(offset).starts_with(magic)) {
      throw Refusal("{} is {}", input.name(), what_to_do);
    }
  }
  if (start.find('\0') != std::string_view::npos) {
    throw Refusal("{} is neither .npy nor text in UTF-8, or in UTF-16 with a byte-order mark",
                  input.name());
  }
}

// Its third line opens with a type such as RUA and the size, and its fourth with Fortran's formats.
void refuse_harwell_boeing(TokenReader& reader) {
  std::string_view text = reader.peek(kLongestWord).substr(0, kLongestWord);
  take_line(text);
  const bool has_counts = HeadLine{0, take_line(text)}.split(' ').is_numeric();
  const Split size = HeadLine{0, take_line(text)}.split(' ');
  if (has_counts && size.is_named() && size.first.size() == 3 && trimmed(text).starts_with('(')) {
    throw Refusal(
        "{} is in the Harwell-Boeing or Rutherford-Boeing format; get it as Matrix Market, or "
        "convert it with SciPy's hb_read and mmwrite",
        reader.name());
  }
}

// The number of a banner's line, unless numbers come first. Comments and titles may.
std::optional<Index> find_late_banner(TokenReader& reader) {
  constexpr std::size_t kSample = 1 << 14;
  std::string_view text = reader.peek(kSample).substr(0, kSample);
  for (Index number = reader.line(); !text.empty(); ++number) {
    const HeadLine line{number, take_line(text)};
    if (is_matrix_market_banner(line.text)) return number;
    if (has_content(line.text) && line.best_split(kSeparators).is_numeric()) break;
  }
  return std::nullopt;
}

template <Real T>
System<T> read_declared(TokenReader& reader, bool octave, const Expected& expected,
                        const FileLayout& layout) {
  if (layout.rodinia) {
    reader.refuse("this is {}, not Rodinia's format; 'hotloop solve' reads both",
                  octave ? "Octave's text format" : "Matrix Market");
  }
  const EntryList list = octave ? read_octave_header(reader) : read_matrix_market_header(reader);
  Matrix<T> a = read_entries<T>(reader, list, expected);
  if (octave) expect_no_octave_variable(reader);
  if (!reader.at_end()) reader.refuse("there are more entries than the size line declares");
  return {std::move(a), {.format = octave ? "octave" : "matrix_market"}};
}

template <Real T>
System<T> read_text(TokenReader& reader, const Expected& expected, const FileLayout& layout,
                    const Contents& matrix) {
  refuse_harwell_boeing(reader);
  // Both banners look like comments.
  for (; !reader.peek(1).empty(); reader.skip_line()) {
    const bool octave = at_octave_variable(reader);
    if (octave || is_matrix_market_banner(reader.peek_line())) {
      return read_declared<T>(reader, octave, expected, layout);
    }
    if (has_content(reader.peek_line())) break;
  }
  if (reader.peek(1).empty()) throw Refusal("{} is empty", reader.name());
  if (const auto line = find_late_banner(reader)) {
    reader.skip_to_line(*line);
    return read_declared<T>(reader, false, expected, layout);
  }

  Head head = look_ahead(reader);
  if (expected.is_square()) {
    const std::optional<Index> order = find_rodinia_order(head);
    if (order && layout.augmented) {
      std::erase_if(head.lines, [&](const HeadLine& line) { return line.number <= *order; });
      if (head.lines.empty()) reader.refuse("no rows follow the order");
    } else if (layout.rodinia || (order && !layout.header)) {
      if (!layout.rodinia) refuse_other_readings(reader, head, *order, layout);
      reader.skip_to_line(order.value_or(0));
      System<T> system = read_rodinia<T>(reader, expected);
      system.contents.format = "rodinia";
      return system;
    }
  }
  System<T> system;
  system.a = read_table<T>(reader, plan_table(reader, head, expected, layout, matrix), expected,
                           layout, system.contents);
  return system;
}

// Whatever the file holds is the result's `a`. For a right-hand side, `matrix` is the other file's.
template <Real T>
System<T> read_any_format(Input input, const Expected& expected, const FileLayout& layout,
                          const Contents& matrix) {
  input = decoded(std::move(input));
  System<T> system;
  if (input.peek(kNpyMagic.size()).starts_with(kNpyMagic)) {
    if (layout.rodinia) {
      throw Refusal("{} is .npy, not Rodinia's format; 'hotloop solve' reads both", input.name());
    }
    system.contents.format = "npy";
    system.a = read_npy<T>(input, expected, system.contents.underflow);
  } else {
    refuse_binary_data(input);
    TokenReader reader(std::move(input));
    system = read_text<T>(reader, expected, layout, matrix);
    system.contents.underflow = reader.underflow();
  }
  return system;
}

template <Real T>
void read_right_hand_side(Input input, const FileLayout& layout, System<T>& system) {
  constexpr int kCopies = 16;  // b, x, and x as text
  const std::string name = input.name();
  const Index n = system.a.rows;
  System<T> file = read_any_format<T>(std::move(input), {n, kCopies}, layout, system.contents);
  const bool is_row = file.a.rows != n;
  if (is_row) std::swap(file.a.rows, file.a.cols);
  if (!layout.by_position) {
    const auto order = match_rows(system.contents, file.contents, is_row, name, layout);
    system.is_matched_by_name = !order.empty();
    if (!order.empty()) {
      file.a = Matrix<T>::generate(n, file.a.cols,
                                   [&](Index i, Index j) { return file.a(order[i], j); });
    }
  }
  system.b = std::move(file.a);
  system.rhs_contents = std::move(file.contents);
}

}  // namespace

template <Real T>
System<T> read_system(const MatrixFile& matrix, int copies, const std::optional<MatrixFile>& rhs) {
  const Expected expected{.copies = copies, .extra_cols = matrix.layout.augmented ? 1 : 0};
  System<T> system = read_any_format<T>(matrix.open(), expected, matrix.layout, {});
  if (matrix.layout.augmented) {
    Matrix<T>& a = system.a;
    system.b = Matrix<T>::generate(a.rows, 1, [&](Index i, Index) { return a(i, a.rows); });
    a.entries.resize(a.rows * --a.cols);
    system.contents.headings.resize(std::min(std::ssize(system.contents.headings), a.cols));
  }
  system.has_own_b = system.b.has_value();
  if (rhs) read_right_hand_side(rhs->open(), rhs->layout, system);
  const MarkEvidence rhs_mark = system.rhs_contents.value_or(Contents{}).mark;
  refuse_doubtful_mark(system.contents.mark, rhs_mark);
  refuse_doubtful_mark(rhs_mark, system.contents.mark);
  return system;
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

template System<float> read_system(const MatrixFile&, int, const std::optional<MatrixFile>&);
template System<double> read_system(const MatrixFile&, int, const std::optional<MatrixFile>&);
template std::optional<std::string> find_asymmetry(const Matrix<float>&);
template std::optional<std::string> find_asymmetry(const Matrix<double>&);

}  // namespace hotloop
