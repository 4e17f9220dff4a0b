#include "validate/exact_forces.hpp"

#include <fmt/format.h>

#include <atomic>

namespace hotloop {
namespace {

constexpr double kForceLimit = 4;

// A function at some point. The sizes bound it and its derivatives nearby.
struct Sample {
  Wide value;
  Wide slope;
  double size;
  double slope_size;
  double bend_size;
};

// CoMD's rule, as its description gives it.
class WideTable {
 public:
  WideTable(const std::vector<double>& entries, double spacing) : spacing_(spacing) {
    padded_.assign(kMargin, entries.front());
    padded_.insert(padded_.end(), entries.begin(), entries.end());
    padded_.insert(padded_.end(), 2 * kMargin, entries.back());
    for (Index k = 0; k <= std::ssize(entries); ++k) {
      const double* v = &padded_[kMargin + k];
      std::array<double, 3>& sizes = sizes_.emplace_back();
      for (Index i = -1; i <= 2; ++i) {
        sizes[0] = std::max(sizes[0], std::abs(v[i]));
        sizes[1] = std::max(sizes[1], std::abs(v[i + 1] - v[i]) / spacing);
        sizes[2] = std::max(sizes[2], std::abs(v[i + 1] - 2 * v[i] + v[i - 1]) / spacing / spacing);
      }
    }
  }

  [[nodiscard]] Sample at(Wide x) const {
    const Wide u = std::clamp<Wide>(x / spacing_, 0, static_cast<Wide>(sizes_.size() - 1));
    const auto k = static_cast<Index>(static_cast<double>(u));
    const Wide t = u - static_cast<Wide>(k);
    const double* v = &padded_[kMargin + k];
    const Wide difference = (Wide{v[1]} - v[-1]) / 2;
    const Wide next_difference = (Wide{v[2]} - v[0]) / 2;
    return {v[0] + t * difference + t * t * (Wide{v[1]} - 2 * Wide{v[0]} + v[-1]) / 2,
            (difference + t * (next_difference - difference)) / spacing_, sizes_[k][0],
            sizes_[k][1], sizes_[k][2]};
  }

 private:
  static constexpr Index kMargin = 2;

