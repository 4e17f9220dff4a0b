// What the tuned variants keep between calls, and when they must make it anew.
#pragma once

#include "force/search.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

template <class T>
struct Neighbours {
  struct Tile {
    PairList list;
    Buffer<T> slopes;  // what the embedded atom's first pass leaves for its second
  };

  Slots<T> slots;
  Buffer<Tile> tiles;
  Buffer<double> energies;  // of each row, and of the tile with its number
  Index threads;

  Buffer<double> densities;  // of each atom
  Buffer<double> tables;     // those that `intervals` was made of
  Buffer<T> intervals;
  Index table_entries;

  // Null if memory has run out.
  static Neighbours* in(hotloop_neighbours& handle) {
    static char kind;
    if (handle.kind == &kind) return static_cast<Neighbours*>(handle.kept);
    void* fresh = std::calloc(1, sizeof(Neighbours));
    if (fresh == nullptr) return nullptr;
    if (handle.kept != nullptr) handle.release(handle.kept);
    handle = {handle.skin, fresh, &kind, release};
    return static_cast<Neighbours*>(fresh);
  }

  // Takes the positions, with every pair of them listed. Returns the call's status.
  Index update(const ForceCall<T>& call, double cutoff, double wanted_skin) {
    threads = claim_threads(call.atoms() / kTuning.forces.atoms_per_thread);
    const double skin = wanted_skin < cutoff / 2 ? wanted_skin : cutoff / 2;
    const bool is_same = cutoff == listed_cutoff_ &&
                         __builtin_memcmp(&call.domain, &listed_domain_, sizeof call.domain) == 0;
    if (!is_same || !slots.load(call, skin / 2 - slots.rounding, threads)) {
      listed_cutoff_ = 0;
      if (const Index status = slots.sort(call, cutoff + skin, threads)) return status;
      if (!list_pairs(cutoff + skin)) return HOTLOOP_ERROR_MEMORY;
      static_cast<void>(slots.load(call, skin / 2 - slots.rounding, threads));
      listed_cutoff_ = cutoff;
      listed_domain_ = call.domain;
    }
    return energies.reserve_zeros(rows()) ? 0 : HOTLOOP_ERROR_MEMORY;
  }

  [[nodiscard]] Index rows() const { return slots.grid.edge(0) * slots.grid.edge(1); }

  void finish(const ForceCall<T>& call) const {
    slots.store_forces(call.f, threads);
    if (call.energy == nullptr) return;
    *call.energy = 0;
    for (Index row = 0; row < rows(); ++row) *call.energy += energies[row];
  }

 private:
  static void release(void* kept) {
    Neighbours& own = *static_cast<Neighbours*>(kept);
    own.release_tiles(0);
    own.slots.release(), own.tiles.release(), own.energies.release();
    own.densities.release(), own.tables.release(), own.intervals.release();
    std::free(kept);
  }

  void release_tiles(Index first) {
    for (; tile_count_ > first; --tile_count_) {
      Tile& tile = tiles[tile_count_ - 1];
      tile.list.runs.release(), tile.list.partners.release(), tile.slopes.release();
    }
  }

  bool list_pairs(double reach) {
    const Index count = slots.grid.tiles();
    release_tiles(count);
    if (!tiles.reserve(count, tile_count_)) return false;
    while (tile_count_ < count) tiles[tile_count_++] = {};

    const double radius = reach * (1 + 0x1p-20) + 2 * slots.rounding;
    const Search search(slots.grid, slots.origins, reach, radius, Vec<T>::kWidth);
    bool has_room = true;
    run_on_team(threads, [&](Index rank, Index size) {
      const Range own = Range{0, count}.part(rank, size, 1);
      for (Index tile = own.begin; tile < own.end; ++tile) {
        if (!search.list(tile, tiles[tile].list))
          __atomic_store_n(&has_room, false, __ATOMIC_RELAXED);
      }
    });
    return has_room;
  }

  Index tile_count_;
  double listed_cutoff_;  // 0 without a list
  hotloop_domain listed_domain_;
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
