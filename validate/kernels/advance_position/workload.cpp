// A batch is several time steps on the same arrays, as in a simulation.
#include <cmath>

#include "validate/atoms.hpp"
#include "validate/workload.hpp"

namespace hotloop {
namespace {

template <Real T>
class AtomWorkload : public Workload {
 public:
  void restore(Index /*batch*/, const Contender& /*contender*/) override {
    place(input_.r, r_);
    status_ = 0;
  }

  [[nodiscard]] Measure check() const override {
    Measure worst = expect_status(status_);
    worst.keep_worst(position_ratio<T>(input_.view(), kTimeStep, calls_per_batch, r_));
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override { return digest_of(r_) + status_; }

 protected:
  static constexpr T kTimeStep = static_cast<T>(1.3);

  AtomWorkload(const Experiment& experiment, Atoms<T> input, double index_bytes)
      : input_(std::move(input)) {
    const Index atoms = 4 * experiment.size * experiment.size * experiment.size;
    cost = {6 * static_cast<double>(atoms),
            static_cast<double>(atoms) * 9 * sizeof(T) + index_bytes};
    working_set = static_cast<double>(atoms) * 6 * sizeof(T) + index_bytes;
    // Enough steps that the first, which finds the caches as restore() left them, hardly counts.
    calls_per_batch = std::clamp<Index>(2'000'000 / atoms, 1, 128);
    on_team_ = working_set > (128 << 10);
    place(input_.species, species_);
    place(input_.p, p_);
    place(input_.r, r_);
  }

  static double atoms_in(const Experiment& experiment) { return 4 * std::pow(experiment.size, 3); }

  template <class Call>
  void repeat(const Call& call) {
    for (Index step = 0; step < calls_per_batch; ++step) status_ = std::min(status_, call());
  }

  Atoms<T> input_;
  Array<std::int32_t> species_;
  Array<T> p_;
  Array<T> r_;

 private:
  template <class Value>
  void place(const Array<Value>& from, Array<Value>& to) const {
    to.resize(from.size());
    copy_on_team(from.data(), to.data(), from.size() * sizeof(Value), on_team_);
  }

  bool on_team_ = false;
  Index status_ = 0;
};

template <Real T>
class BoxWorkload : public AtomWorkload<T> {
 public:
  // One species needs no indices, so they count as traffic only for a mixture.
  explicit BoxWorkload(const Experiment& experiment, Random random = Random(1))
      : AtomWorkload<T>(
            experiment,
            Atoms<T>::in_boxes(lattice_atom_counts(experiment.size), experiment.species, random),
            experiment.species > 1 ? 4 * AtomWorkload<T>::atoms_in(experiment) : 0) {}

  static auto& routine(const Contender& by) { return by.routines<T>().advance_position; }

  static double memory_needed(const Experiment& experiment) {
    const double boxes =
        std::pow(static_cast<double>(experiment.size) * kLatticeConstant / kCutoff, 3);
    return 2 * boxes * kBoxSlots * (6 * sizeof(T) + 4);
  }

  void run(const Contender& contender) override {
    const Atoms<T>& in = this->input_;
    this->repeat([&] {
      return routine(contender)(std::ssize(in.counts), in.counts.data(), this->species_.data(),
                                std::ssize(in.masses), in.masses.data(), this->kTimeStep,
                                this->p_.data(), this->r_.data());
    });
  }
};

template <Real T>
class PackedWorkload : public AtomWorkload<T> {
 public:
  explicit PackedWorkload(const Experiment& experiment, Random random = Random(1))
      : AtomWorkload<T>(
            experiment,
            Atoms<T>::packed(static_cast<Index>(AtomWorkload<T>::atoms_in(experiment)), random),
            0) {}

  static auto& routine(const Contender& by) { return by.routines<T>().advance_position_packed; }

  static double memory_needed(const Experiment& experiment) {
    return 2 * AtomWorkload<T>::atoms_in(experiment) * 6 * sizeof(T);
  }

  void run(const Contender& contender) override {
    const Atoms<T>& in = this->input_;
    this->repeat([&] {
      return routine(contender)(in.counts[0], in.masses[0], this->kTimeStep, this->p_.data(),
                                this->r_.data());
    });
  }
};

}  // namespace

std::vector<BenchKernel> advance_position_benchmarks() {
  return {
      timed_by<BoxWorkload>({.name = "advance_position", .on_cells = true, .takes_species = true}),
      timed_by<PackedWorkload>({.name = "advance_position_packed", .on_cells = true})};
}

}  // namespace hotloop
