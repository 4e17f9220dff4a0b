#include "drivers/files/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <future>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;  // the 16 selects gzip's header and checksum

// zlib's gzread would do, but it ignores whatever follows a member, a damaged member included.
class Inflater {
 public:
  explicit Inflater(Input input) : input_(std::move(input)) {
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(char* bytes, std::size_t size) {
    stream_.next_out = reinterpret_cast<Bytef*>(bytes);
    stream_.avail_out = size;
    while (stream_.avail_out == size) {
      if (member_ended_ && !start_next_member()) return 0;
      const std::string_view unread = input_.peek(1);
      stream_.next_in = reinterpret_cast<const Bytef*>(unread.data());
      stream_.avail_in = unread.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      input_.skip(unread.size() - stream_.avail_in);
      member_ended_ = status == Z_STREAM_END;
      if (status == Z_BUF_ERROR) {
        throw Refusal("{} is truncated: its gzip stream ends early", input_.name());
      }
      if (status != Z_OK && !member_ended_) {
        throw Refusal("{} is corrupt gzip: {}", input_.name(),
                      stream_.msg != nullptr ? stream_.msg : zError(status));
      }
    }
    return size - stream_.avail_out;
  }

 private:
  bool start_next_member() {
    while (input_.peek(1).starts_with('\0')) input_.skip(1);  // padding to a whole block
    return !input_.peek(1).empty() && inflateReset(&stream_) == Z_OK;
  }

  Input input_;
  z_stream stream_{};
  bool member_ended_ = false;
};

// Inflating takes as long as parsing, so the next block is inflated on another thread.
class ReadAhead {
 public:
  explicit ReadAhead(Input input) : inflater_(std::move(input)) {}

  std::size_t read(char* bytes, std::size_t size) {
    if (unread_.empty()) {
      const std::size_t count = pending_.valid() ? pending_.get() : fill(next_);
      current_.swap(next_);
      unread_ = {current_.data(), count};
      if (count == current_.size()) {
        next_.resize(std::min(2 * count, kLargestBlock));
        pending_ = std::async([this] { return fill(next_); });
      }
    }
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    return count;
  }

 private:
  static constexpr std::size_t kFirstBlock = 1 << 12;
  static constexpr std::size_t kLargestBlock = 1 << 20;

  std::size_t fill(Array<char>& block) {
    std::size_t filled = 0;
    for (std::size_t added = 1; added > 0 && filled < block.size(); filled += added) {
      added = inflater_.read(&block[filled], block.size() - filled);
    }
    return filled;
  }

  Inflater inflater_;
  Array<char> current_ = Array<char>(kFirstBlock);
  Array<char> next_ = Array<char>(kFirstBlock);
  std::string_view unread_;
  std::future<std::size_t> pending_;  // last, so that it ends before what it uses
};

}  // namespace

ByteSource gunzipped(Input compressed) {
  return std::bind_front(&ReadAhead::read, std::make_shared<ReadAhead>(std::move(compressed)));
}

std::string gzipped(std::string_view bytes) {
  constexpr std::size_t kStep = 1 << 16;  // zlib counts in 32 bits
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&stream, deflateEnd);
  std::string compressed;
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  for (int status = Z_OK; status != Z_STREAM_END;) {
    const std::size_t left = bytes.size() - stream.total_in;
    stream.avail_in = std::min(left, kStep);
    compressed.resize(stream.total_out + kStep);
    stream.next_out = reinterpret_cast<Bytef*>(&compressed[stream.total_out]);
    stream.avail_out = kStep;
    status = deflate(&stream, left <= kStep ? Z_FINISH : Z_NO_FLUSH);
  }
  compressed.resize(stream.total_out);
  return compressed;
}

}  // namespace hotloop
