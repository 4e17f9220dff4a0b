#include "drivers/files/table_plan.hpp"

#include <span>

#include "drivers/files/cells.hpp"
#include "drivers/files/numeric_labels.hpp"
#include "drivers/files/row_names.hpp"
#include "drivers/files/separators.hpp"
#include "drivers/files/table_titles.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Names = TablePlan::Names;

std::string without_digits(std::string_view cell) {
  std::string rest(cell);
  std::erase_if(rest, is_digit);
  return rest;
}

bool is_index_title(std::string_view cell) {
  return is_among(lowercase(std::string(cell.substr(0, 16))),
                  {"unnamed: 0", "index", "idx", "id", "row", "rows", "row.names", "no", "no."});
}

class Planner {
 public:
  Planner(const TokenReader& reader, const Head& head, const Expected& expected,
          const FileLayout& layout, const Contents& matrix)
      : reader_(reader),
        lines_(head.lines),
        is_whole_file_(head.is_whole_file),
        expected_(expected),
        layout_(layout),
        matrix_(matrix) {}

  TablePlan plan() {
    plan_.decimal_mark = layout_.decimal_mark != 0 || !matrix_.mark.is_named ? layout_.decimal_mark
                                                                             : matrix_.mark.mark;
    separators_ = possible_separators(reader_, lines_.front(), plan_.decimal_mark);
    move_to(skip_titles(reader_, lines_, separators_));
    if (!find_corner()) find_header();
    refuse_scale_factors(reader_, std::span(lines_).first(first_ + 1));
    if (may_be_one_column() && is_one_column(reader_, rows(), layout_, matrix_.mark)) {
      row_ = lines_[first_].split(' ');
      has_header_ = first_ > 0 && above().width == row_.width;
    }
    find_row_names();
    if (plan_.names == Names::none && is_space(row_.separator)) refuse_hidden_gaps(reader_, rows());

    plan_.first_line = lines_[first_].number;
    plan_.skipped_line = first_ > 0 ? lines_[first_ - 1].number : 0;
    plan_.separator = row_.separator;
    plan_.indent = row_.indent;
    plan_.cols = row_.width - (plan_.names == Names::none ? 0 : 1);
    plan_.is_one_row = is_one_row();
    if (row_.width == 0) throw Refusal("{}: every cell of this row is empty", place(first_));
    if (plan_.cols == 0) throw Refusal("{}: there is only a row name here", place(first_));
    if (has_header_) plan_.headings = headings();
    note_numbered_first_row();
    refuse_row_numbers();
    return plan_;
  }

 private:
  [[nodiscard]] std::span<const HeadLine> rows() const { return std::span(lines_).subspan(first_); }
  [[nodiscard]] bool is_one_row() const { return is_whole_file_ && rows().size() == 1; }
  [[nodiscard]] std::string place(std::size_t line) const {
    return reader_.place(lines_[line].number);
  }
  [[nodiscard]] Split above() const { return lines_[first_ - 1].split(row_.separator); }

  void move_to(std::size_t line) {
    first_ = line;
    row_ = lines_[line].best_split(separators_);
  }

  // As far as the head goes.
  [[nodiscard]] Texts column(Index j) const {
    Texts cells;
    for (const HeadLine& line : rows()) cells.push_back(line.cell(row_.indent + j, row_.separator));
    return cells;
  }

  // The header's cells that stand over the numbers.
  [[nodiscard]] std::vector<std::string> headings() const {
    const Index end = above().end();
    if (end < plan_.cols || plan_.cols > kLargestOrder) return {};
    const Texts cells = lines_[first_ - 1].cells(end - plan_.cols, end, row_.separator);
    return {cells.begin(), cells.end()};
  }

  // Whether the line above the first row is a header that makes the first column names.
  [[nodiscard]] bool has_corner() const {
    if (row_.width < 2 || !(row_.is_numeric() || row_.is_named())) return false;
    const Split header = above();
    const bool is_short = header.width == row_.width - 1;
    if (is_short && header.indent == row_.indent + 1) {
      // Below a full header, numbers after an empty cell are a row that lacks one.
      return !header.is_numeric() || first_ < 2 ||
             lines_[first_ - 2].split(row_.separator).width != row_.width;
    }
    if (header.indent != row_.indent || (!is_short && header.width != row_.width)) return false;
    if (is_short && header.is_numeric() && (row_.is_named() || layout_.row_names)) return true;
    if (!counts(column(0))) return false;
    if (!is_short && is_index_title(header.first)) return true;
    // "Case 0" is a title, but pandas heads the one column of a Series with 0.
    const bool is_title = row_.width == 2 && row_.separator == ' ';
    if (!is_short && (header.first_is_number || is_title)) return false;
    const Texts cells =
        lines_[first_ - 1].cells(header.end() - row_.width + 1, header.end(), row_.separator);
    if (counts(cells) || !is_short) return counts(cells);
    // A line one word short may be a title too. A matrix's shape tells.
    if (expected_.is_square()) return !layout_.augmented;
    return cells.size() > 1 && only_number_rows({cells.begin(), cells.end()});
  }

