#include "validate/workload.hpp"

#include <array>
#include <bit>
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

// Eight chains, since the library's one would take longer than many a kernel. Each step can be
// undone, so a change to any one word always shows.
std::size_t digest_of(const void* data, std::size_t bytes) {
  std::array<std::uint64_t, 8> chains{};
  const char* rest = static_cast<const char*>(data);
  for (; bytes >= sizeof chains; bytes -= sizeof chains) {
#pragma GCC unroll 8
    for (std::uint64_t& chain : chains) {
      std::uint64_t word = 0;
      std::memcpy(&word, rest, sizeof word);
      rest += sizeof word;
      chain = std::rotl((chain ^ word) * 0x9e3779b97f4a7c15, 29);
      asm("" : "+r"(chain));  // vector code has no such multiplication, and would be slower
    }
  }
  const std::hash<std::string_view> hash;
  return hash({reinterpret_cast<const char*>(chains.data()), sizeof chains}) ^ hash({rest, bytes});
}

}  // namespace hotloop
