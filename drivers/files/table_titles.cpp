#include "drivers/files/table_titles.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {

std::size_t skip_titles(const TokenReader& reader, std::span<const HeadLine> lines,
                        std::string_view separators) {
  constexpr std::size_t kMostTitles = 4;  // that look like named rows, as "Table 1" does
  std::optional<std::size_t> named;
  std::optional<std::size_t> damaged;
  Split row;
  Split taken;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const bool is_below_text = !row.is_named();
    row = lines[line].best_split(separators);
    if (row.is_numeric()) return line;
    const bool differs = row.width != taken.width || row.separator != taken.separator;
    const bool takes_over = row.width > taken.width || (differs && is_below_text) ||
                            (taken.separator == ' ' && row.separator != ' ' &&
                             row.first.find(' ') == std::string_view::npos);
    if (row.is_named() && (!named || (takes_over && line - *named < kMostTitles))) {
      named = line;
      taken = row;
    }
    if (!damaged && row.resembles_a_row()) damaged = line;
  }
  if (named) return *named;
  if (damaged) return *damaged;
  throw Refusal("{}: expected a %%MatrixMarket banner or a table of numbers, but found '{}'",
                reader.place(lines.front().number), excerpt(lines.front().text));
}

void refuse_scale_factors(const TokenReader& reader, std::span<const HeadLine> lines) {
  for (const HeadLine& line : lines) {
    const std::string_view text = trimmed(line.text).substr(0, kLongestWord);
    if ((text.ends_with('*') && is_number(trimmed(text.substr(0, text.size() - 1)))) ||
        lowercase(std::string(text)).find("common scale factor") != std::string::npos) {
      throw Refusal("{}: '{}' scales a display, which has lost digits; save the matrix instead",
                    reader.place(line.number), excerpt(text));
    }
  }
}

}  // namespace hotloop
