#include "drivers/files/token_reader.hpp"

#include <cmath>
#include <cstring>

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;
constexpr std::size_t kLongestWord = 2048;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::string excerpt(std::string_view word) {
  constexpr std::size_t kLongest = 40;
  std::string shown;
  for (const unsigned char c : word.substr(0, kLongest)) {
    shown +=
        c < ' ' || c > '~' ? fmt::format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  }
  return word.size() > kLongest ? shown + "..." : shown;
}

void TokenReader::Close::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

TokenReader::TokenReader(const std::string& path)
    : name_(path == "-" ? "standard input" : path), buffer_(kBufferBytes) {
  file_.reset(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file_) throw Refusal("cannot read {}: {}", name_, std::strerror(errno));
  fill(3);
  if (unread_.starts_with("\xEF\xBB\xBF")) unread_.remove_prefix(3);
  if (unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF")) {
    throw Refusal("{} is UTF-16 text; save it as UTF-8", name_);
  }
  if (unread_.starts_with("\x1F\x8B")) {
    throw Refusal("{} is compressed; pipe it through zcat, and give - as the file", name_);
  }
}

bool TokenReader::fill(std::size_t count) {
  if (unread_.size() >= count) return true;
  if (std::feof(file_.get()) != 0) return false;
  std::copy(unread_.begin(), unread_.end(), buffer_.begin());
  const std::size_t kept = unread_.size();
  const std::size_t added = std::fread(&buffer_[kept], 1, buffer_.size() - kept, file_.get());
  if (std::ferror(file_.get()) != 0)
    throw Refusal("cannot read {}: {}", name_, std::strerror(errno));
  unread_ = {buffer_.data(), kept + added};
  return unread_.size() >= count;
}

void TokenReader::skip_space(bool across_lines, bool comments) {
  bool in_comment = false;
  for (; fill(1); unread_.remove_prefix(1)) {
    const char c = unread_.front();
    if (is_line_end(c)) {
      if (!across_lines) return;
      in_comment = false;
      if (c == '\n' || !fill(2) || unread_[1] != '\n') ++line_;
    } else if (comments && (c == '%' || c == '#')) {
      in_comment = true;
    } else if (!in_comment && !is_space(c)) {
      return;
    }
  }
}

bool TokenReader::take_banner(std::string_view lowercase_banner) {
  skip_space(true, false);
  fill(kLongestWord);
  // Some writers give one percent sign instead of two.
  const std::size_t start = std::min(unread_.find_first_not_of('%'), unread_.size());
  if (lowercase(std::string(unread_.substr(start, lowercase_banner.size()))) != lowercase_banner) {
    return false;
  }
  unread_.remove_prefix(start + lowercase_banner.size());
  return true;
}

bool TokenReader::at_end() {
  skip_space(true);
  return unread_.empty();
}

bool TokenReader::at_line_end() {
  skip_space(false);
  return unread_.empty() || is_line_end(unread_.front());
}

std::string_view TokenReader::word(std::string_view what) {
  if (at_line_end()) {
    refuse("the {} ends where {} should be", unread_.empty() ? "file" : "line", what);
  }
  fill(kLongestWord);
  const std::size_t length =
      std::find_if(unread_.begin(), unread_.end(), is_space) - unread_.begin();
  const std::string_view found = unread_.substr(0, length);
  if (length >= kLongestWord) refuse("expected {}, found '{}'", what, excerpt(found));
  unread_.remove_prefix(length);
  return found;
}

Index TokenReader::integer(std::string_view what) {
  const std::string_view text = word(what);
  const auto value = parse_number<Index>(text);
  if (!value) refuse("expected {}, a whole number, but found '{}'", what, excerpt(text));
  return *value;
}

template <Real T>
T TokenReader::real(std::string_view what) {
  const std::string_view text = word(what);
  if (const auto value = parse_number<T>(text)) return *value;

  std::string spelled(text);
  std::replace_if(
      spelled.begin(), spelled.end(), [](char c) { return c == 'd' || c == 'D'; }, 'e');
  if (const auto value = parse_number<T>(spelled)) return *value;

  const auto wide = parse_number<long double>(spelled);
  if (!wide) refuse("expected {}, but '{}' is not a number", what, excerpt(text));
  if (std::abs(*wide) > 1) refuse("{} is too large for {}", excerpt(text), kPrecisionName<T>);
  if (static_cast<T>(*wide) == 0 && !std::exchange(warned_of_underflow_, true)) {
    warn(fmt::format("{}:{}: {} becomes zero in {}", name_, line_, excerpt(text),
                     kPrecisionName<T>));
  }
  return static_cast<T>(*wide);
}

template float TokenReader::real(std::string_view);
template double TokenReader::real(std::string_view);

}  // namespace hotloop
