#include "validate/workload.hpp"

#include <array>
#include <cstring>

namespace hotloop {
namespace {

// Many chains, since the library's one would take longer than many a kernel. Each step can be
// undone, so a change to any one word always shows.
[[gnu::always_inline]] inline std::size_t digest_in_chains(const char* rest, std::size_t bytes) {
  using Words = std::uint64_t __attribute__((vector_size(32)));
  std::array<Words, 8> chains{};
  for (; bytes >= sizeof chains; bytes -= sizeof chains) {
#pragma GCC unroll 8
    for (Words& chain : chains) {
      Words words;
      std::memcpy(&words, rest, sizeof words);
      rest += sizeof words;
      words ^= chain;
      words += words << 21;
      chain = words ^ (words >> 31);
    }
  }
  const std::array<Words, 8> ends = chains;  // so that the chains can stay in registers
  const std::hash<std::string_view> hash;
  return hash({reinterpret_cast<const char*>(ends.data()), sizeof ends}) ^ hash({rest, bytes});
}

#ifdef __x86_64__
namespace avx2 {  // only functions in here may hold its instructions
[[gnu::target("avx2")]] std::size_t digest(const char* data, std::size_t bytes) {
  return digest_in_chains(data, bytes);
}
}  // namespace avx2
#endif

}  // namespace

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
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return avx2::digest(static_cast<const char*>(data), bytes);
#endif
  return digest_in_chains(static_cast<const char*>(data), bytes);
}

}  // namespace hotloop
