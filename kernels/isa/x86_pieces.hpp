// Up to 16 bytes between memory and a register, for both of x86's vector variants.
#pragma once

#include <immintrin.h>

#include "core/basics.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <int Bytes>
HOTLOOP_INLINE __m128 load_piece(const void* p) {
  if constexpr (Bytes == 4) return _mm_load_ss(static_cast<const float*>(p));
  if constexpr (Bytes == 8) return _mm_castsi128_ps(_mm_loadu_si64(p));
  if constexpr (Bytes == 16) return _mm_loadu_ps(static_cast<const float*>(p));
}

template <int Bytes>
HOTLOOP_INLINE void store_piece(void* p, __m128 piece) {
  if constexpr (Bytes == 4) _mm_store_ss(static_cast<float*>(p), piece);
  if constexpr (Bytes == 8) _mm_storeu_si64(p, _mm_castps_si128(piece));
  if constexpr (Bytes == 16) _mm_storeu_ps(static_cast<float*>(p), piece);
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
