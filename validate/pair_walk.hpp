// The judge's way through the pairs of atoms, which shares nothing with the kernels'.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "validate/array.hpp"

namespace hotloop {

struct AtomPair {
  Index other;
  std::array<Wide, 3> d;  // from the other's nearest image
  Wide distance;
  double blur;  // how many roundoffs of a unit of length a right kernel may be off in the distance
};

class PairWalk {
 public:
  // Up to so many atoms, every pair is looked at. Beyond, only those of cubes that touch.
  static constexpr Index kMostForAllPairs = 4096;

  PairWalk(const hotloop_domain& domain, std::span<const double> r, double cutoff, double roundoff,
           Index most_for_all_pairs = kMostForAllPairs);

  // Gives each wanted atom its pairs within the cutoff, and some just beyond. It uses the team.
  void for_each_atom(const std::function<bool(Index)>& is_wanted,
                     const std::function<void(Index, const std::vector<AtomPair>&)>& visit) const;

 private:
  using Cube = std::array<Index, 3>;

  [[nodiscard]] std::vector<Index> atoms_around(const Cube& cube) const;
  [[nodiscard]] bool is_near(Index i, Index j) const;
  [[nodiscard]] AtomPair pair_of(Index i, Index j) const;

  hotloop_domain domain_;
  std::span<const double> r_;
  double cutoff_;
  double reach_;
  std::vector<std::array<double, 3>> wrapped_;
  Cube cubes_per_period_{};
  std::map<Cube, std::vector<Index>> cubes_;
};

}  // namespace hotloop
