// CoMD's layout, for the reference: boxes as wide as the cutoff, in a shell of boxes that hold the
// periodic images. Each has 64 slots, as in CoMD, unless some box needs more.
#pragma once

#include <array>

#include "force/buffer.hpp"
#include "force/space.hpp"

namespace hotloop::kernels {

template <class T>
class LinkCells {
 public:
  LinkCells() = default;
  LinkCells(const LinkCells&) = delete;
  ~LinkCells() {
    counts.release(), owned_counts.release(), atoms.release();
    r.release(), f.release(), energies.release();
  }

  Index fill(const ForceCall<T>& call, double cutoff) {
    if (const Index atom = space_.measure(call, cutoff)) return atom;
    space_.cut({cutoff, cutoff, cutoff}, call.atoms() + 1);
    const Index boxes = box_at({edge(0), edge(1), edge(2)}) + 1;
    if (!counts.reserve_zeros(boxes) || !owned_counts.reserve_zeros(boxes)) {
      return HOTLOOP_ERROR_MEMORY;
    }
    for (Index atom = 0; atom < call.atoms(); ++atom) {
      slots_per_box = max(slots_per_box, ++counts[box_at(place_of(call.r + 3 * atom))]);
    }
    const Index slots = boxes * slots_per_box;
    if (!counts.reserve_zeros(boxes) || !atoms.reserve(slots) || !r.reserve(3 * slots) ||
        !f.reserve(3 * slots) || !energies.reserve(slots)) {
      return HOTLOOP_ERROR_MEMORY;
    }
    for (Index atom = 0; atom < call.atoms(); ++atom) insert(call, atom);
    return 0;
  }

  [[nodiscard]] Index local_boxes() const { return edge(0) * edge(1) * edge(2); }
  [[nodiscard]] Index local_box(Index i) const {
    return box_at({i % edge(0), i / edge(0) % edge(1), i / edge(0) / edge(1)});
  }
  // From a local box to itself and the 26 around it.
  [[nodiscard]] std::array<Index, 27> neighbour_offsets() const {
    std::array<Index, 27> offsets{};
    for (Index i = 0; i < 27; ++i) {
      offsets[i] = box_at({i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}) - box_at({0, 0, 0});
    }
    return offsets;
  }
  [[nodiscard]] Range slots_of(Index box) const {
    return {box * slots_per_box, box * slots_per_box + counts[box]};
  }
  // They come first.
  [[nodiscard]] Range owned_slots_of(Index box) const {
    return {box * slots_per_box, box * slots_per_box + owned_counts[box]};
  }

  Index slots_per_box = HOTLOOP_BOX_SLOTS;
  Buffer<std::int32_t> counts{}, owned_counts{};  // by box
  Buffer<std::int32_t> atoms{};                   // by slot, like the rest
  Buffer<T> r{}, f{}, energies{};

 private:
  using Place = std::array<Index, 3>;

  [[nodiscard]] Index edge(int k) const { return space_.axes[k].cells; }
  [[nodiscard]] Index box_at(Place place) const {
    return place[0] + 1 + (edge(0) + 2) * (place[1] + 1 + (edge(1) + 2) * (place[2] + 1));
  }
  [[nodiscard]] Place place_of(const T* position) const {
    Place place{};
    for (int k = 0; k < 3; ++k)
      place[k] = space_.axes[k].cell_of(space_.axes[k].wrapped(position[k]));
    return place;
  }

  // With its images.
  void insert(const ForceCall<T>& call, Index atom) {
    const T* position = call.r + 3 * atom;
    const Place home = place_of(position);
    const auto shifts = [&](int k) {
      const bool repeats = space_.axes[k].period > 0;
      return Range{repeats && home[k] == edge(k) - 1 ? -1 : 0, repeats && home[k] == 0 ? 2 : 1};
    };
    const Range xs = shifts(0), ys = shifts(1), zs = shifts(2);
    for (Index z = zs.begin; z < zs.end; ++z) {
      for (Index y = ys.begin; y < ys.end; ++y) {
        for (Index x = xs.begin; x < xs.end; ++x) {
          const Index box =
              box_at({home[0] + x * edge(0), home[1] + y * edge(1), home[2] + z * edge(2)});
          const Index slot = box * slots_per_box + counts[box]++;
          owned_counts[box] += atom < call.domain.owned ? 1 : 0;
          atoms[slot] = static_cast<std::int32_t>(atom);
          for (int k = 0; k < 3; ++k) {
            const Axis& axis = space_.axes[k];
            const auto periods = static_cast<double>(Place{x, y, z}[k]);
            r[3 * slot + k] = static_cast<T>(axis.wrapped(position[k]) + periods * axis.period);
          }
        }
      }
    }
  }

  Space space_{};
};

}  // namespace hotloop::kernels
