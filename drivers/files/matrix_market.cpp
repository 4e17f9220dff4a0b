#include "drivers/files/matrix_market.hpp"

#include "drivers/files/cells.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr std::string_view kBanner = "matrixmarket";

// What follows the banner's first word. Writers differ in the number of percent signs.
std::optional<std::string_view> banner_words(std::string_view line) {
  line = trimmed(line);
  const std::size_t start = std::min(line.find_first_not_of("% \t"), line.size());
  if (lowercase(std::string(line.substr(start, kBanner.size()))) != kBanner) return std::nullopt;
  const std::string_view words = line.substr(start + kBanner.size());
  // "% MatrixMarket data, as a table" is only a comment.
  const bool spaced = start == 0 || line[start - 1] != '%';
  if (spaced && lowercase(std::string(trimmed(words).substr(0, 7))) != "matrix ") {
    return std::nullopt;
  }
  return words;
}

std::string read_keyword(const TokenReader& reader, Cells& words, std::string_view what,
                         const std::vector<std::string>& known) {
  const std::optional<std::string_view> found = words.next();
  if (!found) reader.refuse("the line ends where the banner's {} should be", what);
  std::string word = lowercase(std::string(*found));
  if (word == "complex") {
    reader.refuse("the field is complex, and only real matrices are supported");
  }
  if (!is_among(word, known)) {
    reader.refuse("the banner's {} is '{}', not one of {}", what, excerpt(word), join(known));
  }
  return word;
}

EntryList read_banner(TokenReader& reader) {
  Cells words(banner_words(reader.peek_line()).value(), ' ');
  EntryList list;
  list.is_vector = read_keyword(reader, words, "object", {"matrix", "vector"}) == "vector";
  if (read_keyword(reader, words, "format", {"coordinate", "array"}) == "coordinate") {
    list.order = EntryList::Order::coordinates;
  }
  const std::string field = read_keyword(
      reader, words, "field", {"real", "double", "integer", "unsigned-integer", "pattern"});
  if (field.ends_with("integer")) list.field = EntryList::Field::integer;
  if (field == "pattern") list.field = EntryList::Field::pattern;
  if (field == "pattern" && list.order != EntryList::Order::coordinates) {
    reader.refuse("an array cannot be a pattern");
  }
  const std::string symmetry = read_keyword(
      reader, words, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  if (symmetry != "general") list.mirror_sign = symmetry == "skew-symmetric" ? -1 : 1;
  if (words.next()) reader.refuse("there is more on this line than the banner");
  reader.skip_line();
  return list;
}

}  // namespace

bool is_matrix_market_banner(std::string_view line) { return banner_words(line).has_value(); }

EntryList read_matrix_market_header(TokenReader& reader) {
  EntryList list = read_banner(reader);
  if (reader.at_end()) reader.refuse("the file ends before the matrix's size");
  list.rows = reader.integer("the number of rows");
  list.cols = list.is_vector ? 1 : reader.integer("the number of columns");
  if (list.order == EntryList::Order::coordinates) {
    list.coordinates = reader.integer("the number of entries");
  }
  reader.expect_line_end("the size");
  if (list.coordinates < 0) reader.refuse("the number of entries is negative");
  if (list.mirror_sign != 0 && list.rows != list.cols) {
    reader.refuse("the banner declares a symmetry, but the matrix is {} x {}, not square",
                  list.rows, list.cols);
  }
  return list;
}

}  // namespace hotloop
