#include "validate/workload.hpp"

#include <cstring>

namespace hotloop {

void copy_on_team(const void* from, void* to, std::size_t bytes, bool on_team) {
  // In pieces, because a long memcpy bypasses the cache, from a length that depends on the libc.
  constexpr std::size_t kPiece = 16 << 10;
  const auto copy_piece = [=](std::size_t at) {
    std::memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at,
                std::min(kPiece, bytes - at));
  };
  if (on_team) {
#pragma omp parallel for schedule(static)
    for (std::size_t at = 0; at < bytes; at += kPiece) copy_piece(at);
  } else {
    for (std::size_t at = 0; at < bytes; at += kPiece) copy_piece(at);
  }
}

std::size_t digest_of(const void* data, std::size_t bytes) {
  return std::hash<std::string_view>{}({static_cast<const char*>(data), bytes});
}

}  // namespace hotloop
