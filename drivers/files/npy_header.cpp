#include "drivers/files/npy_header.hpp"

#include <bit>

#include "drivers/files/npy.hpp"
#include "drivers/files/token_reader.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kLongestHeader = 1 << 20;

// The little of Python's literals that a header uses.
class Literal {
 public:
  Literal(std::string_view text, std::string name) : rest_(text), name_(std::move(name)) {}

  bool take(std::string_view token) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!take(token)) refuse(token);
  }
  void expect_end() {
    if (!trimmed(rest_).empty()) refuse("nothing more");
  }

  std::string string() {
    const char quote = take("'") ? '\'' : take("\"") ? '"' : '\0';
    const std::size_t length = rest_.find(quote);
    if (quote == '\0' || length == std::string_view::npos) refuse("a string");
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length + 1);
    return text;
  }

  Index count() {
    rest_ = trimmed(rest_);
    Index value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{}) refuse("a size");
    rest_.remove_prefix(end - rest_.data());
    take("L");  // Python 2's long
    return value;
  }

  // Calls `item` for each item of a list whose opening bracket has been taken.
  template <class Item>
  void items(std::string_view closing, const Item& item) {
    while (!take(closing)) {
      item();
      if (!take(",")) return expect(closing);
    }
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Refusal("{}: the .npy header is damaged: expected {} at '{}'", name_, wanted,
                  excerpt(rest_));
  }

 private:
  std::string_view rest_;
  std::string name_;
};

void set_type(const std::string& name, const std::string& descr, NpyHeader& header) {
  const char order = descr.empty() ? '\0' : descr[0];
  const std::string type = descr.substr(descr.empty() ? 0 : 1);
  if (type.starts_with('c')) {
    throw Refusal("{}: the array is complex, and only real matrices are supported", name);
  }
  // What a long double's 16 bytes mean depends on the machine that wrote them.
  if (!is_among(type, {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"}) ||
      !(order == '<' || order == '>' || order == '=' || order == '|')) {
    throw Refusal("{}: the type '{}' is not supported; save a dense A.astype('float64')", name,
                  excerpt(descr));
  }
  header.kind = type[0];
  header.size = type[1] - '0';
  header.swapped = order == (std::endian::native == std::endian::little ? '>' : '<');
}

NpyHeader parse_header(std::string_view text, const std::string& name) {
  Literal literal(text, name);
  NpyHeader header;
  std::vector<std::string> keys;
  std::vector<Index> shape;
  literal.expect("{");
  literal.items("}", [&] {
    const std::string key = literal.string();
    if (!is_among(key, {"descr", "fortran_order", "shape"}) || is_among(key, keys)) {
      literal.refuse("one each of descr, fortran_order and shape");
    }
    keys.push_back(key);
    literal.expect(":");
    if (key == "descr") {
      set_type(name, literal.take("[") ? "structured" : literal.string(), header);
    } else if (key == "fortran_order") {
      header.fortran_order = literal.take("True");
      if (!header.fortran_order) literal.expect("False");
    } else {
      literal.expect("(");
      literal.items(")", [&] { shape.push_back(literal.count()); });
    }
  });
  if (keys.size() != 3) literal.refuse("descr, fortran_order and shape");
  literal.expect_end();
  if (shape.size() > 2) throw Refusal("{}: the array has {} dimensions", name, shape.size());
  if (!shape.empty()) header.rows = shape[0];
  if (shape.size() == 2) header.cols = shape[1];
  return header;
}

std::string_view take_bytes(Input& input, std::size_t count) {
  const std::string_view bytes = input.peek(count).substr(0, count);
  if (bytes.size() < count) throw Refusal("{} is truncated inside its .npy header", input.name());
  input.skip(count);
  return bytes;
}

}  // namespace

NpyHeader read_npy_header(Input& input) {
  const std::string_view version = take_bytes(input, kNpyMagic.size() + 2).substr(kNpyMagic.size());
  const int major = static_cast<unsigned char>(version[0]);
  const int minor = static_cast<unsigned char>(version[1]);
  if (major < 1 || major > 3 || minor != 0) {
    throw Refusal("{}: .npy version {}.{} is not one of 1.0, 2.0 and 3.0", input.name(), major,
                  minor);
  }
  std::size_t length = 0;
  int shift = 0;
  for (const unsigned char byte : take_bytes(input, major == 1 ? 2 : 4)) {
    length |= std::size_t{byte} << std::exchange(shift, shift + 8);
  }
  if (length > kLongestHeader) {
    throw Refusal("{}: the .npy header is damaged: it claims {} bytes", input.name(), length);
  }
  return parse_header(take_bytes(input, length), input.name());
}

}  // namespace hotloop
