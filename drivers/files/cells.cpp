#include "drivers/files/cells.hpp"

#include <cctype>

#include "drivers/files/token_reader.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Spreadsheets write these for a formula that failed: #N/A, and in any language the likes of #REF!.
bool is_error_value(std::string_view text) {
  const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  return text.starts_with("#N/A") ||
         (end > 1 && end < text.size() && (text[end] == '!' || text[end] == '?'));
}

// After a cell, a percent sign with no word behind it belongs to the number: "5 %".
bool starts_comment(std::string_view text) {
  if (text.starts_with('#')) return !is_error_value(text);
  if (!text.starts_with('%')) return false;
  const std::size_t word = text.find_first_not_of("% \t");
  return word < text.size() && std::isalpha(static_cast<unsigned char>(text[word])) != 0;
}

}  // namespace

bool has_content(std::string_view line) {
  if (line.size() >= kLongestLine) return true;
  line = trimmed(line);
  return !line.starts_with('%') && !starts_comment(line) &&
         line.find_first_not_of(" \t,;\"\x1A") != std::string_view::npos;  // 1A ends DOS's files
}

bool is_word(std::string_view cell) {
  // In UTF-8, C2 and E2 open signs and punctuation. R prints the name of a row as [1,].
  const auto* first = std::find_if(cell.begin(), cell.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '[' || (c > 0xC2 && c != 0xE2);
  });
  const bool is_amount = cell.find('$') != std::string_view::npos && is_digit(cell.back());  // R$5
  return first != cell.end() && !is_digit(*first) && !is_amount && !cell.starts_with('#') &&
         !is_number(cell) &&
         !is_among(lowercase(std::string(cell.substr(0, 8))),
                   {"na", "n/a", "<na>", "null", "none", "missing"});
}

std::optional<std::string_view> Cells::take_quoted() {
  const char quote = rest_.front();
  std::size_t closing = rest_.find(quote, 1);
  while (closing < rest_.size() - 1 && rest_[closing + 1] == quote) {
    closing = rest_.find(quote, closing + 2);
  }
  if (closing == std::string_view::npos) return std::nullopt;
  std::size_t end = closing + 1;
  while (end < rest_.size() && !separates(rest_[end]) && is_padding(rest_[end])) ++end;
  const bool separated = end < rest_.size() && separates(rest_[end]);
  if (!separated && end < rest_.size() && !starts_comment(rest_.substr(end))) return std::nullopt;
  const std::string_view cell = trimmed(rest_.substr(1, closing - 1));
  rest_.remove_prefix(separated ? end + 1 : end);
  return cell;
}

std::optional<std::string_view> Cells::next() {
  const bool opens_a_cell = rest_.starts_with('#') && rest_.size() < line_length_ &&
                            (separator_ == ',' || separator_ == ';') &&
                            rest_.data()[-1] == separator_;
  skip_padding();
  if (rest_.empty() || (starts_comment(rest_) && !opens_a_cell)) return std::nullopt;
  quoted_ = rest_.front() == '"' || rest_.front() == '\'';
  if (quoted_) {
    if (const auto cell = take_quoted()) return cell;
    quoted_ = false;
  }
  std::size_t end = 0;
  while (end < rest_.size() && !separates(rest_[end]) &&
         !(is_padding(rest_[end]) && starts_comment(rest_.substr(end + 1)))) {
    ++end;
  }
  const std::string_view cell = trimmed(rest_.substr(0, end));
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  return cell;
}

}  // namespace hotloop
