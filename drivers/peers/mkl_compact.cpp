// MKL's compact routines hold a matrix in each lane, as we do. A user's matrices are not stored so,
// so packing and unpacking count towards the time.
#include <omp.h>

#include <array>

#include "drivers/peers/peer.hpp"
#include "drivers/peers/shared_library.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr int kColumnMajor = 102;
constexpr int kUpper = 121;
constexpr int kLower = 122;
constexpr int kLanes = 16;  // of the widest format
constexpr int kLargestChunk = 16 * kLanes;
// They are for small matrices, and a chunk of large ones would take much memory.
constexpr Index kLargestCompactOrder = 256;

template <Real T>
void take_compact_routines(const SharedLibrary& mkl, Routines<T>& routines) {
  const auto named = [](const char* routine) {
    return fmt::format("mkl_{}{}_compact", std::same_as<T, float> ? 's' : 'd', routine);
  };
  auto* get_format = mkl.find<int()>("mkl_get_format_compact");
  auto* pack = mkl.find<void(int, int, int, T* const*, int, T*, int, int, int)>(named("gepack"));
  auto* unpack =
      mkl.find<void(int, int, int, T* const*, int, T*, int, int, int)>(named("geunpack"));
  auto* potrf = mkl.find<void(int, int, int, T*, int, int*, int, int)>(named("potrf"));
  if (get_format == nullptr || pack == nullptr || unpack == nullptr || potrf == nullptr) return;

  // They report no breakdown, which the judge then finds in the factor.
  routines.cholesky_batch = [=, looped = routines.cholesky_batch](
                                char triangle, Index order, T* a, Index lda, Index stride,
                                Index count, Index* statuses) -> Index {
    if (order > kLargestCompactOrder)
      return looped(triangle, order, a, lda, stride, count, statuses);
    const int n = static_cast<int>(order);
    const int format = get_format();
    // As many as stay in L1 together with their packed copy.
    const Index fitting = (16 << 10) / static_cast<Index>(sizeof(T) * order * order);
    const Index chunk = std::clamp<Index>(fitting / kLanes * kLanes, kLanes, kLargestChunk);
    const auto factor = [&](Index first) {
      struct alignas(64) Entry {
        std::array<T, kLanes> lanes;
      };
      thread_local std::vector<Entry> room;
      room.resize(order * order * chunk / kLanes);
      T* const packed = room.data()->lanes.data();
      const int size = static_cast<int>(std::min(chunk, count - first));
      std::array<T*, kLargestChunk> matrices;
      for (int k = 0; k < size; ++k) matrices[k] = a + (first + k) * stride;
      int unused = 0;
      pack(kColumnMajor, n, n, matrices.data(), static_cast<int>(lda), packed, n, format, size);
      potrf(kColumnMajor, triangle == 'L' ? kLower : kUpper, n, packed, n, &unused, format, size);
      unpack(kColumnMajor, n, n, matrices.data(), static_cast<int>(lda), packed, n, format, size);
      std::fill_n(statuses + first, size, 0);
    };
#pragma omp parallel for if (omp_get_max_threads() > 1)
    for (Index first = 0; first < count; first += chunk) factor(first);
    return 0;
  };
}

}  // namespace

void use_compact_routines(Peer& mkl) {
  const SharedLibrary library(mkl.library);
  take_compact_routines(library, mkl.contender.f32);
  take_compact_routines(library, mkl.contender.f64);
}

}  // namespace hotloop
