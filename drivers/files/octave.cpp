#include "drivers/files/octave.hpp"

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// The value in a line "# key: value".
std::optional<std::string> field_of(std::string_view line, const std::string& key) {
  line = trimmed(line);
  if (!line.starts_with('#') && !line.starts_with('%')) return std::nullopt;
  const std::string field = lowercase(std::string(trimmed(line.substr(1, kLongestWord))));
  if (!field.starts_with(key + ":")) return std::nullopt;
  return std::string(trimmed(std::string_view(field).substr(key.size() + 1)));
}

void skip_blank_lines(TokenReader& reader) {
  while (!reader.peek(1).empty() && trimmed(reader.peek_line()).empty()) reader.skip_line();
}

std::optional<std::string> take_field(TokenReader& reader, const std::string& key) {
  skip_blank_lines(reader);
  auto value = field_of(reader.peek_line(), key);
  if (value) reader.skip_line();
  return value;
}

Index take_count(TokenReader& reader, const std::string& key) {
  skip_blank_lines(reader);
  const auto count = parse_number<Index>(field_of(reader.peek_line(), key).value_or(""));
  if (!count || *count < 0) reader.refuse("expected Octave's '# {}:' and a count", key);
  reader.skip_line();
  return *count;
}

}  // namespace

bool at_octave_variable(TokenReader& reader) {
  std::string_view text = reader.peek(kLongestWord).substr(0, kLongestWord);
  if (!field_of(take_line(text), "name")) return false;
  text = trimmed(text);
  return field_of(take_line(text), "type").has_value();
}

EntryList read_octave_header(TokenReader& reader) {
  take_field(reader, "name");
  skip_blank_lines(reader);
  const std::string type = field_of(reader.peek_line(), "type").value_or("");
  const auto is = [&](const char* word) { return type.find(word) != std::string::npos; };
  if (is("complex")) reader.refuse("the variable is complex, and only real matrices are supported");
  if (!(is("matrix") || is("scalar")) || is("permutation") || is("struct")) {
    reader.refuse("Octave's type '{}' is not supported; save full(double(A)) with -ascii -double",
                  excerpt(type));
  }
  reader.skip_line();
  if (is("scalar")) return {.rows = 1, .cols = 1};

  EntryList list;
  if (const auto dimensions = take_field(reader, "ndims")) {
    if (*dimensions != "2") reader.refuse("the array has {} dimensions", excerpt(*dimensions));
    skip_blank_lines(reader);
    list.rows = reader.integer("the number of rows");
    list.cols = reader.integer("the number of columns");
    reader.expect_line_end("the size");
    return list;
  }
  list.order = is("sparse")     ? EntryList::Order::coordinates
               : is("diagonal") ? EntryList::Order::diagonal
                                : EntryList::Order::by_rows;
  if (is("sparse")) list.coordinates = take_count(reader, "nnz");
  list.rows = take_count(reader, "rows");
  list.cols = take_count(reader, "columns");
  return list;
}

void expect_no_octave_variable(TokenReader& reader) {
  if (!reader.at_line_end()) return;
  skip_blank_lines(reader);
  if (at_octave_variable(reader)) {
    reader.refuse("a second variable starts here; save the matrix and b in a file each");
  }
}

}  // namespace hotloop
