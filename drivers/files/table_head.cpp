#include "drivers/files/table_head.hpp"

#include "drivers/files/cells.hpp"

namespace hotloop {

Split HeadLine::split(char separator) const {
  Split result;
  result.separator = separator;
  Cells cells(text, separator);
  Index position = 0;
  while (const auto cell = cells.next()) {
    ++position;
    if (cell->empty()) continue;
    const bool numeric =
        is_number(*cell) || has_digit_groups(*cell, ',') || has_digit_groups(*cell, '.');
    if (result.width == 0) {
      result.indent = position - 1;
      result.first = *cell;
      result.first_is_number = numeric;
      result.only_first_is_quoted = cells.was_quoted();
    } else if (cells.was_quoted()) {
      result.only_first_is_quoted = false;
    }
    result.width = position - result.indent;
    if (numeric) ++result.numbers;
    if (numeric || starts_like_number(*cell)) ++result.near_numbers;
  }
  return result;
}

Split HeadLine::best_split(std::string_view separators) const {
  std::optional<Split> best;
  for (const char separator : separators) {
    const bool optional = separator != ' ' && separators.size() > 1;
    if (optional && text.find(separator) == std::string_view::npos) continue;
    const Split candidate = split(separator);
    if (optional && separator == '\t' && candidate.width < 2) continue;  // only indentation
    if (candidate.is_numeric()) return candidate;
    if (!best || (!best->is_named() &&
                  (candidate.is_named() || candidate.near_numbers > best->near_numbers))) {
      best = candidate;
    }
  }
  return best.value();
}

std::string_view HeadLine::cell(Index position, char separator) const {
  return cells(position, position + 1, separator).front();
}

std::vector<std::string_view> HeadLine::cells(Index begin, Index end, char separator) const {
  std::vector<std::string_view> found;
  Cells all(text, separator);
  for (Index position = 0; position < end; ++position) {
    const std::string_view next = all.next().value_or("");
    if (position >= begin) found.push_back(next);
  }
  return found;
}

Head look_ahead(TokenReader& reader) {
  for (std::size_t bytes = 1 << 14;; bytes *= 4) {
    bytes = std::min(bytes, kLongestLine);
    std::string_view text = reader.peek(bytes).substr(0, bytes);
    const bool reaches_end = text.size() < bytes;
    Head head;
    for (Index number = reader.line(); !text.empty() && head.lines.size() < kHeadLines; ++number) {
      const std::size_t left = text.size();
      const std::string_view line = take_line(text);
      if (line.size() == left && !reaches_end && line.size() < kLongestLine) break;
      if (has_content(line)) head.lines.push_back({number, line});
    }
    head.is_whole_file = reaches_end && text.empty();
    if (reaches_end || head.lines.size() == kHeadLines || bytes == kLongestLine) return head;
  }
}

}  // namespace hotloop
