// A file's bytes, through a buffer that is only as large as the longest look ahead.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "validate/array.hpp"

namespace hotloop {

// Stores up to `size` bytes and returns their number, which is 0 only at the end.
using ByteSource = std::function<std::size_t(char* bytes, std::size_t size)>;

class Input {
 public:
  Input(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}
  Input(Input&&) = default;
  Input& operator=(Input&&) = default;

  // The unread bytes: at least `count`, unless the file ends first. Valid until the next peek.
  std::string_view peek(std::size_t count) {
    if (unread_.size() < count && !ended_) refill(count);
    return unread_;
  }
  void skip(std::size_t count) { unread_.remove_prefix(count); }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void refill(std::size_t count);

  std::string name_;
  ByteSource source_;
  Array<char> buffer_;
  std::string_view unread_;
  bool ended_ = false;
};

// Turns UTF-16 into UTF-8, and drops a byte-order mark.
Input decoded(Input input);

}  // namespace hotloop
