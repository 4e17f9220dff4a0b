#include "drivers/files/layout.hpp"

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

std::string FileLayout::offer(const std::string& word, const std::string& condition) const {
  return flag.empty() ? "" : fmt::format(" (give {} {} if {})", flag, word, condition);
}

std::string FileLayout::offer(const std::string& word, const std::string& condition,
                              const std::string& other_word,
                              const std::string& other_condition) const {
  return offer(word, fmt::format("{}, or {} if {}", condition, other_word, other_condition));
}

const std::vector<std::string>& layout_words() {
  static const std::vector<std::string> words{"header",       "no-header",     "row-names",
                                              "no-row-names", "decimal-comma", "decimal-point",
                                              "rodinia",      "augmented"};
  return words;
}

const std::vector<std::string>& rhs_layout_words() {
  static const std::vector<std::string> words{"header",       "no-header",     "row-names",
                                              "no-row-names", "decimal-comma", "decimal-point",
                                              "one-column",   "by-position"};
  return words;
}

FileLayout parse_layout(const std::string& flag, const std::vector<std::string>& words) {
  const auto either = [&](const char* yes, const char* no) -> std::optional<bool> {
    if (is_among(yes, words) && is_among(no, words)) {
      throw Refusal("{} cannot be both {} and {}", flag, yes, no);
    }
    if (!is_among(yes, words) && !is_among(no, words)) return std::nullopt;
    return is_among(yes, words);
  };
  FileLayout layout;
  layout.flag = flag;
  layout.header = either("header", "no-header");
  layout.row_names = either("row-names", "no-row-names");
  if (const auto comma = either("decimal-comma", "decimal-point")) {
    layout.decimal_mark = *comma ? ',' : '.';
  }
  layout.rodinia = is_among("rodinia", words);
  layout.augmented = is_among("augmented", words);
  layout.one_column = is_among("one-column", words);
  layout.by_position = is_among("by-position", words);
  if (layout.rodinia && words.size() > 1) throw Refusal("{} rodinia takes no other word", flag);
  return layout;
}

}  // namespace hotloop
