#include <cmath>
#include <cstdlib>

#include "core/arguments.hpp"
#include "core/dispatch.hpp"
#include "force/force.hpp"

using namespace hotloop::kernels;

namespace {

// Its square must be a normal float.
bool is_length(double x) { return x >= 1 / kFarthestCoordinate && x <= kFarthestCoordinate; }

bool is_table(const double* entries, Index count, double spacing) {
  return entries != nullptr && count >= 2 && count <= kLongestTable && spacing > 0 &&
         std::isfinite(spacing) && std::isfinite(1 / spacing);
}

bool is_potential(const hotloop_lj* lj) {
  return lj != nullptr && is_length(lj->cutoff) && is_length(lj->sigma) &&
         std::isfinite(lj->epsilon);
}

bool is_potential(const hotloop_eam* eam) {
  return eam != nullptr && is_length(eam->cutoff) &&
         is_table(eam->embedding, eam->densities, eam->density_spacing) &&
         is_table(eam->density, eam->distances, eam->distance_spacing) && eam->pair != nullptr;
}

bool is_domain(const hotloop_domain* domain, double cutoff) {
  if (domain == nullptr || domain->owned < 0 || domain->halo < 0) return false;
  for (const double period : domain->period) {
    if (period != 0 && !(is_length(period) && period >= 2 * cutoff)) return false;
  }
  return domain->owned <= INT32_MAX - domain->halo;
}

void empty(hotloop_neighbours& neighbours) {
  if (neighbours.kept != nullptr) neighbours.release(neighbours.kept);
}

template <class T, class Potential>
Index checked_force(const hotloop_domain* domain, const Potential* potential, const T* r, T* f,
                    double* energy, hotloop_neighbours* neighbours) {
  const PlainMode mode;  // comparing a NaN would trap
  const UnseenExceptions unseen [[maybe_unused]];
  const bool has_potential = is_potential(potential);
  const bool has_domain = is_domain(domain, has_potential ? potential->cutoff : 0);
  const Index atoms = has_domain ? domain->owned + domain->halo : 0;
  const Index invalid =
      first_invalid(has_domain, has_potential, is_array(r, atoms), is_array(f, atoms));
  if (invalid != 0) return invalid;

  hotloop_neighbours for_one_call{};
  hotloop_neighbours& used = neighbours != nullptr ? *neighbours : for_one_call;
  const ForceCall<T> call{*domain, r, f, energy};
  const Index status = dispatch([&]<class V>() {
    if constexpr (requires { potential->sigma; }) {
      return force_lj<V>(call, *potential, used);
    } else {
      return force_eam<V>(call, *potential, used);
    }
  });
  empty(for_one_call);
  return status;
}

}  // namespace

hotloop_neighbours* hotloop_neighbours_new(double skin) {
  if (!std::isgreaterequal(skin, 0.0)) return nullptr;
  auto* neighbours = static_cast<hotloop_neighbours*>(std::calloc(1, sizeof(hotloop_neighbours)));
  if (neighbours != nullptr) neighbours->skin = skin;
  return neighbours;
}

void hotloop_neighbours_free(hotloop_neighbours* neighbours) {
  if (neighbours != nullptr) empty(*neighbours);
  std::free(neighbours);
}

int64_t hotloop_force_lj_f32(const hotloop_domain* domain, const hotloop_lj* potential,
                             const float* r, float* f, double* energy,
                             hotloop_neighbours* neighbours) {
  return checked_force(domain, potential, r, f, energy, neighbours);
}

int64_t hotloop_force_lj_f64(const hotloop_domain* domain, const hotloop_lj* potential,
                             const double* r, double* f, double* energy,
                             hotloop_neighbours* neighbours) {
  return checked_force(domain, potential, r, f, energy, neighbours);
}

int64_t hotloop_force_eam_f32(const hotloop_domain* domain, const hotloop_eam* potential,
                              const float* r, float* f, double* energy,
                              hotloop_neighbours* neighbours) {
  return checked_force(domain, potential, r, f, energy, neighbours);
}

int64_t hotloop_force_eam_f64(const hotloop_domain* domain, const hotloop_eam* potential,
                              const double* r, double* f, double* energy,
                              hotloop_neighbours* neighbours) {
  return checked_force(domain, potential, r, f, energy, neighbours);
}
