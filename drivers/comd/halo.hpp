// What passes between the ranks.
//
// A rank has copies of the atoms near it from 13 of its 26 neighbours, and the opposite 13 have
// copies of its own. So each pair is computed on one rank, and its forces go back to the owners.
// Along an axis with one rank, the kernels make the periodic images themselves.
#pragma once

#include "drivers/comd/initial_state.hpp"
#include "drivers/comd/timers.hpp"

namespace hotloop::comd {

// Sends atoms to the rank one `step` away along axis k, and returns those from the opposite one.
std::vector<Atom> pass_on(const std::vector<Atom>& atoms, int k, Index step, const Brick& brick,
                          const Ranks& ranks);

// Wraps the atoms into the domain, and hands over those that are in a neighbouring brick.
void migrate(std::vector<Atom>& atoms, const Brick& brick, const Ranks& ranks);

class Halo {
 public:
  Halo(const Brick& brick, const Ranks& ranks);

  // Chooses the atoms that other ranks need: those within `reach` of their bricks.
  void plan(std::span<const double> r, double reach);
  [[nodiscard]] Index atoms() const { return atoms_; }

  // In each of these arrays, the halo's atoms follow the owned.
  void share_positions(double* r);
  void return_forces(double* f) { add_to_owners(f, 3); }
  void complete_densities(double* densities);

 private:
  struct Route {
    Place direction;  // of the rank whose atoms come here
    Triple shift;
    std::vector<Index> lent{};  // to the opposite rank
    std::vector<double> parcel{};
    Index first = 0;  // of those that come here
    Index count = 0;
  };

  [[nodiscard]] Transfer outward(const Route& route, std::span<const double> sent,
                                 std::span<double> received) const;
  void copy_from_owners(double* values, Index per_atom, bool shifts);
  void add_to_owners(double* values, Index per_atom);

  const Brick& brick_;
  const Ranks& ranks_;
  std::vector<Route> routes_;
  Index atoms_ = 0;
};

// Times the transfers and sums of other `ranks`.
class TimedRanks : public Ranks {
 public:
  TimedRanks(const Ranks& ranks, Timers& timers) : Ranks(ranks), ranks_(ranks), timers_(timers) {}

  void exchange(const std::vector<Transfer>& transfers) const override {
    timers_.time(Timer::comm_halo, [&] { ranks_.exchange(transfers); });
  }
  void add_up(std::span<double> values) const override {
    timers_.time(Timer::comm_reduce, [&] { ranks_.add_up(values); });
  }
  void take_largest(std::span<double> values) const override {
    timers_.time(Timer::comm_reduce, [&] { ranks_.take_largest(values); });
  }

 private:
  const Ranks& ranks_;
  Timers& timers_;
};

}  // namespace hotloop::comd
