#include "drivers/comd/halo.hpp"

#include <cmath>

namespace hotloop::comd {

std::vector<Atom> pass_on(const std::vector<Atom>& atoms, int k, Index step, const Brick& brick,
                          const Ranks& ranks) {
  constexpr std::size_t kNumbers = sizeof(Atom) / sizeof(double);
  const int to = brick.rank_at(along(k, step));
  const int from = brick.rank_at(along(k, -step));
  const auto leaving = static_cast<double>(atoms.size());
  double coming = 0;
  ranks.exchange({{to, {&leaving, 1}, from, {&coming, 1}}});
  std::vector<Atom> received(static_cast<std::size_t>(coming));
  ranks.exchange({{to,
                   {reinterpret_cast<const double*>(atoms.data()), kNumbers * atoms.size()},
                   from,
                   {reinterpret_cast<double*>(received.data()), kNumbers * received.size()}}});
  return received;
}

// Each axis passes on what earlier ones brought, which serves the edges and corners.
void migrate(std::vector<Atom>& atoms, const Brick& brick, const Ranks& ranks) {
  for (int k = 0; k < 3; ++k) {
    const double low = brick.low(k);
    const double high = brick.high(k);
    std::array<std::vector<Atom>, 2> leaving;
    auto kept = atoms.begin();
    for (Atom atom : atoms) {
      const Index step = atom.r[k] < low ? -1 : atom.r[k] >= high ? 1 : 0;
      if (step != 0) atom.r[k] += brick.shift(k, step);
      if (step != 0 && brick.is_shared(k)) {
        leaving[step > 0 ? 1 : 0].push_back(atom);
      } else {
        *kept++ = atom;
      }
    }
    atoms.erase(kept, atoms.end());
    for (int way = 0; way < 2 && brick.is_shared(k); ++way) {
      const std::vector<Atom> come = pass_on(leaving[way], k, 2 * way - 1, brick, ranks);
      atoms.insert(atoms.end(), come.begin(), come.end());
    }
  }
}

Halo::Halo(const Brick& brick, const Ranks& ranks) : brick_(brick), ranks_(ranks) {
  for (Index i = 14; i < 27; ++i) {
    Route route{{i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1}, {}};
    bool is_needed = true;
    for (int k = 0; k < 3; ++k) {
      route.shift[k] = brick.shift(k, -route.direction[k]);
      is_needed = is_needed && (route.direction[k] == 0 || brick.is_shared(k));
    }
    if (is_needed) routes_.push_back(route);
  }
}

Transfer Halo::outward(const Route& route, std::span<const double> sent,
                       std::span<double> received) const {
  const auto [x, y, z] = route.direction;
  return {brick_.rank_at({-x, -y, -z}), sent, brick_.rank_at(route.direction), received};
}

void Halo::plan(std::span<const double> r, double reach) {
  const Index owned = std::ssize(r) / 3;
  std::vector<std::array<double, 2>> counts(routes_.size());
  std::vector<Transfer> transfers;
  for (Route& route : routes_) {
    Triple low{};
    Triple high{};
    for (int k = 0; k < 3; ++k) {
      const double margin = reach + 1e-12 * brick_.domain[k];
      low[k] = route.direction[k] < 0 ? brick_.high(k) - margin : -HUGE_VAL;
      high[k] = route.direction[k] > 0 ? brick_.low(k) + margin : HUGE_VAL;
    }
    route.lent.clear();
    for (Index atom = 0; atom < owned; ++atom) {
      const auto is_near = [&](int k) {
        return r[3 * atom + k] >= low[k] && r[3 * atom + k] <= high[k];
      };
      if (is_near(0) && is_near(1) && is_near(2)) route.lent.push_back(atom);
    }
    route.parcel.resize(3 * route.lent.size());
    auto& [lent, borrowed] = counts[transfers.size()];
    lent = static_cast<double>(route.lent.size());
    transfers.push_back(outward(route, {&lent, 1}, {&borrowed, 1}));
  }
  ranks_.exchange(transfers);
  atoms_ = 0;
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    routes_[i].first = owned + atoms_;
    atoms_ += routes_[i].count = static_cast<Index>(counts[i][1]);
  }
}

void Halo::share_positions(double* r) { copy_from_owners(r, 3, true); }

void Halo::complete_densities(double* densities) {
  add_to_owners(densities, 1);
  copy_from_owners(densities, 1, false);
}

void Halo::copy_from_owners(double* values, Index per_atom, bool shifts) {
  std::vector<Transfer> transfers;
  for (Route& route : routes_) {
    const Triple shift = shifts ? route.shift : Triple{};
    double* packed = route.parcel.data();
    for (const Index atom : route.lent) {
      for (Index k = 0; k < per_atom; ++k) *packed++ = values[per_atom * atom + k] + shift[k];
    }
    transfers.push_back(
        outward(route, {route.parcel.data(), packed},
                std::span(values + per_atom * route.first, per_atom * route.count)));
  }
  ranks_.exchange(transfers);
}

void Halo::add_to_owners(double* values, Index per_atom) {
  std::vector<Transfer> transfers;
  for (Route& route : routes_) {
    Transfer& back = transfers.emplace_back(
        outward(route, std::span(values + per_atom * route.first, per_atom * route.count),
                std::span(route.parcel.data(), per_atom * route.lent.size())));
    std::swap(back.to, back.from);
  }
  ranks_.exchange(transfers);
  for (const Route& route : routes_) {
    const double* packed = route.parcel.data();
    for (const Index atom : route.lent) {
      for (Index k = 0; k < per_atom; ++k) values[per_atom * atom + k] += *packed++;
    }
  }
}

}  // namespace hotloop::comd
