// The atoms and their images in the grid's order, and the way there and back.
#pragma once

#include "force/sweeps.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// A slot's record is a cache line of doubles. A partner is named by its record's offset.
inline constexpr int kRecord = 8;
inline constexpr int kSlopeField = 3;  // of the embedding, after the position
inline constexpr int kForceField = 4;
inline constexpr int kDensityField = 7;

// Where the slots were when they were sorted. Single precision is enough, given a margin.
struct Origins {
  Buffer<float> along[3];
  Buffer<float> owned_x;  // the halo's are far away
};

template <class T>
struct Slots {
  static constexpr float kFarAway = 4 * kFarthestCoordinate;

  Grid grid;
  Origins origins;
  Buffer<std::int32_t> atoms;  // of the real slots
  Buffer<T> records;
  Buffer<std::int32_t> cell_of_atom;
  double rounding;  // bounds the error of any origin

  void release() {
    for (Buffer<float>& one : origins.along) one.release();
    origins.owned_x.release(), grid.starts.release();
    atoms.release(), records.release(), cell_of_atom.release();
  }

  [[nodiscard]] HOTLOOP_INLINE T* record(Index slot) const { return &records[kRecord * slot]; }

  // Returns the call's status.
  Index sort(const ForceCall<T>& call, double reach, Index threads) {
    if (const Index atom = grid.space.measure(call, reach)) return atom;
    grid.cut(reach, call.atoms());
    rounding = 0;
    for (const Axis& axis : grid.space.axes) {
      rounding += 0x1p-22 * (magnitude(axis.low) + axis.extent + axis.period);
    }
    if (!count_atoms(call, threads) || !make_room()) return HOTLOOP_ERROR_MEMORY;
    // Backwards, since each cell's number has been counted up to its end.
    for (Index atom = call.atoms() - 1; atom >= 0; --atom) {
      atoms[--grid.starts[cell_of_atom[atom]]] = static_cast<std::int32_t>(atom);
    }
    sweep_rows(grid, threads, [&](Index x, Index y) { note_origins(call, x, y); });
    return 0;
  }

  // Takes the positions, and clears the forces. False if an atom is over `leeway` from its origin.
  [[nodiscard]] bool load(const ForceCall<T>& call, double leeway, Index threads) const {
    bool is_near = true;
    sweep_rows(grid, threads, [&](Index x, Index y) {
      if (load_row(call.r, x, y, static_cast<T>(leeway * magnitude(leeway)))) return;
      __atomic_store_n(&is_near, false, __ATOMIC_RELAXED);
    });
    return is_near;
  }

  void store_forces(T* f, Index threads) const {
    sweep_rows(grid, threads, [&](Index x, Index y) {
      T* const forces = records.data + kForceField;
      const std::int32_t* const targets = atoms.data;
      T* const out = f;
      grid.for_each_image_slot(x, y, [&](Index slot, Index image, const double*) {
        T* force = forces + kRecord * slot;
        (Point<T>::load(force) + Point<T>::load(forces + kRecord * image)).store(force);
      });
      const Range own = grid.real_slots(x, y);
      for (Index slot = own.begin; slot < own.end; ++slot) {
        __builtin_memcpy(out + 3 * Index{targets[slot]}, forces + kRecord * slot, 3 * sizeof(T));
      }
    });
  }

 private:
  bool count_atoms(const ForceCall<T>& call, Index threads) {
    if (grid.cells() > INT32_MAX || !grid.starts.reserve_zeros(grid.cells() + 1)) return false;
    if (!cell_of_atom.reserve(call.atoms())) return false;
    run_on_team(threads, [&](Index rank, Index size) {
      const Range own = Range{0, call.atoms()}.part(rank, size, 1);
      const Grid copy = grid;  // which no store can change, so its quotients are taken once
      for (Index atom = own.begin; atom < own.end; ++atom) {
        const auto cell = [&](int k) HOTLOOP_INLINE_LAMBDA {
          return copy.space.axes[k].cell_of(copy.space.axes[k].wrapped(call.r[3 * atom + k]));
        };
        cell_of_atom[atom] = static_cast<std::int32_t>(copy.number({cell(0), cell(1), cell(2)}));
      }
    });
    for (Index atom = 0; atom < call.atoms(); ++atom) ++grid.starts[cell_of_atom[atom]];
    // An image's count is negative, since no atom will count it down.
    sweep_rows(grid, 1, [&](Index x, Index y) {
      grid.for_each_image(x, y, [&](Range bins, Cell periods) {
        std::int32_t* images = &grid.starts[grid.number_of_image({x, y, bins.begin}, periods)];
        const std::int32_t* own = &grid.starts[grid.number({x, y, bins.begin})];
        for (Index bin = 0; bin < bins.size(); ++bin) images[bin] = -own[bin];
      });
    });
    return true;
  }

