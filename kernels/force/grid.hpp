// The order in which the tuned variants keep the atoms.
//
// Space is cut along x and y into rows, and a row along z into bins, so that an atom's partners lie
// in a few runs of slots. Around the real cells are others, which along a periodic axis hold
// images. A pair is listed by the atom that comes first, so there are none below the first x.
#pragma once

#include "force/buffer.hpp"
#include "force/space.hpp"
#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

struct Cell {
  Index x, y, z;
};

struct Grid {
  static constexpr int kRowsInReach = 2;
  static constexpr int kBinsInReach = 4;

  Space space;
  Index span[3];                // how many cells away a partner can be
  Buffer<std::int32_t> starts;  // each cell's first slot

  void cut(double reach, Index atoms) {
    const double row = reach / kRowsInReach * (1 + 1e-9);
    space.cut({row, row, row * kRowsInReach / kBinsInReach}, 4 * atoms + 16);
    for (int k = 0; k < 3; ++k) span[k] = cells_within(k, reach);
  }

  [[nodiscard]] Index cells_within(int k, double distance) const {
    return min(static_cast<Index>(distance / space.axes[k].width()) + 1, edge(k));
  }
  [[nodiscard]] HOTLOOP_INLINE Index edge(int k) const { return space.axes[k].cells; }
  [[nodiscard]] HOTLOOP_INLINE Index number(Cell cell) const {
    const Index row = cell.x * (edge(1) + 2 * span[1]) + cell.y + span[1];
    return row * (edge(2) + 2 * span[2]) + cell.z + span[2];
  }
  [[nodiscard]] Index cells() const { return number({edge(0) + span[0], -span[1], -span[2]}); }

  [[nodiscard]] HOTLOOP_INLINE Range slots(Index x, Index y, Range bins) const {
    return {starts[number({x, y, bins.begin})], starts[number({x, y, bins.end})]};
  }
  [[nodiscard]] HOTLOOP_INLINE Range real_slots(Index x, Index y) const {
    return slots(x, y, {0, edge(2)});
  }

  // Calls `visit(bins, periods)` for each part of a real row that has an image so many periods
  // away.
  template <class Visit>
  HOTLOOP_INLINE void for_each_image(Index x, Index y, const Visit& visit) const {
    const auto periods = [&](int k, Range own) HOTLOOP_INLINE_LAMBDA {
      if (space.axes[k].period == 0) return Range{0, 1};
      return Range{k > 0 && own.end > edge(k) - span[k] ? -1 : 0, own.begin < span[k] ? 2 : 1};
    };
    const Range xs = periods(0, {x, x + 1});
    const Range ys = periods(1, {y, y + 1});
    const Range zs = periods(2, {0, edge(2)});
    for (Index i = xs.begin; i < xs.end; ++i) {
      for (Index j = ys.begin; j < ys.end; ++j) {
        for (Index k = zs.begin; k < zs.end; ++k) {
          if (i == 0 && j == 0 && k == 0) continue;
          visit(Range{k < 0 ? edge(2) - span[2] : 0, k > 0 ? span[2] : edge(2)}, Cell{i, j, k});
        }
      }
    }
  }
  [[nodiscard]] HOTLOOP_INLINE Index number_of_image(Cell cell, Cell periods) const {
    return number(
        {cell.x + periods.x * edge(0), cell.y + periods.y * edge(1), cell.z + periods.z * edge(2)});
  }

  // Calls `visit(slot, its image's slot, shift)` for the atoms of a real row.
  template <class T = double, class Visit>
  HOTLOOP_INLINE void for_each_image_slot(Index x, Index y, const Visit& visit) const {
    for_each_image(x, y, [&](Range bins, Cell periods) HOTLOOP_INLINE_LAMBDA {
      const Range own = slots(x, y, bins);
      const Index apart = starts[number_of_image({x, y, bins.begin}, periods)] - own.begin;
      const auto along = [&](int k, Index count) HOTLOOP_INLINE_LAMBDA {
        return static_cast<T>(static_cast<double>(count) * space.axes[k].period);
      };
      const T shift[4]{along(0, periods.x), along(1, periods.y), along(2, periods.z)};
      for (Index slot = own.begin; slot < own.end; ++slot) visit(slot, slot + apart, shift);
    });
  }

  // Tiles are blocks of rows. Two of them write to the same atoms only if they touch.
  [[nodiscard]] HOTLOOP_INLINE Index layers() const { return max(edge(0) / span[0], 1); }
  [[nodiscard]] HOTLOOP_INLINE Index tiles_per_layer() const {
    return max(edge(1) / (2 * span[1]), 1);
  }
  [[nodiscard]] HOTLOOP_INLINE Index tiles() const { return layers() * tiles_per_layer(); }

  template <class Visit>
  HOTLOOP_INLINE void for_each_row(Index tile, const Visit& visit) const {
    const Range xs = Range{0, edge(0)}.part(tile / tiles_per_layer(), layers(), 1);
    const Range ys = Range{0, edge(1)}.part(tile % tiles_per_layer(), tiles_per_layer(), 1);
    for (Index y = ys.begin; y < ys.end; ++y) {
      for (Index x = xs.begin; x < xs.end; ++x) visit(x, y);
    }
  }
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
