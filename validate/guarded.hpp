#pragma once

#include <cstring>
#include <optional>
#include <span>

#include "validate/fenced_memory.hpp"
#include "validate/layout.hpp"
#include "validate/measure.hpp"

namespace hotloop {

template <class T>
bool same_bits(const T& x, const T& y) {
  return std::memcmp(&x, &y, sizeof(T)) == 0;  // NOLINT: the bits are what is meant
}

// The entries of a matrix that a kernel may touch.
struct Part {
  std::optional<Triangle> triangle{};
  bool without_diagonal = false;
};

// A copy of one argument of a kernel, set among guard values. A kernel that uses what it must not
// read gets a wrong answer or crashes, and one that writes there is caught by untouched().
// T is float, double or std::int32_t.
template <class T>
class Guarded {
 public:
  Guarded(const char* name, ConstView<T> a, const Layout& layout, Index padding, Part part = {});
  Guarded(const char* name, std::span<const T> vector, const Layout& layout)
      : Guarded(name, {vector.data(), std::ssize(vector), 1}, layout, 0) {}

  [[nodiscard]] T* data() const { return view_.data; }
  [[nodiscard]] Index ld() const { return view_.ld; }
  [[nodiscard]] ConstView<T> view() const { return view_; }

  // From here on, the entries must stay as they are too.
  void freeze();
  [[nodiscard]] Measure untouched() const;

  // Of the entries' bits, whatever the layout.
  [[nodiscard]] std::size_t digest() const;

 private:
  // Offsets from data().
  struct Stretch {
    Index begin;
    Index end;
  };

  [[nodiscard]] Stretch entries_of(Index column) const;
  [[nodiscard]] std::vector<Stretch> guard_stretches() const;
  [[nodiscard]] Measure written_at(Index offset) const;

  const char* name_;
  Layout layout_;
  Part part_;
  MatrixView<T> view_;
  Index size_;  // from the first entry to the last
  FencedMemory memory_;
  std::optional<std::size_t> frozen_digest_;
};

}  // namespace hotloop