  // Turns a real cell's count into its end, and any other's into its start.
  bool make_room() {
    Index slots = 0;
    for (Index cell = 0, cells = grid.cells(); cell <= cells; ++cell) {
      const Index count = grid.starts[cell];
      grid.starts[cell] = static_cast<std::int32_t>(slots + max(count, 0));
      slots += max(count, -count);
    }
    const Index padded = slots + 4 * Vec<float>::kWidth;  // the search reads whole vectors
    if (padded > INT32_MAX / kRecord) return false;
    for (Buffer<float>& one : origins.along) {
      if (!one.reserve_zeros(padded)) return false;
    }
    return origins.owned_x.reserve_zeros(padded) && atoms.reserve(slots) &&
           records.reserve(kRecord * slots);
  }

  void note_origins(const ForceCall<T>& call, Index x, Index y) const {
    const Range own = grid.real_slots(x, y);
    for (Index slot = own.begin; slot < own.end; ++slot) {
      const T* r = call.r + 3 * Index{atoms[slot]};
      for (int k = 0; k < 3; ++k) {
        origins.along[k][slot] = static_cast<float>(grid.space.axes[k].wrapped(r[k]));
      }
      origins.owned_x[slot] = atoms[slot] < call.domain.owned ? origins.along[0][slot] : kFarAway;
    }
    grid.for_each_image_slot(x, y, [&](Index slot, Index image, const double* shift) {
      for (int k = 0; k < 3; ++k) {
        origins.along[k][image] = static_cast<float>(origins.along[k][slot] + shift[k]);
      }
      origins.owned_x[image] = static_cast<float>(origins.owned_x[slot] + shift[0]);
    });
  }

  [[nodiscard]] bool load_row(const T* r, Index x, Index y, T leeway2) const {
    const Range own = grid.real_slots(x, y);
    const T zeros[4]{};
    // Copies, since a store to a record might change any member.
    T* const base = records.data;
    const std::int32_t* const sources = atoms.data;
    const Origins from_where = origins;
    bool is_near = true;
    for (Index slot = own.begin; slot < own.end; ++slot) {
      const T* from = r + 3 * Index{sources[slot]};
      T position[]{from[0], from[1], from[2]};
      const auto has_stayed = [&]() HOTLOOP_INLINE_LAMBDA {
        const T dx = position[0] - from_where.along[0][slot];
        const T dy = position[1] - from_where.along[1][slot];
        const T dz = position[2] - from_where.along[2][slot];
        return dx * dx + dy * dy + dz * dz <= leeway2;
      };
      if (!has_stayed()) [[unlikely]] {
        HOTLOOP_UNROLL
        for (int k = 0; k < 3; ++k) {
          position[k] = static_cast<T>(grid.space.axes[k].image(from[k], origins.along[k][slot]));
        }
        is_near = has_stayed() && is_near;
      }
      T* to = base + kRecord * slot;
      to[0] = position[0], to[1] = position[1], to[2] = position[2], to[kSlopeField] = 0;
      __builtin_memcpy(to + kForceField, zeros, sizeof zeros);
    }
    grid.for_each_image_slot<T>(x, y, [&](Index slot, Index image, const T* shift) {
      T* const to = base + kRecord * image;
      (Point<T>::load(base + kRecord * slot) + Point<T>::load(shift)).store(to);
      __builtin_memcpy(to + kForceField, zeros, sizeof zeros);
    });
    return is_near;
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
