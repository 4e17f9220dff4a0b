#include "drivers/files/table_start.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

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

// The first line of numbers; else the start of the last run of named rows, since a title such as
// "Table 1" looks like one; else the first line that may be a damaged row.
void skip_titles(TableStart& start) {
  std::optional<std::size_t> named;
  std::optional<std::size_t> damaged;
  Index named_width = 0;
  for (std::size_t line = 0; line < start.lines.size(); ++line) {
    start.move_to(line);
    if (start.row.is_numeric()) return;
    if (start.row.is_named() && (!named || (start.row.width != named_width && line - *named < 4))) {
      named = line;
      named_width = start.row.width;
    }
    if (!damaged && start.row.resembles_a_row()) damaged = line;
  }
  if (!named && !damaged) {
    throw Refusal("{}: expected a %%MatrixMarket banner or a table of numbers, but found '{}'",
                  start.place(0), excerpt(start.lines.front().text));
  }
  start.move_to(named ? *named : *damaged);
}

// MATLAB and Octave display a matrix below a factor that all its entries share.
void refuse_scale_factors(const TableStart& start) {
  for (std::size_t line = 0; line < start.first; ++line) {
    const std::string_view text = trimmed(start.lines[line].text);
    if ((text.ends_with('*') && is_number(trimmed(text.substr(0, text.size() - 1)))) ||
        lowercase(std::string(text)).find("common scale factor") != std::string::npos) {
      throw Refusal("{}: '{}' scales a display, which has lost digits; save the matrix instead",
                    start.place(line), excerpt(text));
    }
  }
}

// Any run of spaces and tabs separates numbers, unless the tabs show that they alone do.
void refuse_hidden_gaps(const TableStart& start) {
  const auto pattern = [&](std::size_t line) {
    std::string filled;
    for (const std::string& cell : split(start.lines[line].text, '\t'))
      filled += trimmed(cell).empty() ? ' ' : 'x';
    return filled;
  };
  if ((start.row.separator != ' ' && start.row.separator != '\t') ||
      start.lines[start.first].text.find('\t') == std::string_view::npos)
    return;
  const std::string model = pattern(start.first);
  std::optional<std::size_t> unlike;
  for (std::size_t line = start.first; line < start.lines.size(); ++line) {
    const std::string own = pattern(line);
    if (own.size() != model.size()) return;
    const Index cells = std::count(own.begin(), own.end(), 'x');
    if (own != model && !unlike && start.lines[line].split(' ').width == cells) unlike = line;
    if (cells > 1 && has_spaced_thousands(start.lines[line].text)) {
      throw Refusal("{}: a space within a cell may separate thousands; remove it, or make it a tab",
                    start.place(line));
    }
  }
  if (unlike &&
      start.lines[*unlike].split(' ').width == start.lines[start.first].split(' ').width &&
      start.row.is_numeric()) {
    throw Refusal("{}: cells are empty here or in line {}, in different columns",
                  start.place(*unlike), start.lines[start.first].number);
  }
}

// Lines like "1,234.5" or "1.234,5" are one number each, or two.
void refuse_grouped_digits(const TableStart& start, const FileLayout& layout) {
  const auto is_grouped = [](const HeadLine& line) {
    const std::string_view text = trimmed(line.text);
    return !is_number(text) && (has_digit_groups(text, ',') || has_digit_groups(text, '.'));
  };
  const auto is_one_number = [&](const HeadLine& line) {
    return is_grouped(line) || is_number(trimmed(line.text));
  };
  const auto rows = start.lines.begin() + static_cast<std::ptrdiff_t>(start.first);
  const auto grouped = std::find_if(rows, start.lines.end(), is_grouped);
  if (grouped == start.lines.end() || !std::all_of(rows, start.lines.end(), is_one_number)) return;
  throw Refusal("{}: '{}' is ambiguous: one number or two; remove the thousands separators{}",
                start.place(grouped - start.lines.begin()), excerpt(trimmed(grouped->text)),
                layout.offer("decimal-point", "two"));
}

// A right-hand side of lines like "1,5" is two columns of whole numbers, or one of fractions.
void settle_lone_commas(TableStart& start, const Expected& expected, const FileLayout& layout) {
  if (expected.is_square() || layout.decimal_mark != 0 || start.separators.size() == 1 ||
      start.row.separator != ',' || layout.row_names.value_or(false)) {
    return;
  }
  if (expected.rows == 2 && start.first + 1 == start.lines.size()) return;
  const bool has_two_titles =
      start.first > 0 &&
      start.split(start.first - 1).indent + start.split(start.first - 1).width == 2;
  if (has_two_titles && layout.matrix_separator != ';') return;
  refuse_grouped_digits(start, layout);
  bool all_pairs = true;
  for (std::size_t line = start.first; line < start.lines.size(); ++line) {
    if (!is_number(trimmed(start.lines[line].text))) return;
    all_pairs = all_pairs && start.split(line).width == 2;
  }
  const std::string text = excerpt(trimmed(start.lines[start.first].text));
  if (layout.matrix_separator == ';' || !all_pairs) {
    start.separators = kSeparatorsForDecimalCommas;
    start.move_to(start.first);
  } else if (layout.matrix_separator == ',') {
    warn(fmt::format("{}: '{}' is read as two columns{}", start.place(start.first), text,
                     layout.offer("decimal-comma", "it is one number")));
  } else {
    throw Refusal("{}: '{}' is ambiguous: one number or two; use decimal points{}",
                  start.place(start.first), text,
                  layout.offer("decimal-comma", "one, or decimal-point if two"));
  }
}

}  // namespace

TableStart find_table_start(const TokenReader& reader, const Head& head, const Expected& expected,
                            const FileLayout& layout) {
  TableStart start{reader, head.lines};
  if (layout.decimal_mark == ',') start.separators = kSeparatorsForDecimalCommas;
  if (const auto declared = declared_separator(head.lines.front().text)) {
    if (std::string_view(",;\t |:").find(*declared) == std::string_view::npos) {
      throw Refusal("{}: '{}' cannot separate numbers", start.place(0), excerpt({&*declared, 1}));
    }
    start.separators = std::string(1, *declared);
  }
  skip_titles(start);
  refuse_scale_factors(start);
  refuse_hidden_gaps(start);
  settle_lone_commas(start, expected, layout);
  return start;
}

}  // namespace hotloop
