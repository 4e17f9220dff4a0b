#include "validate/pair_walk.hpp"

#include <set>

namespace hotloop {

PairWalk::PairWalk(const hotloop_domain& domain, std::span<const double> r, double cutoff,
                   double roundoff, Index most_for_all_pairs)
    : domain_(domain), r_(r), cutoff_(cutoff), wrapped_(r.size() / 3) {
  double largest = std::max({cutoff, domain.period[0], domain.period[1], domain.period[2]});
  for (const double x : r) largest = std::max(largest, std::abs(x));
  reach_ = cutoff + 64 * roundoff * largest;
  const double width = std::ssize(wrapped_) <= most_for_all_pairs ? HUGE_VAL : reach_;
  for (int k = 0; k < 3; ++k) {
    cubes_per_period_[k] = std::max<Index>(static_cast<Index>(domain.period[k] / width), 1);
  }
  for (Index atom = 0; atom < std::ssize(wrapped_); ++atom) {
    Cube cube{};
    for (int k = 0; k < 3; ++k) {
      const double period = domain.period[k];
      double& x = wrapped_[atom][k] =
          period > 0 ? std::fmod(r[3 * atom + k], period) : r[3 * atom + k];
      if (x < 0) x += period;
      const auto count = static_cast<double>(cubes_per_period_[k]);
      cube[k] = static_cast<Index>(period > 0 ? std::min(x / period * count, count - 1)
                                              : std::floor(x / width));
    }
    cubes_[cube].push_back(atom);
  }
}

std::vector<Index> PairWalk::atoms_around(const Cube& cube) const {
  std::set<Cube> around;
  for (Index i = 0; i < 27; ++i) {
    Cube other{cube[0] + i % 3 - 1, cube[1] + i / 3 % 3 - 1, cube[2] + i / 9 - 1};
    for (int k = 0; k < 3; ++k) {
      if (domain_.period[k] > 0)
        other[k] = (other[k] + cubes_per_period_[k]) % cubes_per_period_[k];
    }
    around.insert(other);
  }
  std::vector<Index> atoms;
  for (const Cube& other : around) {
    const auto found = cubes_.find(other);
    if (found != cubes_.end())
      atoms.insert(atoms.end(), found->second.begin(), found->second.end());
  }
  return atoms;
}

bool PairWalk::is_near(Index i, Index j) const {
  double square = 0;
  for (int k = 0; k < 3; ++k) {
    const double apart = std::abs(wrapped_[i][k] - wrapped_[j][k]);
    const double nearest = std::min(apart, std::abs(domain_.period[k] - apart));
    square += nearest * nearest;
  }
  return square <= reach_ * reach_;
}

// A kernel rounds an atom's image, and may keep to it while the atom is near a face.
AtomPair PairWalk::pair_of(Index i, Index j) const {
  AtomPair pair{.other = j, .d = {}, .distance = 0, .blur = 0};
  for (int k = 0; k < 3; ++k) {
    const double period = domain_.period[k];
    const auto [low, high] = std::minmax(r_[3 * i + k], r_[3 * j + k]);
    pair.d[k] = Wide{r_[3 * i + k]} - r_[3 * j + k];
    const bool is_across = period > 0 && high - low > period / 2;
    if (is_across) pair.d[k] = std::remainder(pair.d[k], Wide{period});
    if (is_across || (period > 0 && std::min(low, period - high) < cutoff_ / 4)) {
      pair.blur += std::max({period, -low, high});
    }
    pair.distance += pair.d[k] * pair.d[k];
  }
  pair.distance = std::sqrt(pair.distance);
  pair.blur += static_cast<double>(pair.distance);
  return pair;
}

void PairWalk::for_each_atom(
    const std::function<bool(Index)>& is_wanted,
    const std::function<void(Index, const std::vector<AtomPair>&)>& visit) const {
  std::vector<const std::pair<const Cube, std::vector<Index>>*> cubes;
  for (const auto& cube : cubes_) {
    if (std::ranges::any_of(cube.second, is_wanted)) cubes.push_back(&cube);
  }
#pragma omp parallel for schedule(dynamic) if (cubes.size() > 1)
  for (const auto* cube : cubes) {
    const std::vector<Index> candidates = atoms_around(cube->first);
    std::vector<AtomPair> pairs;
    for (const Index i : cube->second) {
      if (!is_wanted(i)) continue;
      pairs.clear();
      for (const Index j : candidates) {
        if (!is_near(i, j) || std::min(i, j) >= domain_.owned) continue;
        if (const AtomPair pair = pair_of(i, j); pair.distance > 0) pairs.push_back(pair);
      }
      visit(i, pairs);
    }
  }
}

}  // namespace hotloop
