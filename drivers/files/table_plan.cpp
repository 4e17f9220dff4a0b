#include "drivers/files/table_plan.hpp"

#include <cctype>
#include <span>
#include <utility>

#include "drivers/files/cells.hpp"
#include "drivers/files/table_start.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Names = TablePlan::Names;

bool is_index_title(std::string_view cell) {
  return is_among(lowercase(std::string(cell.substr(0, 16))),
                  {"unnamed: 0", "index", "idx", "id", "row", "rows", "row.names", "no", "no."});
}

// A number and a unit, as in 400nm or 20 °C. One letter could be a slip, or the f of 1.5f.
bool is_quantity(std::string_view cell) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const auto is_in_unit = [&](unsigned char c) { return is_letter(c) || c >= 0x80; };
  const std::size_t unit = cell.rend() - std::find_if_not(cell.rbegin(), cell.rend(), is_in_unit);
  return unit + 2 <= cell.size() && is_letter(cell.back()) &&
         is_number(trimmed(cell.substr(0, unit)));
}

bool are_rising_years(std::span<const std::string_view> cells) {
  Index last = 1899;
  for (const std::string_view cell : cells) {
    const Index year = parse_number<Index>(cell).value_or(0);
    if (year <= std::exchange(last, year) || year > 2100) return false;
  }
  return true;
}

class Planner : TableStart {
 public:
  Planner(TableStart start, const Expected& expected, const FileLayout& layout)
      : TableStart(std::move(start)), expected_(expected), layout_(layout) {}

  TablePlan plan(bool is_whole_file) {
    find_header();
    find_row_names();

    plan_.first_line = lines[first].number;
    plan_.skipped_line = first > 0 ? lines[first - 1].number : 0;
    plan_.cols = row.width - (plan_.names == Names::none ? 0 : 1);
    plan_.is_one_row = is_whole_file && first + 1 == lines.size();
    plan_.possible_header = possible_header();
    // People mix tabs with spaces. Only a name could hold a space.
    const bool any_space = row.separator == '\t' && plan_.names == Names::none;
    plan_.separator = any_space ? ' ' : row.separator;
    plan_.indent = any_space ? 0 : row.indent;
    if (plan_.cols == 0) throw Refusal("{}: there is only a row name here", place(first));
    return plan_;
  }

 private:
  // 0 or 1, if the rows from `line` on open with numbers that count from there.
  [[nodiscard]] std::optional<Index> first_column_counts(std::size_t line, char separator) const {
    const Index start = lines[line].split(separator).first == "0" ? 0 : 1;
    for (std::size_t i = line; i < lines.size(); ++i) {
      const Index name = start + static_cast<Index>(i - line);
      if (lines[i].split(separator).first != std::to_string(name)) return std::nullopt;
    }
    return start;
  }
  [[nodiscard]] bool counts(std::size_t line, char separator, Index skipped) const {
    return lines[line].counts_from(0, separator, skipped) ||
           lines[line].counts_from(1, separator, skipped);
  }

  // pandas heads the one column of a Series with 0. Only a right-hand side can be one.
  [[nodiscard]] bool heads_a_series(std::size_t line, char separator) const {
    const Split cells = lines[line].split(separator);
    return !expected_.is_square() && separator != ' ' && cells.indent + cells.width == 2 &&
           lines[line].counts_from(0, separator, cells.width - 1);
  }

  [[nodiscard]] std::string possible_header() const {
    if (plan_.has_header || layout_.header || plan_.cols < 2 || row.separator == ' ') return "";
    if (lines[first].counts_from(0, row.separator, row.width - plan_.cols)) return "0, 1, ...";
    // Programs that write row names write a header too.
    const std::vector<std::string_view> cells = lines[first].filled_cells(row.separator);
    if (plan_.names != Names::words || std::ssize(cells) != row.width ||
        !are_rising_years(std::span(cells).subspan(1)))
      return "";
    return fmt::format("{}, {}, ...", cells[1], cells[2]);
  }

  // Whether what was taken for the first row is a header of numbers.
  [[nodiscard]] bool first_row_is_header() const {
    if (first + 1 == lines.size()) return false;
    const Split next = lines[first + 1].best_split(separators);
    if (row.width == 1 && next.width == 2 && heads_a_series(first, next.separator)) {
      return layout_.header.value_or(true);  // even below a title
    }
    if (plan_.has_header) return false;
    if (layout_.header) return *layout_.header;
    if (row.is_named()) return is_index_title(row.first) && counts(first, row.separator, 1);
    if (!row.is_numeric() || next.width != row.width + 1) return false;
    // Below an empty corner, R quotes its row names and pandas counts them from 0.
    if (row.indent == next.indent + 1 &&
        (next.only_first_is_quoted || first_column_counts(first + 1, next.separator) == 0)) {
      return true;
    }
    return next.is_named() || layout_.row_names.value_or(false) ||
           (counts(first, next.separator, 0) && first_column_counts(first + 1, next.separator));
  }

