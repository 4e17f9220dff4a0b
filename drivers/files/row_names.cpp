#include "drivers/files/row_names.hpp"

#include <map>

#include "drivers/files/token_reader.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

using Labels = std::vector<std::string>;

template <class Value>
bool are_different(std::vector<Value> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end();
}

// The number in each name, if they differ in nothing else and are 0 or 1 and up, in any order.
std::vector<Index> numbering(const Labels& names) {
  std::vector<Index> numbers;
  std::string stem;
  for (const std::string& name : names) {
    std::string digits;
    std::string rest;
    for (const char c : name) (is_digit(c) ? digits : rest) += c;
    if (numbers.empty()) stem = rest;
    const auto number = parse_number<Index>(digits);
    if (!number || rest != stem) return {};
    numbers.push_back(*number);
  }
  if (numbers.empty() || std::ranges::min(numbers) > 1) return {};
  const Index span = std::ranges::max(numbers) - std::ranges::min(numbers);
  return are_different(numbers) && span < std::ssize(numbers) ? numbers : std::vector<Index>{};
}

// For each of `wanted`, its place among `given`, or -1. No place is given out twice.
std::vector<Index> find_each(const Labels& wanted, const Labels& given) {
  std::multimap<std::string, Index> places;
  for (const std::string& name : given) places.emplace(lowercase(name), std::ssize(places));
  std::vector<Index> found;
  for (const std::string& name : wanted) {
    const auto [place, end] = places.equal_range(lowercase(name));
    found.push_back(place == end ? -1 : place->second);
    if (place != end) places.erase(place);
  }
  return found;
}

}  // namespace

bool only_number_rows(const Labels& names) {
  const std::vector<Index> numbers = numbering(names);
  return !numbers.empty() && std::ranges::is_sorted(numbers);
}

std::vector<Index> match_rows(const Contents& matrix, const Contents& rhs, bool is_row,
                              const std::string& file, const FileLayout& layout) {
  const Labels& given = is_row ? rhs.headings : rhs.row_names;
  if (given.empty()) return {};
  const bool is_named = !matrix.row_names.empty();
  const Labels& wanted = is_named ? matrix.row_names : matrix.headings;
  std::vector<Index> order = find_each(wanted, given);
  const auto missing = std::ranges::find(order, -1);
  const bool shares_names = std::ranges::any_of(order, [](Index place) { return place >= 0; });
  const auto refuse = [&](const std::string& cause) {
    throw Refusal("{}: {}{}", file, cause,
                  layout.offer("by-position", "its rows are in the matrix's order all the same"));
  };

  if (shares_names && missing == order.end()) {
    if (std::ranges::is_sorted(order)) return is_named ? order : std::vector<Index>{};
    if (!is_named) {
      refuse(
          "its rows have the names of the matrix's columns, in another order; sort them, or name "
          "the matrix's rows");
    }
    Labels folded = wanted;
    std::ranges::transform(folded, folded.begin(), lowercase);
    if (!are_different(folded))
      refuse("its rows are in another order than the matrix's, and two have the same name");
    return order;
  }
  const bool is_numbered = only_number_rows(given);
  if (!is_numbered && !numbering(given).empty())
    refuse("its rows are numbered out of order; sort them");
  if (is_numbered && (only_number_rows(wanted) || !is_named)) return {};
  // A single row's header may be a title, and a matrix's headings name the unknowns.
  if (shares_names || (is_named && !is_row && !is_numbered && !only_number_rows(wanted))) {
    refuse(fmt::format("no row is named '{}', as one of the matrix's {} is",
                       excerpt(wanted[missing - order.begin()]), is_named ? "rows" : "columns"));
  }
  return {};
}

}  // namespace hotloop
