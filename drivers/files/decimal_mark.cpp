#include "drivers/files/decimal_mark.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

char other(char mark) { return mark == '.' ? ',' : '.'; }
const char* layout_word(char mark) { return mark == '.' ? "decimal-point" : "decimal-comma"; }

}  // namespace

void DecimalMark::refuse_groups(std::string_view cell, char group) const {
  reader_.refuse("'{}' seems to separate thousands; save the numbers without that{}", excerpt(cell),
                 layout_.offer(layout_word(other(group)), "it does"));
}

std::string_view DecimalMark::respell(std::string_view line) {
  const char point = certain_ && mark_ == '.' ? '.' : '?';
  const char comma = certain_ && mark_ == ',' && separator_ != ',' ? '.' : ',';
  respelled_.resize(line.size());
  std::transform(line.begin(), line.end(), respelled_.begin(), [=](char c) {
    const char exponent = static_cast<char>(c | 0x20) == 'd' ? 'e' : c;
    const char pointed = c == '.' ? point : exponent;
    return c == ',' ? comma : pointed;
  });
  return respelled_;
}

std::string_view DecimalMark::inspect(std::string_view cell) {
  const auto* found =
      std::find_if(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ','; });
  if (found == cell.end()) return cell;
  const char mark = *found;
  const bool grouped = has_digit_groups(cell, mark);
  if (layout_.decimal_mark != 0) {
    if (mark == mark_ || !grouped) return cell;
    ungrouped_ = cell;
    std::erase(ungrouped_, mark);
    return ungrouped_;
  }
  if (grouped && cell.end() - found > 4) refuse_groups(cell, mark);
  if (mark == mark_ && certain_) return cell;
  if (!is_number(cell)) return cell;

  if (mark_ == 0) {
    mark_ = mark;
    first_cell_ = excerpt(cell);
    first_line_ = reader_.line();
  } else if (mark != mark_) {
    if (grouped) refuse_groups(cell, mark);
    reader_.refuse("'{}' and '{}' in line {} have different decimal marks; use one{}",
                   excerpt(cell), first_cell_, first_line_,
                   layout_.offer(layout_word(mark), "the other separates thousands"));
  }
  // Semicolons are what spreadsheets use where the comma is the decimal mark.
  certain_ = !grouped || (mark == ',') == (separator_ == ';');
  return cell;
}

void DecimalMark::finish() const {
  if (mark_ == 0 || certain_) return;
  if (mark_ == ',') {
    throw Refusal("{}: '{}' is ambiguous: its comma may separate thousands; use decimal points{}",
                  reader_.place(first_line_), first_cell_,
                  layout_.offer("decimal-point", "it does, or decimal-comma if not"));
  }
  warn(fmt::format("{}: '{}' is read with a decimal point{}", reader_.place(first_line_),
                   first_cell_, layout_.offer("decimal-comma", "the point separates thousands")));
}

}  // namespace hotloop
