#include "drivers/files/entry_list.hpp"

namespace hotloop {
namespace {

using Order = EntryList::Order;
using Field = EntryList::Field;

void expect_entry(TokenReader& reader, const EntryList& list, Index declared, Index present) {
  if (reader.at_end()) {
    reader.refuse("the file is truncated: {} entries declared, {} present{}", declared, present,
                  list.truncation_note);
  }
}

template <Real T>
T read_value(TokenReader& reader, const EntryList& list, Index i, Index j) {
  const T value = list.field == Field::pattern ? 1 : reader.entry<T>(i, j);
  if (list.field == Field::integer && value != std::trunc(value)) {
    reader.refuse("the banner says integer, but ({},{}) is {}", i + 1, j + 1, value);
  }
  if (list.mirror_sign < 0 && i == j && value != 0) {
    reader.refuse("a skew-symmetric matrix has a nonzero at ({},{})", i + 1, j + 1);
  }
  return value;
}

// No file can give a NaN, so the matrix itself records which entries were given.
template <Real T>
constexpr T kAbsent = std::numeric_limits<T>::quiet_NaN();

template <Real T>
void read_coordinates(TokenReader& reader, const EntryList& list, Matrix<T>& a) {
  bool seen_lower = false;
  bool seen_upper = false;
  for (Index present = 0; present < list.coordinates; ++present) {
    expect_entry(reader, list, list.coordinates, present);
    const Index row = reader.integer("a row");
    const Index col = list.is_vector ? 1 : reader.integer("a column");
    if (row < 1 || row > a.rows || col < 1 || col > a.cols) {
      reader.refuse("index ({},{}) out of range for a {} x {} matrix{}", row, col, a.rows, a.cols,
                    row == 0 || col == 0 ? "; indices count from 1" : "");
    }
    const T value = read_value<T>(reader, list, row - 1, col - 1);
    reader.expect_line_end("one entry");
    T& entry = a(row - 1, col - 1);
    entry = std::isnan(entry) || entry == 0 ? value : entry + value;
    if (!std::isfinite(entry)) {
      reader.refuse("non-finite value at ({},{}): the sum of its duplicates overflows", row, col);
    }
    if (list.mirror_sign == 0 || row == col) continue;
    // Either triangle may hold an entry. If both do, it is unclear whether they are to be added.
    (row > col ? seen_lower : seen_upper) = true;
    if (seen_lower && seen_upper && !std::isnan(a(col - 1, row - 1))) {
      reader.refuse(
          "the file gives both ({0},{1}) and ({1},{0}), but its banner says that one implies the "
          "other; if it lists every entry, the banner should say general",
          row, col);
    }
  }
}

template <Real T>
void read_columns(TokenReader& reader, const EntryList& list, Matrix<T>& a) {
  const Index declared =
      list.mirror_sign == 0 ? a.rows * a.cols : a.rows * (a.rows + list.mirror_sign) / 2;
  Index present = 0;
  for (Index j = 0; j < a.cols; ++j) {
    const Index first = list.mirror_sign == 0 ? 0 : j + (list.mirror_sign < 0 ? 1 : 0);
    for (Index i = first; i < a.rows; ++i) {
      expect_entry(reader, list, declared, present++);
      a(i, j) = read_value<T>(reader, list, i, j);
      // A table of rows would otherwise be read as its transpose.
      if (a.rows > 1 && a.cols > 1) reader.expect_line_end("one entry");
    }
  }
}

template <Real T>
void read_rows(TokenReader& reader, const EntryList& list, Matrix<T>& a) {
  RowWriter<T> writer(a);
  for (Index i = 0; i < a.rows; ++i) {
    T* row = writer.row();
    for (Index j = 0; j < a.cols; ++j) {
      expect_entry(reader, list, a.rows * a.cols, i * a.cols + j);
      row[j] = reader.entry<T>(i, j);
    }
    writer.commit();
  }
}

template <Real T>
void read_diagonal(TokenReader& reader, const EntryList& list, Matrix<T>& a) {
  const Index declared = std::min(a.rows, a.cols);
  for (Index i = 0; i < declared; ++i) {
    expect_entry(reader, list, declared, i);
    a(i, i) = reader.entry<T>(i, i);
  }
}

// By blocks, since one of the two triangles is walked across its columns.
template <Real T>
void fill_absent_entries(T sign, Matrix<T>& a) {
  constexpr Index kBlock = 32;
  for (Index left = 0; left < a.cols; left += kBlock) {
    for (Index i = left; i < a.rows; ++i) {
      for (Index j = left; j < std::min(left + kBlock, i + 1); ++j) {
        T& lower = a(i, j);
        T& upper = a(j, i);
        if (std::isnan(lower)) lower = std::isnan(upper) ? 0 : sign * upper;
        if (std::isnan(upper)) upper = lower == 0 ? 0 : sign * lower;
      }
    }
  }
}

}  // namespace

template <Real T>
Matrix<T> read_entries(TokenReader& reader, const EntryList& list, const Expected& expected) {
  Matrix<T> a = allocate<T>(reader.place(), list.rows, list.cols, expected);
  if (list.mirror_sign != 0 || list.order == Order::coordinates || list.order == Order::diagonal) {
    std::fill(a.entries.begin(), a.entries.end(), list.mirror_sign != 0 ? kAbsent<T> : 0);
  }
  if (list.order == Order::coordinates) read_coordinates(reader, list, a);
  if (list.order == Order::by_columns) read_columns(reader, list, a);
  if (list.order == Order::by_rows) read_rows(reader, list, a);
  if (list.order == Order::diagonal) read_diagonal(reader, list, a);
  if (list.mirror_sign != 0) fill_absent_entries(static_cast<T>(list.mirror_sign), a);
  return a;
}

template Matrix<float> read_entries(TokenReader&, const EntryList&, const Expected&);
template Matrix<double> read_entries(TokenReader&, const EntryList&, const Expected&);

}  // namespace hotloop
