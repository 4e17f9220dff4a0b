#pragma once

#include "core/team.hpp"

namespace hotloop::kernels {

// CoMD's `omp parallel for`, without the cost of starting a team of one.
template <class Body>
void parallel_for(Index count, const Body& body) {
  run_on_team(claim_threads(kAllThreads), [&](Index rank, Index size) {
    const Range own = Range{0, count}.part(rank, size, 1);
    for (Index i = own.begin; i < own.end; ++i) body(i);
  });
}

}  // namespace hotloop::kernels
