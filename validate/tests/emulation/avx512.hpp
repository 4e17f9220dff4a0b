// Included before the AVX-512 source, so that it compiles for a processor with only AVX2. This
// tests the source, not the machine code.
//
// SIMDe supplies the intrinsics. Its masked loads and stores are replaced: it lacks them in one
// version, and in another they touch the lanes that are masked off. So is its abs, which leaves a
// zero its sign.
#pragma once

#include <immintrin.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmp.h>
#include <simde/x86/avx512/extract.h>
#include <simde/x86/avx512/fmadd.h>
#include <simde/x86/avx512/fnmadd.h>
#include <simde/x86/avx512/insert.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/permutex2var.h>
#include <simde/x86/avx512/set.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/setzero.h>
#include <simde/x86/avx512/shuffle.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/storeu.h>

namespace avx512_emulation {

template <class Vector, class T>
Vector masked_load(unsigned mask, const T* p) {
  Vector loaded{};
  for (unsigned lane = 0; lane < sizeof(Vector) / sizeof(T); ++lane) {
    if ((mask >> lane & 1) != 0) loaded[lane] = p[lane];
  }
  return loaded;
}

template <class Vector, class T>
void masked_store(T* p, unsigned mask, Vector value) {
  for (unsigned lane = 0; lane < sizeof(Vector) / sizeof(T); ++lane) {
    if ((mask >> lane & 1) != 0) p[lane] = value[lane];
  }
}

template <class Vector>
Vector magnitudes(Vector x) {
  for (unsigned lane = 0; lane < sizeof(x) / sizeof(x[0]); ++lane) x[lane] = std::abs(x[lane]);
  return x;
}

template <class Vector>
Vector whole_parts(Vector x) {
  for (unsigned lane = 0; lane < sizeof(x) / sizeof(x[0]); ++lane) x[lane] = std::trunc(x[lane]);
  return x;
}

inline __m256 half_of(simde__m512 value, int half) {
  return _mm256_loadu_ps(reinterpret_cast<const float*>(&value) + 8 * half);
}

template <class Narrow, class Wide, class Vector>
simde__m512i widened(unsigned mask, Vector from) {
  constexpr unsigned kLanes = sizeof(simde__m512i) / sizeof(Wide);
  Narrow narrow[kLanes];
  std::memcpy(narrow, &from, sizeof(narrow));
  Wide wide[kLanes];
  for (unsigned lane = 0; lane < kLanes; ++lane)
    wide[lane] = (mask >> lane & 1) != 0 ? narrow[lane] : 0;
  return simde_mm512_loadu_si512(wide);
}

}  // namespace avx512_emulation

// NOLINTBEGIN(bugprone-reserved-identifier)
#undef _mm512_maskz_sqrt_ps
#undef _mm512_maskz_sqrt_pd
#undef _mm512_maskz_roundscale_ps
#undef _mm512_maskz_roundscale_pd
#undef _mm512_abs_ps
#undef _mm512_abs_pd
#undef _mm512_maskz_loadu_ps
#undef _mm512_maskz_loadu_pd
#undef _mm512_mask_storeu_ps
#undef _mm512_mask_storeu_pd
#undef _mm512_extractf32x8_ps
#undef _mm512_maskz_shuffle_f32x4
#undef _mm512_maskz_cvtepu8_epi32
#undef _mm512_maskz_cvtepu8_epi64
#undef _mm512_maskz_cvtepu32_epi64
#define _mm512_maskz_sqrt_ps(all, x) simde_mm512_sqrt_ps(x)
#define _mm512_maskz_sqrt_pd(all, x) simde_mm512_sqrt_pd(x)
#define _mm512_maskz_roundscale_ps(all, x, to_zero) avx512_emulation::whole_parts(x)
#define _mm512_maskz_roundscale_pd(all, x, to_zero) avx512_emulation::whole_parts(x)
#define _mm512_abs_ps avx512_emulation::magnitudes
#define _mm512_abs_pd avx512_emulation::magnitudes
#define _mm512_maskz_loadu_ps avx512_emulation::masked_load<simde__m512>
#define _mm512_maskz_loadu_pd avx512_emulation::masked_load<simde__m512d>
#define _mm512_mask_storeu_ps avx512_emulation::masked_store
#define _mm512_mask_storeu_pd avx512_emulation::masked_store
#define _mm512_extractf32x8_ps avx512_emulation::half_of
#define _mm512_maskz_cvtepu8_epi32 avx512_emulation::widened<uint8_t, uint32_t>
#define _mm512_maskz_cvtepu8_epi64 avx512_emulation::widened<uint8_t, uint64_t>
#define _mm512_maskz_cvtepu32_epi64 avx512_emulation::widened<uint32_t, uint64_t>
#define _mm512_maskz_shuffle_f32x4 simde_mm512_maskz_shuffle_f32x4
// NOLINTEND(bugprone-reserved-identifier)
