#include "drivers/files/table.hpp"

#include "drivers/files/cells.hpp"
#include "drivers/files/decimal_mark.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Names = TablePlan::Names;

class Rows {
 public:
  Rows(TokenReader& reader, const TablePlan& plan, const FileLayout& layout)
      : reader_(reader), plan_(plan), layout_(layout), mark_(reader, layout, plan.separator) {
    reader_.skip_to_line(plan_.first_line);
  }

  // Returns false at the end of the file.
  template <Real T>
  bool read(T* row) {
    while (!reader_.peek(1).empty()) {
      const std::string_view line = reader_.peek_line();
      if (line.size() == kLongestLine) {
        reader_.refuse("the line is longer than {}", format_bytes(kLongestLine));
      }
      const bool is_row = has_content(line);
      if (is_row) read_cells(line, row);
      reader_.skip_line(line.size());
      if (is_row) return true;
    }
    return false;
  }

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] std::string last_place() const { return reader_.place(last_line_); }
  [[nodiscard]] const DecimalMark& mark() const { return mark_; }

 private:
  template <Real T>
  void read_cells(std::string_view line, T* row) {
    Cells cells(line, plan_.separator);
    take_margin(cells);
    const std::string_view respelled = mark_.respell(line);
    for (Index j = 0; j < plan_.cols; ++j) {
      j += cells.take_numbers(respelled, row + j, plan_.cols - j);
      if (j == plan_.cols) break;
      const auto cell = cells.next();
      if (!cell) refuse_width(j);
      if (cell->empty()) reader_.refuse("the cell at ({},{}) is empty", count_ + 1, j + 1);
      const std::string_view number = mark_.inspect(*cell);
      row[j] = reader_.entry<T>(number, mark_.mark(), count_, j);
    }
    Index width = plan_.cols;
    for (Index position = plan_.cols + 1; const auto cell = cells.next(); ++position) {
      if (!cell->empty()) width = position;
    }
    if (width != plan_.cols) refuse_width(width);
    last_line_ = reader_.line();
    ++count_;
  }

  // The empty cells and the name before a row's numbers.
  void take_margin(Cells& cells) const {
    for (Index j = 0; j < plan_.indent; ++j) {
      if (cells.next().value_or("").empty()) continue;
      if (count_ == 0) reader_.refuse("cell {} is empty below this line, but not here", j + 1);
      throw Refusal("{}: cell {} is empty, but not in line {}{}", reader_.place(plan_.first_line),
                    j + 1, reader_.line(), layout_.offer("header,row-names", "both are names"));
    }
    if (plan_.names == Names::none) return;
    const std::string_view name = cells.next().value_or("");
    if (plan_.names == Names::words      ? could_be_a_value(name)
        : plan_.names == Names::counting ? name != std::to_string(plan_.first_name + count_)
                                         : false) {
      reader_.refuse("the first column seemed to hold row names, but '{}' does not fit them{}",
                     excerpt(name), layout_.offer("row-names", "it is one"));
    }
  }

  [[noreturn]] void refuse_width(Index width) const {
    reader_.refuse("this row has {} {}, but the first, in line {}, has {}{}", width,
                   width == 1 ? "entry" : "entries", plan_.first_line, plan_.cols,
                   count_ == 1 && !plan_.has_header && !layout_.header && width > plan_.cols
                       ? layout_.offer("header", "that line is not data")
                       : "");
  }

  TokenReader& reader_;
  const TablePlan& plan_;
  const FileLayout& layout_;
  DecimalMark mark_;
  Index count_ = 0;
  Index last_line_ = 0;
};

std::string header_advice(const TablePlan& plan, const FileLayout& layout) {
  return fmt::format("; delete line {} if it is a header{}", plan.first_line,
                     layout.flag.empty() ? "" : fmt::format(", or give {} header", layout.flag));
}

// How the table was read, and what else its shape might mean.
std::string shape_advice(const TablePlan& plan, Index rows, Index wanted_rows,
                         const Expected& expected, const FileLayout& layout) {
  if (rows == wanted_rows + 1 && !plan.has_header) return header_advice(plan, layout);
  if (!expected.is_square()) return "";
  if (plan.names != Names::none) {
    return ", after a column of row names" + layout.offer("no-row-names", "that is data");
  }
  if (rows + 1 == plan.cols) {
    const std::string skipped =
        plan.skipped_line == 0 ? "" : fmt::format(", below the text in line {}", plan.skipped_line);
    return skipped + "; b belongs in a file of its own" +
           layout.offer("row-names", "the first column holds names");
  }
  return plan.cols == 3 && rows > 3 ? "; a list of coordinates needs a %%MatrixMarket banner" : "";
}

template <Real T>
void replace_header_row(const Array<T>& last_row, Matrix<T>& a) {
  for (Index j = 0; j < a.cols; ++j) {
    T* column = &a(0, j);
    *std::copy(column + 1, column + a.rows, column) = last_row[j];
  }
}

}  // namespace

template <Real T>
Matrix<T> read_table(TokenReader& reader, const TablePlan& plan, const Expected& expected,
                     const FileLayout& layout) {
  const std::string place = reader.place(plan.first_line);
  const Index wanted_rows = plan.is_one_row ? 1 : expected.is_square() ? plan.cols : expected.rows;
  Rows rows(reader, plan, layout);
  // A damaged first row is a better cause to name than the size that it implies.
  Array<T> spare(std::min(plan.cols, kLargestOrder));
  try {
    if (plan.cols <= kLargestOrder) rows.read(spare.data());
  } catch (const Refusal& refusal) {
    if (!plan.first_row_is_damaged || layout.header) throw;
    throw Refusal("{}{}", refusal.what(), header_advice(plan, layout));
  }
  Matrix<T> a = allocate<T>(place, wanted_rows, plan.cols, expected);
  RowWriter<T> writer(a);
  std::copy(spare.begin(), spare.end(), writer.row());
  do {
    writer.commit();
  } while (rows.count() < a.rows && rows.read(writer.row()));
  while (rows.read(spare.data())) continue;

  if (!plan.possible_header.empty() && rows.count() == a.rows + 1) {
    replace_header_row(spare, a);
    warn(fmt::format("{}: {} is read as a header, since there is one row too many", place,
                     plan.possible_header));
  } else if (rows.count() != a.rows) {
    throw Refusal("{}: {}{}", rows.last_place(), shape_fault(rows.count(), a.cols, expected),
                  shape_advice(plan, rows.count(), a.rows, expected, layout));
  } else if (!plan.possible_header.empty() && a.cols > 2) {
    warn(fmt::format("{}: {} is read as data, although pandas writes such headers{}", place,
                     plan.possible_header, layout.offer("no-header", "it is data")));
  }
  rows.mark().finish();
  // These could be the remains of two columns.
  if (a.cols == 1 && plan.names == Names::none && plan.separator == ' ' &&
      rows.mark().mark() == ',' && layout.decimal_mark == 0 && layout.matrix_separator != ';') {
    warn(place + ": the commas in this column are read as decimal commas");
  }
  return a;
}

template Matrix<float> read_table(TokenReader&, const TablePlan&, const Expected&,
                                  const FileLayout&);
template Matrix<double> read_table(TokenReader&, const TablePlan&, const Expected&,
                                   const FileLayout&);

}  // namespace hotloop
