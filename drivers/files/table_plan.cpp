#include "drivers/files/table_plan.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Names = TablePlan::Names;

// In order of precedence. They differ in whether "1,5" is two numbers or one.
constexpr std::string_view kSeparators = ";\t, ";
constexpr std::string_view kSeparatorsForDecimalCommas = ";\t ,";

bool is_index_title(std::string_view cell) {
  return is_among(lowercase(std::string(cell.substr(0, 16))),
                  {"unnamed: 0", "index", "idx", "id", "row", "rows", "row.names", "no", "no."});
}

// Excel's "sep=;".
std::optional<char> declared_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || lowercase(std::string(line.substr(0, 4))) != "sep=") return std::nullopt;
  return line[4];
}

// As in "1 234,5".
bool has_spaced_thousands(std::string_view line) {
  const auto digit = [&](std::size_t at) { return at < line.size() && is_digit(line[at]); };
  for (std::size_t at = line.find(' ', 1); at < line.size(); at = line.find(' ', at + 1)) {
    if (digit(at - 1) && digit(at + 1) && digit(at + 2) && digit(at + 3) && !digit(at + 4))
      return true;
  }
  return false;
}

class Planner {
 public:
  Planner(const TokenReader& reader, const Head& head, const Expected& expected,
          const FileLayout& layout)
      : reader_(reader), head_(head), lines_(head.lines), expected_(expected), layout_(layout) {}

  TablePlan plan() {
    if (layout_.decimal_mark == ',') separators_ = kSeparatorsForDecimalCommas;
    if (const auto declared = declared_separator(lines_.front().text)) {
      if (std::string_view(",;\t |:").find(*declared) == std::string_view::npos) {
        throw Refusal("{}: '{}' cannot separate numbers", place(0), excerpt({&*declared, 1}));
      }
      separators_ = std::string(1, *declared);
    }
    find_first_row();
    refuse_scale_factors();
    refuse_hidden_gaps();
    settle_lone_commas();
    find_header();
    find_row_names();

    plan_.first_line = lines_[first_].number;
    plan_.skipped_line = first_ > 0 ? lines_[first_ - 1].number : 0;
    plan_.cols = row_.width - (plan_.names == Names::none ? 0 : 1);
    plan_.is_one_row = head_.is_whole_file && first_ + 1 == lines_.size();
    plan_.first_row_may_be_header =
        !plan_.has_header && !layout_.header && plan_.cols > 1 && row_.separator != ' ' &&
        lines_[first_].counts_from(0, row_.separator, row_.width - plan_.cols);
    // People mix tabs with spaces. Only a name could hold a space.
    const bool any_space = row_.separator == '\t' && plan_.names == Names::none;
    plan_.separator = any_space ? ' ' : row_.separator;
    plan_.indent = any_space ? 0 : row_.indent;
    if (plan_.cols == 0) throw Refusal("{}: there is only a row name here", place(first_));
    return plan_;
  }

 private:
  [[nodiscard]] std::string place(std::size_t line) const {
    return reader_.place(lines_[line].number);
  }
  [[nodiscard]] Split split(std::size_t line) const { return lines_[line].split(row_.separator); }
  void start_at(std::size_t line) {
    first_ = line;
    row_ = lines_[line].best_split(separators_);
  }

