#pragma once

#include "drivers/files/contents.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/files/token_reader.hpp"

namespace hotloop {

// Learns from a table's cells whether it has decimal points or decimal commas, and holds it to one.
class DecimalMark {
 public:
  // `named` is the user's choice, or 0.
  DecimalMark(const TokenReader& reader, const FileLayout& layout, char separator, char named)
      : reader_(reader), layout_(layout), found_{named, named != 0, named != 0, separator} {}

  [[nodiscard]] char mark() const { return found_.mark == 0 ? '.' : found_.mark; }

  // The line with C's decimal mark and exponent letter. A mark that `inspect` must see is spoiled.
  std::string_view respell(std::string_view line);

  // Returns the cell, without digit groups if the user has named the mark. `position` counts the
  // numbers before it.
  std::string_view inspect(std::string_view cell, Index position);

  [[nodiscard]] MarkEvidence evidence(Index numbers) const;

 private:
  const TokenReader& reader_;
  const FileLayout& layout_;
  MarkEvidence found_;
  Index doubtful_ = 0;      // numbers whose mark could separate thousands
  std::string first_cell_;  // with a mark
  Index first_line_ = 0;
  std::string ungrouped_;
  std::string respelled_;
};

// Refuses if every mark in a file could separate thousands, unless the system's other file or the
// separators settle it.
void refuse_doubtful_mark(const MarkEvidence& own, const MarkEvidence& other);

}  // namespace hotloop
