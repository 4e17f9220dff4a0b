#include <atomic>

#include "advance_position/arguments.hpp"
#include "core/dispatch.hpp"
#include "core/team.hpp"

using namespace hotloop::kernels;

namespace {

// All must be valid before any atom moves, so this is a region of its own.
bool are_atom_counts_by_team(const std::int32_t* counts, Index boxes) {
  constexpr Index kBoxesPerThread = 1 << 14;  // as long as a region takes to start
  if (counts == nullptr || boxes < 2 * kBoxesPerThread) return are_atom_counts(counts, boxes);
  std::atomic<bool> are_valid{true};
  run_on_team(claim_threads(boxes / kBoxesPerThread), [&](Index rank, Index size) {
    const Range own = Range{0, boxes}.part(rank, size, 1);
    if (!are_atom_counts(counts + own.begin, own.size())) are_valid = false;
  });
  return are_valid;
}

template <class T>
Index checked_advance(const Boxes<T>& boxes, T dt) {
  if (const Index invalid = invalid_for_boxes(boxes, are_atom_counts_by_team)) return invalid;
  return dispatch([&]<class V>() { return advance_position<V>(boxes, dt); });
}

template <class T>
Index checked_packed(Index atoms, T mass, T dt, const T* p, T* r) {
  if (const Index invalid = invalid_for_packed(atoms, p, r)) return invalid;
  return dispatch([&]<class V>() { return advance_position_packed<V>(atoms, mass, dt, p, r); });
}

}  // namespace

int64_t hotloop_advance_position_f32(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const float* masses, float dt, const float* p, float* r) {
  return checked_advance<float>({boxes, atom_counts, species, species_count, masses, p, r}, dt);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return checked_packed(atoms, mass, dt, p, r);
}

int64_t hotloop_advance_position_f64(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t species_count,
                                     const double* masses, double dt, const double* p, double* r) {
  return checked_advance<double>({boxes, atom_counts, species, species_count, masses, p, r}, dt);
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return checked_packed(atoms, mass, dt, p, r);
}
