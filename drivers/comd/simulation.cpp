#include "drivers/comd/simulation.hpp"

#include <fmt/format.h>

namespace hotloop::comd {
namespace {

constexpr Index kAtomsForATeam = 4096;

// No other rank hears of it, so it ends the whole job.
void require_success(Index status) {
  if (status == HOTLOOP_ERROR_MEMORY) throw std::bad_alloc();
  if (status != 0) throw std::runtime_error(expect_status(status).describe());
}

}  // namespace

Simulation::Simulation(const Model& model, const Ranks& ranks, Timers& timers)
    : model_(model),
      timers_(timers),
      ranks_(ranks, timers),
      routines_(our_variant(hotloop_variant()).f64),
      neighbours_(new_neighbour_list(model.skin())),
      boxes_(model),
      halo_(model.brick, ranks_) {
  std::vector<Atom> atoms = initial_atoms(model, ranks_);
  // In a thin gas, a displacement may span several bricks.
  const Triple widths{model.brick.width(0), model.brick.width(1), model.brick.width(2)};
  const auto passes =
      static_cast<Index>(std::abs(model.options.displacement) / std::ranges::min(widths));
  for (Index pass = 0; pass < passes; ++pass) migrate(atoms, model.brick, ranks_);
  timers_.time(Timer::redistribute, [&] { settle(std::move(atoms)); });
  timers_.time(Timer::force, [&] { compute_forces(f_.data(), &potential_); });
}

void Simulation::take_steps(Index steps) {
  for (Index step = 1; step <= steps; ++step) {
    advance_velocity();
    require_success(boxes_.advance(p_, r_, timers_));
    timers_.time(Timer::redistribute, [&] { redistribute(); });
    timers_.time(Timer::force,
                 [&] { compute_forces(f_.data(), step == steps ? &potential_ : nullptr); });
    advance_velocity();
  }
}

// p += dt / 2 f is the packed kernel's sum, with a mass of 1.
Index Simulation::kick(double* p) const {
  return hotloop_advance_position_packed_f64(owned(), 1, model_.options.dt / 2, f_.data(), p);
}

void Simulation::advance_velocity() {
  timers_.time(Timer::velocity, [&] { require_success(kick(p_.data())); });
}

Measure Simulation::error_of_kick() const {
  const std::array count{static_cast<std::int32_t>(owned())};
  const std::array mass{1.0};
  Array<double> kicked(p_.begin(), p_.begin() + 3 * owned());
  Measure worst = expect_status(kick(kicked.data()));
  worst.keep_worst(
      position_ratio<double>({count, {}, mass, f_, p_}, model_.options.dt / 2, 1, kicked));
  return worst;
}

double Simulation::farthest_move() const {
  const double* now = r_.data();
  const double* then = settled_r_.data();
  const Index atoms = owned();
  double largest = 0;
  double sum = 0;  // which keeps a NaN
#pragma omp parallel for simd reduction(max : largest) reduction(+ : sum) if (parallel : atoms >= kAtomsForATeam)
  for (Index i = 0; i < 3 * atoms; i += 3) {
    const double x = now[i] - then[i], y = now[i + 1] - then[i + 1], z = now[i + 2] - then[i + 2];
    const double square = x * x + y * y + z * z;
    largest = square > largest ? square : largest;
    sum += square;
  }
  return std::isfinite(sum) ? std::sqrt(largest) : HUGE_VAL;
}

// Until an atom has moved half the skin, each stays with its rank, and in the same halos.
void Simulation::redistribute() {
  double move = farthest_move();
  ranks_.take_largest({&move, 1});
  if (move > model_.least_width()) {
    throw Breakdown(fmt::format(
        "an atom was lost: it moved {:.3g} angstroms at once; is --dt too long?", move));
  }
  if (move >= model_.skin() / 2) return settle(atoms());
  timers_.time(Timer::atom_halo, [&] { halo_.share_positions(r_.data()); });
}

void Simulation::settle(std::vector<Atom> atoms) {
  double seconds = seconds_taken([&] { migrate(atoms, model_.brick, ranks_); });
  const std::vector<std::int32_t>& places = boxes_.arrange(atoms);
  const Index count = std::ssize(atoms);
  ids_.resize(count);
  for (Array<double>* values : {&r_, &p_, &settled_r_}) values->resize(3 * (count + kBoxSlots), 0);
#pragma omp parallel for if (count >= kAtomsForATeam)
  for (Index i = 0; i < count; ++i) {
    const Index place = places[i];
    ids_[place] = static_cast<std::int32_t>(atoms[i].id);
    std::ranges::copy(atoms[i].r, &r_[3 * place]);
    std::ranges::copy(atoms[i].r, &settled_r_[3 * place]);
    std::ranges::copy(atoms[i].p, &p_[3 * place]);
  }
  seconds += seconds_taken([&] {
    halo_.plan(std::span(r_.data(), 3 * count), model_.cutoff() + model_.skin());
    r_.resize(r_.size() + 3 * halo_.atoms(), 0);
    halo_.share_positions(r_.data());
  });
  timers_.add(Timer::atom_halo, seconds);
  f_.resize(r_.size());
}

void Simulation::compute_forces(double* f, double* energy) {
  ForceArguments<double> given{
      {owned(), halo_.atoms(), {}}, r_.data(), f, energy, neighbours_.get()};
  for (int k = 0; k < 3; ++k)
    given.domain.period[k] = model_.brick.is_shared(k) ? 0 : model_.brick.domain[k];
  given.complete_densities = [&](double* densities) {
    timers_.time(Timer::eam_halo, [&] { halo_.complete_densities(densities); });
  };
  require_success(hotloop::compute_forces(routines_, model_.potential, given));
  if (ranks_.size > 1) timers_.time(Timer::force_halo, [&] { halo_.return_forces(f); });
}

Array<double> Simulation::forces_again(double* energy) {
  const Timers before = timers_;
  Array<double> f(f_.size(), std::numeric_limits<double>::quiet_NaN());
  compute_forces(f.data(), energy);
  timers_ = before;
  return f;
}

bool Simulation::forces_repeat() {
  double energy = 0;
  const Array<double> f = forces_again(&energy);
  return energy == potential_ && std::equal(f.begin(), f.begin() + 3 * owned(), f_.begin());
}

std::vector<Atom> Simulation::atoms() const {
  std::vector<Atom> atoms;
  atoms.reserve(ids_.size() + ids_.size() / 16);  // with room for those that migrate here
  for (Index i = 0; i < 3 * owned(); i += 3) {
    atoms.push_back({static_cast<double>(ids_[i / 3]),
                     {r_[i], r_[i + 1], r_[i + 2]},
                     {p_[i], p_[i + 1], p_[i + 2]}});
  }
  return atoms;
}

Totals Simulation::totals() const {
  constexpr Index kRun = 1024;  // atoms, whose sums lose little in double precision
  std::array<Wide, 6> sums{};
  for (Index first = 0; first < owned(); first += kRun) {
    std::array<double, 6> run{};
    for (Index atom = first; atom < std::min(first + kRun, owned()); ++atom) {
      const double x = p_[3 * atom], y = p_[3 * atom + 1], z = p_[3 * atom + 2];
      const std::array terms{
          static_cast<double>(ids_[atom] & 0xfffff), x * x + y * y + z * z, x, y, z,
          std::abs(x) + std::abs(y) + std::abs(z)};
      for (std::size_t i = 0; i < run.size(); ++i) run[i] += terms[i];
    }
    for (std::size_t i = 0; i < run.size(); ++i) sums[i] += run[i];
  }
  std::vector<double> all(sums.begin(), sums.end());
  all.insert(all.end(), {static_cast<double>(owned()), potential_});
  ranks_.add_up(all);
  return {all[6], all[0], all[7], all[1] / (2 * model_.mass()), {all[2], all[3], all[4]}, all[5]};
}

}  // namespace hotloop::comd
