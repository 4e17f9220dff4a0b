#include "advance_position/advance_position.hpp"
#include "core/parallel_for.hpp"
#include "core/variant.hpp"

namespace hotloop::kernels {

// One division per atom, as in CoMD.
template <class Variant, class T>
Index advance_position(const Boxes<T>& boxes, T dt) {
  parallel_for(boxes.count, [boxes, dt](Index box) {
    for (Index slot = box * kBoxSlots; slot < box * kBoxSlots + boxes.atom_counts[box]; ++slot) {
      const Index species = boxes.species[slot];
      const bool known = species >= 0 && species < boxes.species_count;
      const T unknown_mass = boxes.species_count == 1 ? boxes.masses[0] : kNaN<T>;
      const T inverse_mass = 1 / (known ? boxes.masses[species] : unknown_mass);
      for (Index axis = 0; axis < 3; ++axis) {
        boxes.r[3 * slot + axis] += dt * boxes.p[3 * slot + axis] * inverse_mass;
      }
    }
  });
  return 0;
}

template <class Variant, class T>
Index advance_position_packed(Index atoms, T mass, T dt, const T* p, T* r) {
  const T inverse_mass = 1 / mass;
  parallel_for(3 * atoms, [=](Index i) { r[i] += dt * p[i] * inverse_mass; });
  return 0;
}

template Index advance_position<Reference>(const Boxes<float>&, float);
template Index advance_position<Reference>(const Boxes<double>&, double);
template Index advance_position_packed<Reference>(Index, float, float, const float*, float*);
template Index advance_position_packed<Reference>(Index, double, double, const double*, double*);

}  // namespace hotloop::kernels
