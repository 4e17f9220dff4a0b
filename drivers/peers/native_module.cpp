// What the compiler makes of plain loops when it may use all of this processor. There are no
// checks here, as there are none in CoMD.
#include <hotloop/hotloop.h>
#include <omp.h>

#include <string_view>

namespace {

template <class Body>
void for_each_index(int64_t count, const Body& body) {
  if (omp_get_max_threads() == 1) {
    for (int64_t i = 0; i < count; ++i) body(i);
    return;
  }
#pragma omp parallel for firstprivate(body)
  for (int64_t i = 0; i < count; ++i) body(i);
}

template <class T>
int64_t advance(int64_t boxes, const int32_t* counts, const int32_t* species, const T* masses, T dt,
                const T* p, T* r) {
  for_each_index(boxes, [=](int64_t box) {
    const int64_t first = box * HOTLOOP_BOX_SLOTS;
    for (int64_t slot = first; slot < first + counts[box]; ++slot) {
      const T inverse_mass = 1 / masses[species[slot]];
      for (int64_t i = 3 * slot; i < 3 * slot + 3; ++i) r[i] += dt * p[i] * inverse_mass;
    }
  });
  return 0;
}

// One FMA per value: no more work than any stream over the two arrays.
template <class T>
int64_t stream(int64_t values, T scale, const T* p, T* r) {
  for_each_index(values, [=](int64_t i) { r[i] += scale * p[i]; });
  return 0;
}

}  // namespace

const char* hotloop_build_info(const char* key) {
  return std::string_view(key) == "version" ? HOTLOOP_COMPILER : "-O3 -march=native";
}

int64_t hotloop_advance_position_f32(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t /*species_count*/,
                                     const float* masses, float dt, const float* p, float* r) {
  return advance(boxes, atom_counts, species, masses, dt, p, r);
}

int64_t hotloop_advance_position_packed_f32(int64_t atoms, float mass, float dt, const float* p,
                                            float* r) {
  return stream(3 * atoms, dt / mass, p, r);
}

int64_t hotloop_advance_position_f64(int64_t boxes, const int32_t* atom_counts,
                                     const int32_t* species, int64_t /*species_count*/,
                                     const double* masses, double dt, const double* p, double* r) {
  return advance(boxes, atom_counts, species, masses, dt, p, r);
}

int64_t hotloop_advance_position_packed_f64(int64_t atoms, double mass, double dt, const double* p,
                                            double* r) {
  return stream(3 * atoms, dt / mass, p, r);
}
