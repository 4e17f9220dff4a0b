#include "drivers/files/input.hpp"

#include <iconv.h>

#include <cstring>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kSmallestBuffer = 1 << 16;

ByteSource from_utf16(Input encoded) {
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Refusal("{} is UTF-16, which this system cannot convert; save it as UTF-8",
                  encoded.name());
  }
  const std::shared_ptr<void> converter(opened, iconv_close);
  const auto input = std::make_shared<Input>(std::move(encoded));
  return [converter, input](char* bytes, std::size_t size) -> std::size_t {
    const std::string_view unread = input->peek(8);  // the mark and any one character
    if (unread.empty()) return 0;
    char* from = const_cast<char*>(unread.data());
    std::size_t left = unread.size();
    std::size_t room = size;
    iconv(converter.get(), &from, &left, &bytes, &room);
    if (room == size && left > 0) throw Refusal("{} is not valid UTF-16", input->name());
    input->skip(unread.size() - left);
    return size - room;
  };
}

}  // namespace

void Input::refill(std::size_t count) {
  // The slack leaves a source room for a whole character, and keeps its reads long.
  const std::size_t wanted = std::max(count + kSmallestBuffer / 2, kSmallestBuffer);
  std::size_t filled = unread_.size();
  if (buffer_.size() < wanted) {
    Array<char> larger(wanted);
    unread_.copy(larger.data(), filled);
    buffer_.swap(larger);
  } else if (filled > 0) {
    std::memmove(buffer_.data(), unread_.data(), filled);
  }
  while (filled < count && !ended_) {
    const std::size_t added = source_(&buffer_[filled], buffer_.size() - filled);
    ended_ = added == 0;
    filled += added;
  }
  unread_ = {buffer_.data(), filled};
}

Input decoded(Input input) {
  const std::string name = input.name();
  const std::string_view start = input.peek(3);
  if (start.starts_with("\xEF\xBB\xBF")) {
    input.skip(3);
  } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    input = {name, from_utf16(std::move(input))};
  }
  return input;
}

}  // namespace hotloop
