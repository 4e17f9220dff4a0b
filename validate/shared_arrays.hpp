// Arrays that one process makes and others attach to, so that contenders in different processes
// work on the same input in the same memory.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "validate/array.hpp"

namespace hotloop {

// Every process must ask for the same arrays in the same order. Each array starts on a page, and
// lasts while any process has it.
class SharedArrays {
 public:
  // In place of ids, for arrays that no other process needs. Linux shares only 4096 in all.
  static inline const std::vector<int> kUnshared{-1};

  // With no `ids` it makes the arrays, and otherwise it attaches to those of another's ids().
  explicit SharedArrays(std::vector<int> ids)
      : ids_(std::move(ids)), are_new_(ids_.empty() || ids_ == kUnshared) {}
  SharedArrays(const SharedArrays&) = delete;
  SharedArrays& operator=(const SharedArrays&) = delete;
  ~SharedArrays();

  // A new one is zero and untouched, so that a page is placed by the thread that first writes to
  // it.
  template <class T>
  std::span<T> output(Index count) {
    return {static_cast<T*>(next(count * sizeof(T), true)), static_cast<std::size_t>(count)};
  }

  // Only its maker calls `fill`. The others cannot write to it, so none can spoil another's answer.
  template <class T>
  std::span<const T> input(Index count, const std::function<void(T*)>& fill) {
    T* data = static_cast<T*>(next(count * sizeof(T), are_new_));
    if (are_new_) fill(data);
    return {data, static_cast<std::size_t>(count)};
  }

  // After the first touch. Shared memory gets none by itself, even where private memory always
  // does. Needs Linux 6.1.
  void move_to_huge_pages() const;

  [[nodiscard]] bool are_new() const { return are_new_; }
  [[nodiscard]] const std::vector<int>& ids() const { return ids_; }

 private:
  void* next(std::size_t bytes, bool is_writable);

  std::vector<int> ids_;
  bool are_new_;
  std::vector<std::span<char>> attached_;
};

}  // namespace hotloop
