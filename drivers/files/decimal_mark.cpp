#include "drivers/files/decimal_mark.hpp"

namespace hotloop {
namespace {

const char* word_for(char mark) { return mark == '.' ? "decimal-point" : "decimal-comma"; }
char other_than(char mark) { return mark == '.' ? ',' : '.'; }

}  // namespace

std::string_view DecimalMark::respell(std::string_view line) {
  const char point = found_.is_shown && found_.mark == '.' ? '.' : '?';
  const char comma = found_.is_shown && found_.mark == ',' && found_.separator != ',' ? '.' : ',';
  respelled_.resize(line.size());
  std::transform(line.begin(), line.end(), respelled_.begin(), [=](char c) {
    const char exponent = static_cast<char>(c | 0x20) == 'd' ? 'e' : c;
    const char pointed = c == '.' ? point : exponent;
    return c == ',' ? comma : pointed;
  });
  return respelled_;
}

std::string_view DecimalMark::inspect(std::string_view cell, Index position) {
  const auto* at =
      std::find_if(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ','; });
  if (at == cell.end()) return cell;
  const char mark = *at;
  const bool grouped = has_digit_groups(cell, mark);
  if (found_.is_named && mark != found_.mark && grouped) {
    ungrouped_ = cell;
    std::erase(ungrouped_, mark);
    return ungrouped_;
  }
  const bool is_foreign = found_.mark != 0 && mark != found_.mark;
  if (grouped && (is_foreign || cell.end() - at > 4)) {
    reader_.refuse("'{}' seems to separate thousands; save the numbers without that{}",
                   excerpt(cell), layout_.offer(word_for(other_than(mark)), "it does"));
  }
  if ((found_.is_shown && !is_foreign) || !(grouped || is_number(cell))) return cell;
  if (is_foreign && found_.is_named) {
    reader_.refuse("'{}' does not have the {} that was named{}", excerpt(cell),
                   word_for(found_.mark), layout_.offer(word_for(mark), "this file differs"));
  }
  if (is_foreign) {
    reader_.refuse("'{}' and '{}' in line {} have different decimal marks; use one{}",
                   excerpt(cell), first_cell_, first_line_,
                   layout_.offer(word_for(mark), "the other separates thousands"));
  }
  if (found_.mark == 0) {
    found_.mark = mark;
    first_cell_ = excerpt(cell);
    first_line_ = reader_.line();
  }
  // Doubt is slow, so it ends once this many numbers have had the mark that their separator leads
  // one to expect.
  constexpr Index kEnough = 1000;
  const bool is_expected = (mark == ',') == (found_.separator == ';') &&
                           (found_.separator != '\t' || doubtful_ == position);
  found_.is_shown = !grouped || (++doubtful_ >= kEnough && is_expected);
  return cell;
}

MarkEvidence DecimalMark::evidence(Index numbers) const {
  MarkEvidence found = found_;
  found.has_whole_numbers = !found.is_shown && doubtful_ < numbers;
  if (found.mark == 0 || found.is_shown) return found;
  found.doubt =
      fmt::format("{}: '{}' is ambiguous: its {} is a decimal mark, or separates thousands{}",
                  reader_.place(first_line_), first_cell_, found.mark == '.' ? "point" : "comma",
                  layout_.offer(word_for(found.mark), "the first", word_for(other_than(found.mark)),
                                "the second"));
  return found;
}

void refuse_doubtful_mark(const MarkEvidence& own, const MarkEvidence& other) {
  if (own.mark == 0 || own.is_shown) return;
  const bool has_semicolons = own.separator == ';' || other.separator == ';';
  // Spreadsheets write tabs in every country. Three decimals throughout are a fixed format.
  const bool is_open = (own.separator == '\t' || other.separator == '\t') &&
                       (own.has_whole_numbers || other.has_whole_numbers);
  const bool is_settled = other.is_shown    ? other.mark == own.mark
                          : own.mark == ',' ? has_semicolons
                                            : !has_semicolons && !is_open;
  if (!is_settled) throw Refusal("{}", own.doubt);
}

}  // namespace hotloop