  double spacing_;
  std::vector<double> padded_;
  std::vector<std::array<double, 3>> sizes_;
};

// A pair's energy and its slope, and what is unknown of that slope before any rounding of its own.
struct PairTerm {
  Sample energy;
  double doubt = 0;
};

enum class Side { within, either, beyond };

Side side_of(const AtomPair& pair, double cutoff, double slack) {
  if (std::abs(pair.distance - cutoff) <= slack * pair.blur) return Side::either;
  return pair.distance < cutoff ? Side::within : Side::beyond;
}

// A sum's own roundoff grows like the root of its length.
double growth_of(const std::vector<AtomPair>& pairs) { return 4 + std::sqrt(pairs.size()); }

void add_value(Bounded& sum, const Sample& term, const AtomPair& pair, Side side, double slack,
               double growth) {
  sum.value += term.value;
  sum.allowance += slack * (growth * term.size + pair.blur * term.slope_size);
  if (side == Side::either) sum.allowance += term.size;
}

double in_limits(Wide error, Wide allowance) {
  return error == 0 ? 0 : static_cast<double>(kForceLimit * error / allowance);
}

}  // namespace

ExactForces::ExactForces(const Potential& potential, const hotloop_domain& domain,
                         std::span<const double> r, double roundoff, Index first, Index judged,
                         double added_density)
    : slack_(kForceLimit * roundoff), first_(first), atoms_(judged) {
  const PairWalk walk(domain, r, cutoff_of(potential), roundoff);
  if (const auto* lj = std::get_if<hotloop_lj>(&potential)) {
    add(walk, *lj);
  } else {
    add(walk, std::get<EamTables>(potential), domain, std::ssize(r) / 3, added_density);
  }
}

template <class PairTerms>
void ExactForces::add_pairs(const PairWalk& walk, double cutoff, const PairTerms& terms_of) {
  const auto judged = [&](Index i) { return is_judged(i); };
  walk.for_each_atom(judged, [&](Index i, const std::vector<AtomPair>& pairs) {
    Atom& atom = atoms_[i - first_];
    const double growth = growth_of(pairs);
    Bounded energy;
    for (const AtomPair& pair : pairs) {
      const Side side = side_of(pair, cutoff, slack_);
      if (side == Side::beyond) continue;
      const auto [term, doubt] = terms_of(i, pair);
      add_value(energy, term, pair, side, slack_, growth);
      const Wide strength = term.slope / pair.distance;
      for (int k = 0; k < 3; ++k) atom.force[k] -= strength * pair.d[k];
      const double turning = term.slope_size / static_cast<double>(pair.distance);
      atom.allowance +=
          doubt + slack_ * (growth * term.slope_size + pair.blur * (term.bend_size + turning));
      if (side == Side::either) atom.allowance += term.slope_size;
    }
    atom.energy.value += energy.value / 2;
    atom.energy.allowance += energy.allowance / 2;
  });
}

void ExactForces::add(const PairWalk& walk, const hotloop_lj& lj) {
  const auto sixth_power = [](Wide x) { return x * x * x * x * x * x; };
  const Wide at_cutoff = sixth_power(Wide{lj.sigma} / lj.cutoff);
  const Wide shift = at_cutoff * (at_cutoff - 1);
  add_pairs(walk, lj.cutoff, [&](Index, const AtomPair& pair) {
    const Wide inverse = 1 / pair.distance;
    const Wide w = sixth_power(lj.sigma * inverse);
    const auto [near_w, per_length] = std::pair<double, double>(w, inverse);
    const double size = 4 * std::abs(lj.epsilon) * near_w;
    return PairTerm{{4 * lj.epsilon * (w * (w - 1) - shift),
                     -4 * lj.epsilon * w * (12 * w - 6) * inverse, 2 * size * (near_w + 1),
                     size * (12 * near_w + 6) * per_length,
                     size * (156 * near_w + 42) * per_length * per_length}};
  });
}

void ExactForces::add(const PairWalk& walk, const EamTables& eam, const hotloop_domain& domain,
                      Index atoms, double added_density) {
  const WideTable embedding(eam.embedding, eam.density_spacing);
  const WideTable density(eam.density, eam.distance_spacing);
  const WideTable pair_energy(eam.pair, eam.distance_spacing);

  std::vector<std::atomic<bool>> is_partner(atoms);
  const auto judged = [&](Index i) { return std::ssize(atoms_) < atoms && is_judged(i); };
  walk.for_each_atom(judged, [&](Index, const std::vector<AtomPair>& pairs) {
    for (const AtomPair& pair : pairs)
      is_partner[pair.other].store(true, std::memory_order_relaxed);
  });

  std::vector<Bounded> slopes(atoms);
  const auto needs_slope = [&](Index i) { return is_judged(i) || is_partner[i]; };
  walk.for_each_atom(needs_slope, [&](Index i, const std::vector<AtomPair>& pairs) {
    Bounded sum{added_density, slack_ * added_density};
    for (const AtomPair& pair : pairs) {
      const Side side = side_of(pair, eam.cutoff, slack_);
      if (side == Side::beyond) continue;
      add_value(sum, density.at(pair.distance), pair, side, slack_, growth_of(pairs));
    }
    const Sample own = embedding.at(sum.value);
    const Sample lower = embedding.at(sum.value - sum.allowance);
    const Sample upper = embedding.at(sum.value + sum.allowance);
    const double steepest = std::max({lower.slope_size, own.slope_size, upper.slope_size});
    const double sharpest = std::max({lower.bend_size, own.bend_size, upper.bend_size});
    slopes[i] = {own.slope, sum.allowance * sharpest + slack_ * own.slope_size};
    if (i >= domain.owned || !is_judged(i)) return;
    atoms_[i - first_].energy = {own.value, sum.allowance * steepest + slack_ * own.size};
  });

  add_pairs(walk, eam.cutoff, [&](Index i, const AtomPair& pair) {
    Sample sum = pair_energy.at(pair.distance);
    const Sample given = density.at(pair.distance);
    const Bounded &own = slopes[i], &other = slopes[pair.other];
    const auto weight = static_cast<double>(std::abs(own.value) + std::abs(other.value));
    sum.slope += (own.value + other.value) * given.slope;
    sum.slope_size += weight * given.slope_size;
    sum.bend_size += weight * given.bend_size;
    return PairTerm{sum, static_cast<double>(own.allowance + other.allowance) * given.slope_size};
  });
}

template <Real T>
Measure ExactForces::force_ratio(const T* f) const {
  Measure worst{"the force error", 0, kForceLimit};
  f += 3 * first_;
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      const double ratio =
          in_limits(std::abs(f[3 * i + k] - atoms_[i].force[k]), atoms_[i].allowance);
      if (ratio < kForceLimit) {
        worst.ratio = std::max(worst.ratio, ratio);
        continue;
      }
      return {fmt::format("the error of atom {}'s force, {:g} for {:g} along {},", first_ + i + 1,
                          f[3 * i + k], static_cast<double>(atoms_[i].force[k]), "xyz"[k]),
              ratio, kForceLimit};
    }
  }
  return worst;
}

template Measure ExactForces::force_ratio(const float*) const;
template Measure ExactForces::force_ratio(const double*) const;

// The kernels add up the atoms' energies in double precision.
Bounded ExactForces::energy() const {
  Bounded sum;
  const double growth = kForceLimit * kUnitRoundoff<double> * static_cast<double>(atoms_.size());
  for (const Atom& atom : atoms_) {
    sum.value += atom.energy.value;
    sum.allowance += atom.energy.allowance + growth * std::abs(atom.energy.value);
  }
  return sum;
}

Measure energy_ratio(double energy, const Bounded& exact) {
  return {"the energy's error", in_limits(std::abs(energy - exact.value), exact.allowance),
          kForceLimit};
}

}  // namespace hotloop
