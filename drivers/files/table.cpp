#include "drivers/files/table.hpp"

#include "drivers/files/cells.hpp"
#include "drivers/files/decimal_mark.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Names = TablePlan::Names;

class Rows {
 public:
  Rows(TokenReader& reader, const TablePlan& plan, const Expected& expected,
       const FileLayout& layout)
      : reader_(reader),
        plan_(plan),
        layout_(layout),
        mark_(reader, layout, plan.separator, plan.decimal_mark),
        // People mix tabs with spaces. Only a name could hold a space.
        any_space_(plan.separator == '\t' && plan.names == Names::none),
        wrapped_length_(plan.names == Names::none && plan.headings.empty() ? expected.rows : 0) {
    reader_.skip_to_line(plan_.first_line);
  }

  // Returns the row's width, or 0 at the end of the file. Only a wrapped vector has short rows.
  template <Real T>
  Index read(T* row) {
    Index width = 0;
    while (width == 0 && !reader_.peek(1).empty()) {
      const std::string_view line = reader_.peek_line();
      if (line.size() == kLongestLine) {
        reader_.refuse("the line is longer than {}", format_bytes(kLongestLine));
      }
      if (has_content(line)) width = read_cells(line, row);
      reader_.skip_line(line.size());
    }
    if (!short_row_.empty() &&
        (width == 0 ? numbers_ != wrapped_length_ : numbers_ > wrapped_length_)) {
      throw Refusal("{}", short_row_);
    }
    return width;
  }

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index numbers() const { return numbers_; }
  [[nodiscard]] bool is_ragged() const { return !short_row_.empty(); }
  [[nodiscard]] std::string last_place() const { return reader_.place(last_line_); }
  [[nodiscard]] Contents contents() {
    return {.format = "table",
            .headings = plan_.headings,
            .row_names = std::move(names_),
            .mark = mark_.evidence(numbers_)};
  }

 private:
  template <Real T>
  Index read_cells(std::string_view line, T* row) {
    Cells cells(line, any_space_ ? ' ' : plan_.separator);
    if (!any_space_) take_margin(cells);
    const std::string_view respelled = mark_.respell(line);
    Index width = 0;
    for (; width < plan_.cols; ++width) {
      width += cells.take_numbers(respelled, row + width, plan_.cols - width);
      if (width == plan_.cols) break;
      const auto cell = cells.next();
      if (!cell) break;
      if (cell->empty()) reader_.refuse("the cell at ({},{}) is empty", count_ + 1, width + 1);
      const std::string_view number = mark_.inspect(*cell, numbers_ + width);
      row[width] = reader_.entry<T>(number, mark_.mark(), count_, width);
    }
    for (Index position = width + 1; const auto cell = cells.next(); ++position) {
      if (!cell->empty()) width = position;
    }
    if (width != plan_.cols && short_row_.empty()) short_row_ = width_fault(width);
    if (width == 0 || width > plan_.cols) throw Refusal("{}", short_row_);
    last_line_ = reader_.line();
    numbers_ += width;
    ++count_;
    return width;
  }

  // The empty cells and the name before a row's numbers.
  void take_margin(Cells& cells) {
    for (Index j = 0; j < plan_.indent; ++j) {
      if (cells.next().value_or("").empty()) continue;
      if (count_ == 0) reader_.refuse("cell {} is empty below this line, but not here", j + 1);
      throw Refusal("{}: cell {} is empty, but not in line {}", reader_.place(plan_.first_line),
                    j + 1, reader_.line());
    }
    if (plan_.names == Names::none) return;
    const std::string_view name = cells.next().value_or("");
    if (plan_.names == Names::words && !is_word(name)) {
      reader_.refuse("the first column seemed to hold row names, but '{}' does not fit them{}",
                     excerpt(name), layout_.offer("row-names", "it is one"));
    }
    if (count_ <= kLargestOrder) names_.emplace_back(name.substr(0, kLongestWord));
  }

  [[nodiscard]] std::string width_fault(Index width) const {
    const bool may_be_header =
        count_ == 1 && plan_.headings.empty() && !layout_.header && width > plan_.cols;
    return fmt::format("{}: this row has {} {}, but the first, in line {}, has {}{}",
                       reader_.place(), width, width == 1 ? "entry" : "entries", plan_.first_line,
                       plan_.cols,
                       may_be_header ? layout_.offer("header", "that line is not data") : "");
  }

  TokenReader& reader_;
  const TablePlan& plan_;
  const FileLayout& layout_;
  DecimalMark mark_;
  bool any_space_;
  Index wrapped_length_;   // 0 if the table cannot be a wrapped vector
  std::string short_row_;  // the refusal, unless it is one
  std::vector<std::string> names_;
  Index count_ = 0;
  Index numbers_ = 0;
  Index last_line_ = 0;
};

