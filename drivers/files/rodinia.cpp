#include "drivers/files/rodinia.hpp"

#include <span>

#include "drivers/files/entry_list.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

template <Real T>
Matrix<T> read_vector(TokenReader& reader, Index n, std::string_view what) {
  Matrix<T> vector(n, 1);
  for (Index i = 0; i < n; ++i) {
    if (reader.at_end()) {
      reader.refuse("the file is truncated: in Rodinia's format, {} needs {} entries, {} present",
                    what, n, i);
    }
    vector(i, 0) = reader.entry<T>(i, 0);
  }
  return vector;
}

}  // namespace

std::optional<Index> find_rodinia_order(const Head& head) {
  for (const HeadLine& line : head.lines) {
    const Split cells = line.best_split(kSeparators);
    if (!cells.is_numeric() && line.text.size() < kLongestLine) continue;  // a title
    const Split words = line.split(' ');
    const auto n = parse_number<Index>(words.first);
    if (!n || words.only_first_is_quoted) return std::nullopt;
    const bool last = head.is_whole_file && &line == &head.lines.back();
    // pandas heads a single column with a tab and 0.
    if (words.width == 1 && !last && line.text != "\t0") return line.number;
    if (line.text.size() == kLongestLine) return line.number;
    if (!last || *n < 1 || *n > kLargestOrder) return std::nullopt;
    const bool fits = words.width == 1 + *n * (*n + 1) || words.width == 1 + *n * (*n + 2);
    return fits ? std::optional(line.number) : std::nullopt;
  }
  return std::nullopt;
}

void refuse_other_readings(const TokenReader& reader, const Head& head, Index order_line,
                           const FileLayout& layout) {
  const auto order = std::ranges::find(head.lines, order_line, &HeadLine::number);
  const Index n = parse_number<Index>(order->cell(0, ' ')).value_or(0);
  const std::span<const HeadLine> rest(order + 1, head.lines.end());
  if (n == 1 && head.is_whole_file && rest.size() < 4 &&
      head.lines.back().number == order_line + std::ssize(rest) && rest.size() != 1) {
    throw Refusal(
        "{}: this is a vector and no matrix, or a system of order 1 in Rodinia's format{}",
        reader.place(order_line), layout.offer("rodinia", "it is that"));
  }
  if (n < 2 || rest.empty()) return;
  const Index width = rest.front().split(' ').width;
  const auto is_as_wide = [&](const HeadLine& line) { return line.split(' ').width == width; };
  if (width > n && width - n <= 2 &&
      std::ranges::all_of(rest.first(std::min(n, std::ssize(rest))), is_as_wide) &&
      (rest.size() > 1 || !head.is_whole_file)) {
    throw Refusal("{}: the order is {}, but the lines have {} numbers each{}",
                  reader.place(rest.front().number), n, width,
                  layout.offer("augmented", "each is a row of A and then of b", "rodinia",
                               "all of A comes first"));
  }
}

template <Real T>
System<T> read_rodinia(TokenReader& reader, const Expected& expected) {
  if (reader.at_end()) throw Refusal("{} is empty", reader.name());
  const Index n = reader.integer("Rodinia's matrix order");
  if (n < 1) reader.refuse("the matrix order is {}, and must be positive", n);
  const EntryList list{
      .order = EntryList::Order::by_rows,
      .rows = n,
      .cols = n,
      .truncation_note = ", if the first number is the order, as in Rodinia's format"};
  System<T> system{read_entries<T>(reader, list, expected)};
  system.b = read_vector<T>(reader, n, "the right-hand side");
  // Anything but a whole solution here suggests that the order is wrong.
  if (!reader.at_end()) read_vector<T>(reader, n, "the solution that may follow");
  if (!reader.at_end()) reader.refuse("there are more numbers than a system of order {} has", n);
  return system;
}

template System<float> read_rodinia(TokenReader&, const Expected&);
template System<double> read_rodinia(TokenReader&, const Expected&);

}  // namespace hotloop
