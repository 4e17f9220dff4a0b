// CoMD's forces, of the pairs of atoms with 0 < |d| <= cutoff, where d = r_i - r_j.
//
//   Lennard-Jones:  f_i = sum_j 4 epsilon w (12 w - 6) d / |d|^2,  w = (sigma / |d|)^6
//   Embedded atom:  f_i = -sum_j (pair'(|d|) + (F'_i + F'_j) density'(|d|)) d / |d|,
//                   F'_i = embedding'(sum_j density(|d|))
//
// r and f are dense xyz triples. r is read, and f is written.
// Returns the first atom that is out of reach, HOTLOOP_ERROR_MEMORY, or 0.
#pragma once

#include <hotloop/hotloop.h>

#include "core/basics.hpp"

struct hotloop_neighbours {  // NOLINT(readability-identifier-naming)
  double skin;
  // What a tuned variant keeps between calls. `kind` tells whose it is.
  void* kept;
  const void* kind;
  void (*release)(void* kept);
};

namespace hotloop::kernels {

inline constexpr double kFarthestCoordinate = 1e15;
inline constexpr Index kLongestTable = Index{1} << 22;

template <class T>
struct ForceCall {
  hotloop_domain domain;
  const T* r;
  T* f;
  double* energy;

  [[nodiscard]] HOTLOOP_INLINE Index atoms() const { return domain.owned + domain.halo; }
};

template <class Variant, class T>
Index force_lj(const ForceCall<T>& call, const hotloop_lj& potential,
               hotloop_neighbours& neighbours);

template <class Variant, class T>
Index force_eam(const ForceCall<T>& call, const hotloop_eam& potential,
                hotloop_neighbours& neighbours);

}  // namespace hotloop::kernels