  // The first line of numbers; else the start of the last run of named rows, since a title such as
  // "Table 1" looks like one; else the first line that may be a damaged row.
  void find_first_row() {
    std::optional<std::size_t> named;
    std::optional<std::size_t> damaged;
    Index named_width = 0;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      start_at(line);
      if (row_.is_numeric()) return;
      if (row_.is_named() && (!named || (row_.width != named_width && line - *named < 4))) {
        named = line;
        named_width = row_.width;
      }
      if (!damaged && 2 * row_.near_numbers + (row_.first_is_number ? 1 : 0) > row_.width)
        damaged = line;
    }
    if (!named && !damaged) {
      throw Refusal("{}: expected a %%MatrixMarket banner or a table of numbers, but found '{}'",
                    place(0), excerpt(lines_.front().text));
    }
    start_at(named ? *named : *damaged);
  }

  // MATLAB and Octave display a matrix below a factor that all its entries share.
  void refuse_scale_factors() const {
    for (std::size_t line = 0; line < first_; ++line) {
      const std::string_view text = trimmed(lines_[line].text);
      if ((text.ends_with('*') && is_number(trimmed(text.substr(0, text.size() - 1)))) ||
          lowercase(std::string(text)).find("common scale factor") != std::string::npos) {
        throw Refusal("{}: '{}' scales a display, which has lost digits; save the matrix instead",
                      place(line), excerpt(text));
      }
    }
  }

  // Any run of spaces and tabs separates numbers, unless the tabs show that they alone do.
  void refuse_hidden_gaps() const {
    const auto pattern = [&](std::size_t line) {
      std::string filled;
      for (const std::string& cell : hotloop::split(lines_[line].text, '\t'))
        filled += trimmed(cell).empty() ? ' ' : 'x';
      return filled;
    };
    if ((row_.separator != ' ' && row_.separator != '\t') ||
        lines_[first_].text.find('\t') == std::string_view::npos)
      return;
    const std::string first = pattern(first_);
    std::optional<std::size_t> unlike;
    for (std::size_t line = first_; line < lines_.size(); ++line) {
      const std::string own = pattern(line);
      if (own.size() != first.size()) return;
      const Index cells = std::count(own.begin(), own.end(), 'x');
      if (own != first && !unlike && lines_[line].split(' ').width == cells) unlike = line;
      if (cells > 1 && has_spaced_thousands(lines_[line].text)) {
        throw Refusal(
            "{}: a space within a cell may separate thousands; remove it, or make it a tab",
            place(line));
      }
    }
    if (unlike && lines_[*unlike].split(' ').width == lines_[first_].split(' ').width &&
        row_.is_numeric()) {
      throw Refusal("{}: cells are empty here or in line {}, in different columns", place(*unlike),
                    lines_[first_].number);
    }
  }

  // Lines like "1,234.5" or "1.234,5" are one number each, or two.
  void refuse_grouped_digits() const {
    const auto is_grouped = [](const HeadLine& line) {
      const std::string_view text = trimmed(line.text);
      return !is_number(text) && (has_digit_groups(text, ',') || has_digit_groups(text, '.'));
    };
    const auto is_one_number = [&](const HeadLine& line) {
      return is_grouped(line) || is_number(trimmed(line.text));
    };
    const auto rows = lines_.begin() + static_cast<std::ptrdiff_t>(first_);
    const auto grouped = std::find_if(rows, lines_.end(), is_grouped);
    if (grouped == lines_.end() || !std::all_of(rows, lines_.end(), is_one_number)) return;
    throw Refusal("{}: '{}' is ambiguous: one number or two; remove the thousands separators{}",
                  reader_.place(grouped->number), excerpt(trimmed(grouped->text)),
                  layout_.offer("decimal-point", "two"));
  }

  // A right-hand side of lines like "1,5" is two columns of whole numbers, or one of fractions.
  void settle_lone_commas() {
    if (expected_.is_square() || layout_.decimal_mark != 0 || separators_.size() == 1 ||
        row_.separator != ',' || layout_.row_names.value_or(false)) {
      return;
    }
    if (expected_.rows == 2 && first_ + 1 == lines_.size()) return;
    const bool has_two_titles =
        first_ > 0 && split(first_ - 1).indent + split(first_ - 1).width == 2;
    if (has_two_titles && layout_.matrix_separator != ';') return;
    refuse_grouped_digits();
    bool all_pairs = true;
    for (std::size_t line = first_; line < lines_.size(); ++line) {
      if (!is_number(trimmed(lines_[line].text))) return;
      all_pairs = all_pairs && split(line).width == 2;
    }
    const std::string text = excerpt(trimmed(lines_[first_].text));
    if (layout_.matrix_separator == ';' || !all_pairs) {
      separators_ = kSeparatorsForDecimalCommas;
      start_at(first_);
    } else if (layout_.matrix_separator == ',') {
      warn(fmt::format("{}: '{}' is read as two columns{}", place(first_), text,
                       layout_.offer("decimal-comma", "it is one number")));
    } else {
      throw Refusal("{}: '{}' is ambiguous: one number or two; use decimal points{}", place(first_),
                    text, layout_.offer("decimal-comma", "one, or decimal-point if two"));
    }
  }

  // 0 or 1, if the rows from `line` on open with numbers that count from there.
  [[nodiscard]] std::optional<Index> first_column_counts(std::size_t line, char separator) const {
    const Index start = lines_[line].split(separator).first == "0" ? 0 : 1;
    for (std::size_t i = line; i < lines_.size(); ++i) {
      const Index name = start + static_cast<Index>(i - line);
      if (lines_[i].split(separator).first != std::to_string(name)) return std::nullopt;
    }
    return start;
  }
  [[nodiscard]] bool counts(std::size_t line, char separator, Index skipped) const {
    return lines_[line].counts_from(0, separator, skipped) ||
           lines_[line].counts_from(1, separator, skipped);
  }

  // Whether what was taken for the first row is a header of numbers.
  [[nodiscard]] bool first_row_is_header() const {
    if (first_ + 1 == lines_.size() || plan_.has_header) return false;
    if (layout_.header) return *layout_.header;
    if (row_.is_named()) return is_index_title(row_.first) && counts(first_, row_.separator, 1);
    const Split next = lines_[first_ + 1].best_split(separators_);
    if (!row_.is_numeric() || next.width != row_.width + 1) return false;
    // Below an empty corner, R quotes its row names and pandas counts them from 0.
    if (row_.indent == next.indent + 1 &&
        (next.only_first_is_quoted || first_column_counts(first_ + 1, next.separator) == 0))
      return true;
    return next.is_named() || layout_.row_names.value_or(false) ||
           (counts(first_, next.separator, 0) && first_column_counts(first_ + 1, next.separator));
  }

  // Whether a line as wide as the rows is one of them, with a cell that is not a number.
  [[nodiscard]] bool is_damaged_row(std::size_t line) const {
    const Split cells = split(line);
    if (cells.width + cells.indent != row_.width + row_.indent) return false;
    if (cells.is_named() && counts(line, row_.separator, 1) &&
        first_column_counts(line + 1, row_.separator)) {
      return false;
    }
    // "Table 1" is a title, but "1,NA" is a row.
    return 2 * cells.near_numbers + (cells.first_is_number ? 1 : 0) > cells.width;
  }

  void find_header() {
    while (!layout_.header.value_or(false) && first_ > 0 && is_damaged_row(first_ - 1)) --first_;
    if (first_ > 0 && layout_.header.value_or(true)) {
      const Index width = split(first_ - 1).width;
      plan_.has_header = width == row_.width || width == row_.width - 1;
    }
    // A title may be one cell short as well, so that is no reason to keep a header of numbers.
    if (plan_.has_header && split(first_ - 1).width < row_.width && row_.is_numeric() &&
        !layout_.header && split(first_ - 1).indent == row_.indent) {
      plan_.has_header = first_column_counts(first_, row_.separator).has_value();
    }
    if (!first_row_is_header()) return;
    plan_.has_header = true;
    start_at(first_ + 1);
  }

  void find_row_names() {
    if (layout_.row_names) {
      plan_.names = *layout_.row_names ? Names::any : Names::none;
      return;
    }
    if (row_.width < 2) return;
    const Split header = plan_.has_header ? split(first_ - 1) : Split{};
    const bool short_header = plan_.has_header && header.width == row_.width - 1;
    const bool empty_corner = short_header && header.indent == row_.indent + 1;
    const bool titled_corner =
        plan_.has_header && !short_header &&
        (is_index_title(header.first) || (header.is_named() && header.width > 2));
    // Row names in place of a last column that is empty would leave the table square.
    if (plan_.has_header && !short_header && header.indent > row_.indent) {
      throw Refusal("{}: this row ends before the header's last column{}", place(first_),
                    layout_.offer("no-row-names", "the line above is only a title"));
    }
    // R quotes its row names, and no number.
    const bool quoted = row_.only_first_is_quoted && parse_number<Index>(row_.first).has_value();

    if (quoted || (empty_corner && !header.is_numeric())) {
      plan_.names = Names::any;
    } else if (!row_.first_is_number) {
      if (row_.is_named()) plan_.names = Names::words;
    } else if (short_header || titled_corner) {
      const auto start = first_column_counts(first_, row_.separator);
      if (!start) return;
      plan_.names = Names::counting;
      plan_.first_name = *start;
      // The line above could be a title, and any number of right-hand sides is possible.
      if (!empty_corner && !titled_corner && !header.is_numeric()) {
        warn(fmt::format("{}: the first column is read as row numbers{}", place(first_),
                         layout_.offer("no-row-names", "it is data")));
      }
    }
  }

  const TokenReader& reader_;
  const Head& head_;
  const std::vector<HeadLine>& lines_;
  const Expected& expected_;
  const FileLayout& layout_;
  std::string separators_{kSeparators};
  std::size_t first_ = 0;  // of the rows, in `lines_`
  Split row_;              // the first that could be split
  TablePlan plan_;
};

}  // namespace

TablePlan plan_table(const TokenReader& reader, const Head& head, const Expected& expected,
                     const FileLayout& layout) {
  return Planner(reader, head, expected, layout).plan();
}

}  // namespace hotloop