// How the table was read, and what else its shape might mean.
std::string shape_advice(const TablePlan& plan, Index rows, Index wanted_rows,
                         const Expected& expected, const FileLayout& layout) {
  const bool has_names = plan.names != Names::none;
  const bool has_header = !plan.headings.empty();
  if (rows == wanted_rows + 1 && !has_header) {
    return layout.offer("header", fmt::format("line {} is a header", plan.first_line));
  }
  std::string advice = has_names ? ", after a column of row names" : "";
  if (plan.skipped_line != 0)
    advice += fmt::format(", below the text in line {}", plan.skipped_line);
  if (rows * plan.cols == expected.rows && !has_names && !has_header) {
    return advice + layout.offer("one-column", "it is one vector, wrapped over lines");
  }
  if (!expected.is_square() || layout.augmented) return advice;
  if (rows == wanted_rows - 1) {
    return advice + (has_names ? layout.offer("augmented", "the last column is b")
                               : layout.offer("row-names", "the first column holds names",
                                              "augmented", "the last is b"));
  }
  if (has_names) return advice + layout.offer("no-row-names", "that is data");
  return plan.cols == 3 && rows > 3 ? "; a list of coordinates needs a %%MatrixMarket banner"
                                    : advice;
}

template <Real T>
void drop_first_row(const Array<T>& last_row, Matrix<T>& a) {
  for (Index j = 0; j < a.cols; ++j) {
    T* column = &a(0, j);
    *std::copy(column + 1, column + a.rows, column) = last_row[j];
  }
}

}  // namespace

template <Real T>
Matrix<T> read_table(TokenReader& reader, const TablePlan& plan, const Expected& expected,
                     const FileLayout& layout, Contents& contents) {
  const std::string place = reader.place(plan.first_line);
  const Index wanted_rows = plan.is_one_row        ? 1
                            : expected.is_square() ? plan.cols - expected.extra_cols
                                                   : expected.rows;
  Rows rows(reader, plan, expected, layout);
  // A damaged first row is a better cause to name than the size that it implies.
  Array<T> spare(std::min(plan.cols, kLargestOrder));
  Index width = 0;
  try {
    if (plan.cols <= kLargestOrder) width = rows.read(spare.data());
  } catch (const Refusal& refusal) {
    if (plan.text_offer.empty()) throw;
    throw Refusal("{}{}", refusal.what(), plan.text_offer);
  }
  Matrix<T> a = allocate<T>(place, wanted_rows, plan.cols, expected);
  RowWriter<T> writer(a);
  Array<T> in_sequence;  // while they are few enough to be one vector
  for (T* row = spare.data(); width > 0; width = rows.read(row)) {
    if (rows.numbers() <= expected.rows) in_sequence.insert(in_sequence.end(), row, row + width);
    if (rows.count() == 1) std::copy_n(row, width, writer.row());
    if (rows.count() <= a.rows) writer.commit();
    row = rows.count() < a.rows ? writer.row() : spare.data();
  }
  contents = rows.contents();

  if (rows.is_ragged() || (layout.one_column && rows.numbers() == expected.rows &&
                           rows.count() > 1 && a.cols > 1 && plan.names == Names::none)) {
    contents.headings.clear();
    return Matrix<T>::generate(expected.rows, 1, [&](Index i, Index) { return in_sequence[i]; });
  }
  if (plan.first_row_counts && rows.count() == a.rows + 1) {
    drop_first_row(spare, a);
    for (Index j = 0; j < a.cols; ++j) contents.headings.push_back(std::to_string(j));
    if (!contents.row_names.empty()) contents.row_names.erase(contents.row_names.begin());
  } else if (rows.count() != a.rows) {
    throw Refusal("{}: {}{}", rows.last_place(), shape_fault(rows.count(), a.cols, expected),
                  shape_advice(plan, rows.count(), a.rows, expected, layout));
  } else if (plan.first_row_stands_out) {
    throw Refusal("{}: 0, 1, ... is a row, or a header above too few rows{}", place,
                  layout.offer("no-header", "it is a row"));
  }
  if (layout.one_column && a.rows > 1 && a.cols > 1) {
    throw Refusal("{}: there are {} columns of numbers, not one", place, a.cols);
  }
  return a;
}

template Matrix<float> read_table(TokenReader&, const TablePlan&, const Expected&,
                                  const FileLayout&, Contents&);
template Matrix<double> read_table(TokenReader&, const TablePlan&, const Expected&,
                                   const FileLayout&, Contents&);

}  // namespace hotloop
