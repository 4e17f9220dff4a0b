#include "drivers/files/numeric_labels.hpp"

#include <algorithm>
#include <string>

#include "drivers/files/number.hpp"

namespace hotloop {
namespace {

struct Pattern {
  bool are_numbers = false;
  bool are_whole = false;  // and unsigned
  bool differ = false;
  bool rise = false;
  bool are_consecutive = false;  // in any order

  [[nodiscard]] bool count_up() const { return rise && are_consecutive; }
};

Pattern pattern_of(const Texts& cells) {
  if (cells.empty()) return {};
  std::vector<double> values;
  bool are_whole = true;
  for (const std::string_view cell : cells) {
    const char mark = cell.find(',') == std::string_view::npos ? '.' : ',';
    if (read_number(cell, mark, values.emplace_back()) != Reading::finite) return {};
    are_whole = are_whole && std::ranges::all_of(cell, is_digit);
  }
  const bool is_sorted = std::ranges::is_sorted(values);
  std::ranges::sort(values);
  const bool differ = std::ranges::adjacent_find(values) == values.end();
  const bool has_no_gap = values.back() - values.front() < static_cast<double>(values.size());
  return {true, are_whole, differ, differ && is_sorted, are_whole && differ && has_no_gap};
}

}  // namespace

bool counts_from(Index start, const Texts& cells) {
  return std::ranges::all_of(
      cells, [&](std::string_view cell) { return cell == std::to_string(start++); });
}

bool has_decimal_mark(std::string_view cell) { return cell.find_first_of(".,") < cell.size(); }

bool could_be_names(const Texts& cells) {
  const Pattern names = pattern_of(cells);
  return !names.are_numbers || names.rise || (names.are_whole && names.differ);
}

bool could_number_rows(const Texts& column, const Texts& next, bool is_headed) {
  const Pattern numbers = pattern_of(column);
  if (!numbers.are_whole || !numbers.differ) return false;
  if (next.back().empty()) return false;  // a wrapped vector
  const bool is_beside_decimals = std::ranges::any_of(next, has_decimal_mark);
  if (is_headed) return numbers.rise || numbers.are_consecutive || is_beside_decimals;
  if (is_beside_decimals) return numbers.count_up() || (numbers.rise && column.size() > 2);
  // Nothing is typed as b more often than 1, 2, 3.
  const std::size_t fewest = counts_from(1, column) ? 4 : 3;
  return numbers.count_up() && column.size() >= fewest && !pattern_of(next).count_up();
}

}  // namespace hotloop
