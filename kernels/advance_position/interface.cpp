#include "advance_position/advance_position.hpp"
#include "core/arguments.hpp"
#include "core/dispatch.hpp"

using namespace hotloop::kernels;

namespace {

// With no early exit, so that it vectorizes.
bool are_atom_counts(const std::int32_t* counts, Index boxes) {
  if (!is_array(counts, boxes)) return false;
  std::uint32_t signs = 0;
  for (Index box = 0; box < boxes; ++box) {
    const auto count = static_cast<std::uint32_t>(counts[box]);
    signs |= count | (std::uint32_t{kBoxSlots} - count);
  }
  return signs <= INT32_MAX;
}

template <class T>
Index checked_advance(const Boxes<T>& boxes, T dt) {
  const Index invalid = first_invalid(
      boxes.count >= 0, are_atom_counts(boxes.atom_counts, boxes.count),
      is_array(boxes.species, boxes.count),
      boxes.species_count >= 1 && boxes.species_count <= INT32_MAX, boxes.masses != nullptr,
      /*dt*/ true, is_array(boxes.p, boxes.count), is_array(boxes.r, boxes.count));
  if (invalid != 0) return invalid;
  return dispatch([&]<class V>() { return advance_position<V>(boxes, dt); });
}

template <class T>
Index checked_packed(Index atoms, T mass, T dt, const T* p, T* r) {
  const Index invalid =
      first_invalid(atoms >= 0, /*mass*/ true, /*dt*/ true, is_array(p, atoms), is_array(r, atoms));
  if (invalid != 0) return invalid;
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