  // A matrix that lacks its first entry would pass for a smaller one with labels.
  void refuse_missing_corner() const {
    const Split header = above();
    if (!expected_.is_square() || layout_.header || layout_.row_names || !header.is_numeric() ||
        !row_.is_numeric() || header.width > kLargestOrder)
      return;
    const Texts cells = lines_[first_ - 1].cells(header.indent, header.end(), row_.separator);
    if (counts_from(0, cells) || (could_be_names(cells) && could_be_names(column(0)))) return;
    throw Refusal("{}: the entry at (1,1) is missing, or the first row and column are labels{}",
                  place(first_ - 1), layout_.offer("header,row-names", "they are"));
  }

  // Labels may look like anything, so the rows may start before or after the first line of numbers.
  bool find_corner() {
    if (!layout_.header.value_or(true) || !layout_.row_names.value_or(true)) return false;
    const std::size_t numbers = first_;
    const Split row = row_;
    for (std::size_t line = 1; line <= numbers + 1 && line < lines_.size(); ++line) {
      move_to(line);
      if (line < numbers && row_.end() != row.end()) continue;
      has_header_ = has_corner();
      if (!has_header_) continue;
      refuse_missing_corner();
      plan_.names = Names::any;
      return true;
    }
    first_ = numbers;
    row_ = row;
    return false;
  }

  // Whether the line above could be a row with a fault. Dropping such a row mostly leaves too few,
  // but a single row is a whole right-hand side, and a single number a whole matrix.
  [[nodiscard]] bool is_below_damaged_row(bool is_single) const {
    const Split line = above();
    if (row_.separator == ' ' && line.numbers < line.near_numbers &&
        std::ranges::any_of(lines_[first_ - 1].cells(0, std::min(line.end(), kLargestOrder), ' '),
                            runs_together)) {
      return true;
    }
    if (is_single) {
      const Split own = lines_[first_ - 1].best_split(separators_);
      return (line.end() >= row_.end() && line.resembles_a_row()) ||
             (own.is_named() && own.end() >= row_.end() && own.separator != ' ');
    }
    const bool resembles =
        line.resembles_a_row() || (row_.is_named() && 2 * line.numbers >= line.width);
    return line.end() == row_.end() && resembles && (line.numbers > 0 || row_.width == 1);
  }

  void find_header() {
    const bool is_single = is_one_row();
    const bool is_promised = layout_.header.value_or(false);
    for (; !is_promised && first_ > 0 && is_below_damaged_row(is_single); --first_) {
      plan_.text_offer = layout_.offer("header", "this line is a header");
    }
    if (!layout_.header.value_or(true)) return;
    if (first_ > 0) {
      const Split header = above();
      const bool has_names =
          row_.is_named() || row_.only_first_is_quoted || layout_.row_names.value_or(false);
      has_header_ = header.width == row_.width || (has_names && header.width == row_.width - 1);
      // Names in place of a last column that is empty would leave the table square.
      if (header.width == row_.width && header.indent > row_.indent &&
          layout_.row_names.value_or(true)) {
        throw Refusal("{}: this row ends before the header's last column{}", place(first_),
                      layout_.offer("no-row-names", "the line above is only a title"));
      }
    }
    if (is_promised && !has_header_ && first_ + 1 < lines_.size()) {
      has_header_ = true;
      move_to(first_ + 1);
    }
  }

  // Whether what separates a right-hand side's cells could be part of its numbers.
  [[nodiscard]] bool may_be_one_column() const {
    if (expected_.is_square() || plan_.names == Names::any || layout_.row_names.value_or(false) ||
        separators_.size() == 1 || (row_.separator != ',' && row_.separator != ' ')) {
      return false;
    }
    const bool is_short = is_whole_file_ && std::ssize(rows()) < expected_.rows;
    if (is_short && (is_one_row() || !matrix_.mark.suggests_comma())) return false;
    const auto is_spaced = [&](std::size_t line) {
      return lines_[line].text.find(", ") != std::string_view::npos;
    };
    const bool has_two_headings = first_ > 0 && row_.separator == ',' && above().end() == 2 &&
                                  is_spaced(first_ - 1) == is_spaced(first_);
    return !has_two_headings || layout_.one_column || matrix_.mark.suggests_comma();
  }

