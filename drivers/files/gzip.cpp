#include "drivers/files/gzip.hpp"

#define ZLIB_CONST
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <future>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// Inflating takes as long as parsing, so the next block is inflated on another thread.
class ReadAhead {
 public:
  explicit ReadAhead(ByteSource source) : source_(std::move(source)) {}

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

  std::size_t fill(Array<char>& block) { return source_(block.data(), block.size()); }

  ByteSource source_;
  Array<char> current_ = Array<char>(kFirstBlock);
  Array<char> next_ = Array<char>(kFirstBlock);
  std::string_view unread_;
  std::future<std::size_t> pending_;  // last, so that it ends before what it uses
};

}  // namespace

Input open_input(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  gzFile opened = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb");
  if (opened == nullptr) throw Refusal("cannot read {}: {}", name, std::strerror(errno));
  const std::shared_ptr<gzFile_s> file(opened, gzclose);
  ByteSource source = [file, name](char* bytes, std::size_t size) {
    const std::size_t count = gzfread(bytes, 1, size, file.get());
    int status = Z_OK;
    const std::string_view message = gzerror(file.get(), &status);
    if (status == Z_OK) return count;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) throw Refusal("{} is truncated: its gzip stream ends early", name);
    const std::string_view cause = message.substr(message.rfind(": ") + 2);
    if (status == Z_ERRNO) throw Refusal("cannot read {}: {}", name, cause);
    throw Refusal("{} is corrupt gzip: {}", name, cause);
  };
  if (gzdirect(opened) != 0) return {name, source};
  return {name, std::bind_front(&ReadAhead::read, std::make_shared<ReadAhead>(source))};
}

std::string gzipped(std::string_view bytes) {
  constexpr int kGzipWindow = MAX_WBITS + 16;  // the 16 selects gzip's header and checksum
  constexpr std::size_t kStep = 1 << 16;       // zlib counts in 32 bits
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
