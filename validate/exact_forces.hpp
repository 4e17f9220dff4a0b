// The judge of the force kernels: a sum over all pairs, in extended precision.
//
// Beside each sum it adds up what a right kernel may lose: a few roundoffs of each term, and what
// the term changes by within the roundoff of its distance. A pair that this could put on either
// side of the cutoff may count or not.
#pragma once

#include <optional>

#include "validate/measure.hpp"
#include "validate/pair_walk.hpp"
#include "validate/potentials.hpp"

namespace hotloop {

struct Bounded {
  Wide value = 0;
  Wide allowance = 0;
};

Measure energy_ratio(double energy, const Bounded& exact);

class ExactForces {
 public:
  // Of `judged` atoms from the `first` on, for a kernel whose precision has this `roundoff`. Every
  // atom gets `added_density` beyond that of its pairs.
  ExactForces(const Potential& potential, const hotloop_domain& domain, std::span<const double> r,
              double roundoff, Index first, Index judged, double added_density = 0);

  template <Real T>
  ExactForces(const Potential& potential, const hotloop_domain& domain, std::span<const T> r,
              double added_density = 0)
      : ExactForces(potential, domain, std::vector<double>(r.begin(), r.end()), kUnitRoundoff<T>, 0,
                    std::ssize(r) / 3, added_density) {}

  // The largest error of any atom's force.
  template <Real T>
  [[nodiscard]] Measure force_ratio(const T* f) const;

  // With half of each pair's.
  [[nodiscard]] Bounded energy() const;

 private:
  struct Atom {
    std::array<Wide, 3> force{};
    Wide allowance = 0;
    Bounded energy;
  };

  [[nodiscard]] bool is_judged(Index i) const {
    return i >= first_ && i < first_ + std::ssize(atoms_);
  }
  template <class PairTerms>
  void add_pairs(const PairWalk& walk, double cutoff, const PairTerms& terms_of);
  void add(const PairWalk& walk, const hotloop_lj& lj);
  void add(const PairWalk& walk, const EamTables& eam, const hotloop_domain& domain, Index atoms,
           double added_density);

  double slack_;  // the relative error that is allowed of one term
  Index first_;
  std::vector<Atom> atoms_;
};

}  // namespace hotloop