  [[nodiscard]] bool repeats_the_matrix_names() const {
    const auto is_name = [&](std::string_view cell) { return is_among(cell, matrix_.row_names); };
    Texts cells = column(0);
    std::ranges::sort(cells);
    return !is_one_row() && std::ranges::all_of(cells, is_name) &&
           std::ranges::adjacent_find(cells) == cells.end() && !only_number_rows(matrix_.row_names);
  }

  // As in kr5,10, beside a matrix that has decimal commas.
  [[nodiscard]] bool may_split_a_number() const {
    if (row_.separator != ',' || row_.width != 2 || !matrix_.mark.suggests_comma()) return false;
    const Texts names = column(0);
    return is_digit(row_.first.back()) && !only_number_rows({names.begin(), names.end()});
  }

  void find_row_names() {
    if (layout_.row_names) plan_.names = *layout_.row_names ? Names::any : Names::none;
    if (layout_.row_names || plan_.names == Names::any || row_.width < 2) return;
    // R quotes its row names, and no number.
    const bool quoted = row_.only_first_is_quoted && parse_number<Index>(row_.first).has_value();
    if (quoted || repeats_the_matrix_names()) {
      plan_.names = Names::any;
    } else if (row_.is_named() && is_word(row_.first) && !may_split_a_number()) {
      plan_.names = Names::words;
    } else if (row_.is_named() && !runs_together(row_.first)) {
      plan_.text_offer = layout_.offer("row-names", "the first column holds names");
    }
  }

  // pandas names columns 0, 1, 2, and so may a row begin.
  void note_numbered_first_row() {
    if (has_header_ || layout_.header || plan_.cols < 2 || plan_.cols > kLargestOrder ||
        row_.separator == ' ' || rows().size() < 2)
      return;
    const auto numbers = [&](const HeadLine& line) {
      return line.cells(row_.end() - plan_.cols, row_.end(), row_.separator);
    };
    plan_.first_row_counts = counts_from(0, numbers(rows()[0]));
    plan_.first_row_stands_out = plan_.first_row_counts &&
                                 (plan_.cols > 2 || !expected_.is_square()) &&
                                 std::ranges::all_of(numbers(rows()[1]), has_decimal_mark);
  }

  // Any number of right-hand sides is possible, so the shape does not tell of row numbers.
  void refuse_row_numbers() const {
    if (expected_.is_square() || layout_.row_names || plan_.cols < 2 || rows().size() < 2) return;
    const bool has_names = plan_.names != Names::none;
    const Texts first = column(has_names ? 1 : 0);
    const Texts next = column(has_names ? 2 : 1);
    const Split line = first_ > 0 ? above() : Split{};
    bool is_headed = plan_.headings.size() > 1 && (line.separator != ' ' || line.numbers == 0);
    if (is_headed && without_digits(plan_.headings[0]) == without_digits(plan_.headings[1])) return;
    if (has_names) {
      // pandas and R number the rows of a table that has its own numbers too.
      if (!is_headed || !counts(first) || std::ranges::none_of(next, has_decimal_mark)) return;
      throw Refusal("{}: the second column may number the rows too; remove it if so{}",
                    place(first_), layout_.offer("row-names", "only the first does"));
    }
    // R's header is one cell short.
    is_headed = is_headed || (line.width == plan_.cols - 1 &&
                              (counts(first) || lines_[first_ - 1].text.starts_with(' ')));
    if (!could_number_rows(first, next, is_headed)) return;
    throw Refusal("{}: the first column is ambiguous{}", place(first_),
                  layout_.offer("row-names", "it numbers the rows", "no-row-names",
                                "it is a right-hand side"));
  }

  const TokenReader& reader_;
  const std::vector<HeadLine>& lines_;
  bool is_whole_file_;
  const Expected& expected_;
  const FileLayout& layout_;
  const Contents& matrix_;

  std::string separators_;  // those that are possible
  std::size_t first_ = 0;   // of the rows, in `lines_`
  Split row_;               // the first that is sound
  bool has_header_ = false;
  TablePlan plan_;
};

}  // namespace

TablePlan plan_table(const TokenReader& reader, const Head& head, const Expected& expected,
                     const FileLayout& layout, const Contents& matrix) {
  return Planner(reader, head, expected, layout, matrix).plan();
}

}  // namespace hotloop
