// Finding a tile's pairs.
#pragma once

#include "force/slots.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {

// The most pairs that are worked on at once, in buffers on the stack.
inline constexpr int kBatch = 128;

// Some partners of one atom: whole vectors of them, and at most a batch. The atom itself fills the
// last vector, since a pair at no distance has no force.
struct Run {
  std::int32_t offset;
  std::int32_t pairs;
};

struct alignas(kCacheLine) PairList {
  Buffer<Run> runs;
  Buffer<std::int32_t> partners;  // run after run
  Index run_count;
  Index pair_count;
};

// For each set of eight lanes, the offsets of those lanes' records.
struct LaneOffsets {
  alignas(kCacheLine) std::int32_t of[256][8]{};

  constexpr LaneOffsets() {
    for (int bits = 0; bits < 256; ++bits) {
      for (int lane = 0, count = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) of[bits][count++] = kRecord * lane;
      }
    }
  }
};
inline constexpr LaneOffsets kLaneOffsets;

// Appends the offset of slot `first` + i for each bit i, and may write eight entries further.
template <int Bits>
HOTLOOP_INLINE std::int32_t* append_slots(std::int32_t* out, unsigned bits, Index first) {
  const auto offset = static_cast<std::int32_t>(kRecord * first);
  if constexpr (Bits == 1) {
    *out = offset;
    return out + bits;
  } else {
    using Eight [[gnu::vector_size(32)]] = std::int32_t;
    Eight offsets;
    __builtin_memcpy(&offsets, kLaneOffsets.of[bits & 255], sizeof offsets);
    offsets += offset;
    __builtin_memcpy(out, &offsets, sizeof offsets);
    out += __builtin_popcount(bits & 255);
    if constexpr (Bits > 8) return append_slots<Bits - 8>(out, bits >> 8, first + 8);
    return out;
  }
}

class Search {
 public:
  // `radius` is the reach, widened by what single precision may lose.
  Search(const Grid& grid, const Origins& origins, double reach, double radius, int lanes)
      : grid_(grid),
        origins_(origins),
        radius2_(static_cast<float>(radius * radius)),
        lanes_(lanes) {
    for (Index x = 0; x <= grid.span[0]; ++x) {
      for (Index y = x == 0 ? 0 : -grid.span[1]; y <= grid.span[1]; ++y) {
        const double dx = static_cast<double>(max(x - 1, 0)) * grid.space.axes[0].width();
        const double dy = static_cast<double>(max(max(y, -y) - 1, 0)) * grid.space.axes[1].width();
        const double left = reach * reach - dx * dx - dy * dy;
        if (left < 0) continue;
        const Index bins = grid.cells_within(2, square_root(left));
        const Index middle = grid.number({x, y, 0}) - grid.number({0, 0, 0});
        stencil_[rows_++] = {middle - bins, middle + bins + 1};
      }
    }
  }

  // False if memory has run out.
  [[nodiscard]] bool list(Index tile, PairList& list) const {
    list.run_count = list.pair_count = 0;
    bool has_room = true;
    grid_.for_each_row(tile, [&](Index x, Index y) {
      const std::int32_t* starts = &grid_.starts[grid_.number({x, y, 0})];
      const Range own = grid_.real_slots(x, y);
      for (Index slot = own.begin; slot < own.end && has_room; ++slot) {
        while (starts[1] <= slot) ++starts;
        has_room = list_partners(slot, starts, list);
      }
    });
    return has_room;
  }

 private:
  using Floats = Vec<float>;
  static constexpr int kLanes = Floats::kWidth;
  // Most rows have fewer candidates, so that the loop over them is predicted.
  static constexpr int kRound = kLanes == 1 ? 1 : 16;

  // `starts` is at the slot's own cell.
  bool list_partners(Index slot, const std::int32_t* starts, PairList& list) const {
    Index most = 2 * kRound + 8 + lanes_;
    for (Index row = 0; row < rows_; ++row) {
      most += starts[stencil_[row].end] - starts[stencil_[row].begin];
    }
    if (!list.partners.reserve(list.pair_count + most, list.pair_count)) return false;
    if (!list.runs.reserve(list.run_count + most / kBatch + 1, list.run_count)) return false;

    const float* ys = origins_.along[1].data;
    const float* zs = origins_.along[2].data;
    const float own_x = origins_.along[0][slot];
    const float* xs =
        origins_.owned_x[slot] == own_x ? origins_.along[0].data : origins_.owned_x.data;
    const Floats x = Floats::broadcast(own_x);
    const Floats y = Floats::broadcast(ys[slot]);
    const Floats z = Floats::broadcast(zs[slot]);
    const Floats radius2 = Floats::broadcast(radius2_);
    std::int32_t* const first = &list.partners[list.pair_count];
    std::int32_t* out = first;
    for (Index row = 0; row < rows_; ++row) {
      const Index end = starts[stencil_[row].end];
      for (Index j = row == 0 ? slot + 1 : starts[stencil_[row].begin]; j < end; j += kRound) {
        unsigned near = 0;
        HOTLOOP_UNROLL
        for (int lane = 0; lane < kRound; lane += kLanes) {
          const Floats dx = x - Floats::load(xs + j + lane);
          const Floats dy = y - Floats::load(ys + j + lane);
          const Floats dz = z - Floats::load(zs + j + lane);
          const Floats square = multiply_add(dx, dx, multiply_add(dy, dy, dz * dz));
          near |= radius2.exceeds(square).bits() << lane;
        }
        out = append_slots<kRound>(out, near & ((1U << min(end - j, kRound)) - 1), j);
      }
    }

    const auto offset = static_cast<std::int32_t>(kRecord * slot);
    for (int lane = 0; lane < 16 && kLanes > 1; ++lane) out[lane] = offset;
    const Index pairs = (out - first + lanes_ - 1) & -lanes_;
    for (Index done = 0; done < pairs; done += kBatch) {
      list.runs[list.run_count++] = {offset, static_cast<std::int32_t>(min(pairs - done, kBatch))};
    }
    list.pair_count += pairs;
    return true;
  }

  const Grid& grid_;
  const Origins& origins_;
  float radius2_;
  Index lanes_;
  // The cells of each row that may hold partners, counted from an atom's own. Its own row is first.
  Range stencil_[(Grid::kRowsInReach + 1) * (2 * Grid::kRowsInReach + 1)]{};
  Index rows_ = 0;
};

}  // namespace hotloop::kernels::HOTLOOP_ISA
