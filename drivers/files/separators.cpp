#include "drivers/files/separators.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

bool has_groups(std::string_view text) {
  return has_digit_groups(text, ',') || has_digit_groups(text, '.');
}

// As in "1 234,5".
bool has_spaced_groups(std::string_view text) {
  if (text.size() > kLongestWord || text.find(' ') == std::string_view::npos) return false;
  const char group = text.find(',') == std::string_view::npos ? ',' : '.';
  std::string marked(text);
  std::ranges::replace(marked, ' ', group);
  return text.find(group) == std::string_view::npos && has_digit_groups(marked, group);
}

}  // namespace

std::string possible_separators(const TokenReader& reader, const HeadLine& first,
                                char decimal_mark) {
  const std::string_view line = first.text.substr(first.text.starts_with('"') ? 1 : 0);
  if (line.size() < 5 || lowercase(std::string(line.substr(0, 4))) != "sep=") {
    return std::string(decimal_mark == ',' ? kSeparatorsForDecimalCommas : kSeparators);
  }
  if (std::string_view(",;\t |:").find(line[4]) == std::string_view::npos) {
    throw Refusal("{}: '{}' cannot separate numbers", reader.place(first.number),
                  excerpt(line.substr(4, 1)));
  }
  return {line[4]};
}

bool is_one_column(const TokenReader& reader, std::span<const HeadLine> rows,
                   const FileLayout& layout, const MarkEvidence& matrix) {
  const auto refuse = [&](const HeadLine& line, const std::string& advice) {
    throw Refusal("{}: '{}' is ambiguous: one number or two{}", reader.place(line.number),
                  excerpt(trimmed(line.text)), advice);
  };
  const auto is_spaced = [](const HeadLine& line) { return has_spaced_groups(trimmed(line.text)); };
  const bool has_commas = rows.front().text.find(',') != std::string_view::npos;
  if (std::ranges::all_of(rows, is_spaced) && (has_commas || matrix.suggests_comma())) {
    refuse(rows.front(), "; remove the space, or make it a semicolon");
  }

  const HeadLine* example = nullptr;  // with a comma
  bool all_pairs = true;
  bool all_grouped = true;
  bool all_plain = true;
  bool has_padding = false;  // as in 1,05: nobody writes 05 for a whole number
  for (const HeadLine& line : rows) {
    const Split words = line.split(' ');
    if (words.numbers != 1 || (words.width != 1 && !words.is_named())) return false;
    const std::string_view number = line.cell(words.width - 1, ' ');
    const bool is_pair = number.find(',') != std::string_view::npos;
    if (is_pair && example == nullptr) example = &line;
    all_pairs = all_pairs && is_pair;
    all_grouped = all_grouped && has_groups(number);
    all_plain = all_plain && is_number(number);
    const std::string_view after = number.substr(is_pair ? number.find(',') + 1 : 0);
    const bool is_padded = is_pair && after.size() > 1 && after[0] == '0' && is_digit(after[1]);
    has_padding = has_padding || (is_padded && line.text.find('"') == std::string_view::npos);
  }
  if (example == nullptr) return false;
  const char named =
      layout.decimal_mark != 0 || !matrix.is_named ? layout.decimal_mark : matrix.mark;
  if (layout.one_column || named == ',' || (named == '.' && !all_pairs)) return true;
  if (layout.decimal_mark == '.') return false;
  if (all_plain && matrix.suggests_comma()) return true;
  const bool matrix_has_points = matrix.separator == ',' || matrix.mark == '.';
  if (!all_pairs && !(all_plain && matrix_has_points)) return true;
  if (all_pairs && !all_grouped && !has_padding && matrix.separator == ',') return false;
  const bool is_thousands =
      has_digit_groups(example->cell(example->split(' ').width - 1, ' '), ',');
  refuse(
      *example,
      is_thousands && !all_plain
          ? layout.offer("one-column,decimal-point", "one", "decimal-point", "two")
          : layout.offer("decimal-comma", "one", "decimal-point",
                         is_thousands
                             ? "two, or one-column,decimal-point if the comma separates thousands"
                             : "two"));
  return false;
}

void refuse_hidden_gaps(const TokenReader& reader, std::span<const HeadLine> rows) {
  if (rows.front().text.find('\t') == std::string_view::npos) return;
  std::string model;
  const HeadLine* unlike = nullptr;
  for (const HeadLine& line : rows) {
    std::string filled;
    const std::vector<std::string> cells = split(line.text, '\t');
    for (const std::string& cell : cells) filled += trimmed(cell).empty() ? ' ' : 'x';
    if (model.empty()) model = filled;
    if (filled.size() != model.size()) return;
    const Index count = std::ranges::count(filled, 'x');
    if (count > 1 && std::ranges::any_of(cells, has_spaced_groups, trimmed)) {
      throw Refusal("{}: a space within a cell may separate thousands; remove it, or make it a tab",
                    reader.place(line.number));
    }
    if (unlike == nullptr && filled != model && count == std::ranges::count(model, 'x') &&
        count == line.split(' ').width) {
      unlike = &line;
    }
  }
  if (unlike != nullptr) {
    throw Refusal("{}: cells are empty here or in line {}, in different columns",
                  reader.place(unlike->number), rows.front().number);
  }
}

}  // namespace hotloop
