#pragma once

#include "drivers/files/layout.hpp"
#include "drivers/files/token_reader.hpp"

namespace hotloop {

// Learns from a table's cells whether it has decimal points or decimal commas, and holds it to one.
class DecimalMark {
 public:
  DecimalMark(const TokenReader& reader, const FileLayout& layout, char separator)
      : reader_(reader),
        layout_(layout),
        separator_(separator),
        mark_(layout.decimal_mark),
        certain_(mark_ != 0) {}

  [[nodiscard]] char mark() const { return mark_ == 0 ? '.' : mark_; }

  // The line with C's decimal mark and exponent letter. A mark that `inspect` must see is spoiled.
  std::string_view respell(std::string_view line);

  // Returns the cell, without digit groups if the user has named the mark.
  std::string_view inspect(std::string_view cell);

  // Refuses or warns if every mark in the table could have been separating thousands.
  void finish() const;

 private:
  [[noreturn]] void refuse_groups(std::string_view cell, char group) const;

  const TokenReader& reader_;
  const FileLayout& layout_;
  char separator_;
  char mark_;
  bool certain_;
  std::string first_cell_;  // with a mark
  Index first_line_ = 0;
  std::string ungrouped_;
  std::string respelled_;
};

}  // namespace hotloop
