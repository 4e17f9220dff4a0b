// The entries that follow a declared size, in Matrix Market's, Octave's or Rodinia's format.
#pragma once

#include "drivers/files/storage.hpp"
#include "drivers/files/token_reader.hpp"

namespace hotloop {

struct EntryList {
  enum class Order { coordinates, by_columns, by_rows, diagonal };
  enum class Field { real, integer, pattern };

  Order order = Order::by_columns;
  Field field = Field::real;
  int mirror_sign = 0;     // 1 if symmetric, -1 if skew-symmetric
  bool is_vector = false;  // its coordinates have no column
  Index rows = 0;
  Index cols = 0;
  Index coordinates = 0;  // how many
  const char* truncation_note = "";
};

// Reads exactly the declared entries, and leaves the reader after the last.
template <Real T>
Matrix<T> read_entries(TokenReader& reader, const EntryList& list, const Expected& expected);

}  // namespace hotloop