  // Whether a line as wide as the rows is one of them, with a cell that is not a number.
  [[nodiscard]] bool is_damaged_row(std::size_t line) const {
    const Split cells = split(line);
    if (cells.width + cells.indent != row.width + row.indent) return false;
    if (cells.is_named() && counts(line, row.separator, 1) &&
        first_column_counts(line + 1, row.separator)) {
      return false;
    }
    return cells.resembles_a_row();
  }

  // Two or more and nothing else, but perhaps a title for the row names.
  [[nodiscard]] bool has_quantities(std::size_t line) const {
    const std::vector<std::string_view> cells = lines[line].filled_cells(row.separator);
    const auto from = cells.begin() + (could_be_a_value(cells.front()) ? 0 : 1);
    return cells.end() - from >= 2 && std::all_of(from, cells.end(), is_quantity);
  }

  void find_header() {
    const std::size_t sound = first;
    while (!layout_.header.value_or(false) && first > 0 && is_damaged_row(first - 1)) --first;
    // If that line was data after all, the table is a row short and is refused. But a right-hand
    // side may be a single row.
    if (first < sound && first + 2 < lines.size() && !layout_.header && has_quantities(first) &&
        !has_quantities(first + 1)) {
      ++first;
    }
    plan_.first_row_is_damaged = first < sound;
    if (first > 0 && layout_.header.value_or(true)) {
      const Index width = split(first - 1).width;
      plan_.has_header = width == row.width || width == row.width - 1;
    }
    // A title may be one cell short as well, so that is no reason to keep a header of numbers.
    if (plan_.has_header && split(first - 1).width < row.width && row.is_numeric() &&
        !layout_.header && split(first - 1).indent == row.indent) {
      plan_.has_header = first_column_counts(first, row.separator).has_value();
    }
    if (!first_row_is_header()) return;
    plan_.has_header = true;
    move_to(first + 1);
  }

  void find_row_names() {
    if (layout_.row_names) {
      plan_.names = *layout_.row_names ? Names::any : Names::none;
      return;
    }
    if (row.width < 2) return;
    const Split header = plan_.has_header ? split(first - 1) : Split{};
    const bool short_header = plan_.has_header && header.width == row.width - 1;
    const bool series = plan_.has_header && heads_a_series(first - 1, row.separator);
    const bool empty_corner = short_header && header.indent == row.indent + 1;
    const bool titled_corner =
        plan_.has_header && !short_header &&
        (is_index_title(header.first) || (header.is_named() && (header.width > 2 || series)));
    // Row names in place of a last column that is empty would leave the table square.
    if (plan_.has_header && !short_header && header.indent > row.indent) {
      throw Refusal("{}: this row ends before the header's last column{}", place(first),
                    layout_.offer("no-row-names", "the line above is only a title"));
    }
    // R quotes its row names, and no number.
    const bool quoted = row.only_first_is_quoted && parse_number<Index>(row.first).has_value();

    if (quoted || (empty_corner && (!header.is_numeric() || series))) {
      plan_.names = Names::any;
    } else if (!row.first_is_number) {
      if (row.is_named()) plan_.names = Names::words;
    } else if (short_header || titled_corner) {
      const auto start = first_column_counts(first, row.separator);
      if (!start) return;
      plan_.names = Names::counting;
      plan_.first_name = *start;
      // The line above could be a title, and any number of right-hand sides is possible.
      if (!empty_corner && !titled_corner && !header.is_numeric()) {
        warn(fmt::format("{}: the first column is read as row numbers{}", place(first),
                         layout_.offer("no-row-names", "it is data")));
      }
    }
  }

  const Expected& expected_;
  const FileLayout& layout_;
  TablePlan plan_;
};

}  // namespace

TablePlan plan_table(const TokenReader& reader, const Head& head, const Expected& expected,
                     const FileLayout& layout) {
  return Planner(find_table_start(reader, head, expected, layout), expected, layout)
      .plan(head.is_whole_file);
}

}  // namespace hotloop
