// How a team shares the tiles. The bits are the same for any team.
#pragma once

#include "core/pipeline.hpp"
#include "core/team.hpp"
#include "force/grid.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// For work that stays within a row and its images. A thread gets the same rows each time.
template <class Visit>
void sweep_rows(const Grid& grid, Index threads, const Visit& visit) {
  run_on_team(threads, [&](Index rank, Index size) {
    const Range own = Range{0, grid.edge(0) * grid.edge(1)}.part(rank, size, 1);
    for (Index row = own.begin; row < own.end; ++row) visit(row / grid.edge(1), row % grid.edge(1));
  });
}

// For work that writes to the partners too. Where two tiles touch, that of the even layer goes
// first, or else the even one. A few layers are finished at a time, while they are in the caches.
template <class Visit>
void sweep_tiles(const Grid& grid, Index threads, const Visit& visit) {
  const Index per_layer = grid.tiles_per_layer();
  const Index wanted = (threads - 1) * kTuning.forces.tiles_per_thread;
  const Index depth = 2 * (2 * wanted / per_layer + 1);

  alignas(kCacheLine) std::byte block[4 * kCacheLine];
  Arena arena(block);
  const Pipeline pipeline(arena, 1);
  run_on_team(threads, [&](Index, Index) {
    Index stage = 0;
    for (Index first = 0; first <= grid.layers(); first += depth) {
      for (Index colour = 0; colour < 4; ++colour) {
        const Index lag = colour / 2;
        const Range layers{max(first - lag, lag), min(first + depth - lag, grid.layers())};
        const Index across = (per_layer + 1 - colour % 2) / 2;
        const Index tiles = (layers.size() + 1) / 2 * across;
        if (tiles <= 0) continue;
        pipeline.stage(0, stage++, tiles, [&](Index i) {
          visit((layers.begin + i / across * 2) * per_layer + i % across * 2 + colour % 2);
        });
      }
    }
  });
}

}  // namespace hotloop::kernels::HOTLOOP_ISA
