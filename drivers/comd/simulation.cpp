#include "drivers/comd/simulation.hpp"

#include <fmt/format.h>

#include <numeric>

namespace hotloop::comd {
namespace {

constexpr std::array kMasses{kCopperMass};

}  // namespace

void Simulation::step() {
  advance_velocity(parameters_.dt / 2);
  advance(r_);
  redistribute();
  compute_forces();
  advance_velocity(parameters_.dt / 2);
}

void Simulation::advance_velocity(double dt) {
#pragma omp parallel for
  for (Index box = 0; box < boxes(); ++box) {
    const Index first = 3 * kBoxSlots * box;
    for (Index i = first; i < first + Index{3} * counts_[box]; ++i) p_[i] += dt * f_[i];
  }
}

void Simulation::advance(Array<double>& r) const {
  const Status status = advance_position<double>(counts_, species_, kMasses, parameters_.dt, p_, r);
  if (!status.ok()) throw Breakdown(expect_status(status.code).describe());
}

Measure Simulation::check_advance_position() const {
  Array<double> moved = r_;
  advance(moved);
  return position_ratio<double>({counts_, species_, kMasses, p_, r_}, parameters_.dt, 1, moved);
}

// Few atoms change box in a step, so one thread puts them all in place.
void Simulation::redistribute() {
  std::vector<Atom> moving;
#pragma omp parallel for
  for (Index box = 0; box < boxes(); ++box) {
    Index kept = box * kBoxSlots;
    for (Index slot = kept; slot < box * kBoxSlots + counts_[box]; ++slot) {
      const Atom before = read(slot);
      Atom atom = before;
      if (wrap_into_box(atom) == box) {
        write(kept++, atom);
      } else {
#pragma omp critical
        moving.push_back(before);
      }
    }
    counts_[box] = static_cast<std::int32_t>(kept - box * kBoxSlots);
  }
  for (const Atom& atom : moving) insert(atom);
}

// -1 for an atom that is more than one box outside the domain.
Index Simulation::wrap_into_box(Atom& atom) const {
  Index box = 0;
  for (int k = 2; k >= 0; --k) {
    const BoxAxis& axis = axes_[k];
    const double width = axis.length / static_cast<double>(axis.boxes);
    double& r = atom.r[k];
    if (!(r >= -width && r < axis.length + width)) return -1;
    if (r < 0) {
      r += axis.length;
    } else if (r >= axis.length) {
      r -= axis.length;
    }
    box = box * axis.boxes + axis.box_of(r);
  }
  return box;
}

// Keeps each box in the order of the atoms' numbers, which makes every sum repeatable.
void Simulation::insert(Atom atom) {
  const Index box = wrap_into_box(atom);
  if (box < 0) throw Breakdown("an atom moved more than one box beyond the domain at once");
  if (counts_[box] == kBoxSlots) {
    throw Breakdown(fmt::format("more than {} atoms fall in one box", kBoxSlots));
  }
  Index slot = box * kBoxSlots + counts_[box]++;
  for (; slot > box * kBoxSlots && ids_[slot - 1] > atom.id; --slot) write(slot, read(slot - 1));
  write(slot, atom);
}

Simulation::Atom Simulation::read(Index slot) const {
  Atom atom{ids_[slot], {}, {}};
  std::copy_n(&r_[3 * slot], 3, atom.r.begin());
  std::copy_n(&p_[3 * slot], 3, atom.p.begin());
  return atom;
}

void Simulation::write(Index slot, const Atom& atom) {
  ids_[slot] = atom.id;
  std::copy_n(atom.r.begin(), 3, &r_[3 * slot]);
  std::copy_n(atom.p.begin(), 3, &p_[3 * slot]);
}

Index Simulation::atoms() const {
  return std::accumulate(counts_.begin(), counts_.end(), Index{0});
}

Energies Simulation::energies() const {
  Wide squares = 0;
  for (Index box = 0; box < boxes(); ++box) {
    const double* p = &p_[3 * kBoxSlots * box];
    squares += std::inner_product(p, p + Index{3} * counts_[box], p, 0.0);
  }
  const Wide potential = std::accumulate(box_potentials_.begin(), box_potentials_.end(), Wide{0});
  const auto count = static_cast<Wide>(atoms());
  return {static_cast<double>(potential / count),
          static_cast<double>(squares / (2 * kCopperMass) / count)};
}

}  // namespace hotloop::comd
