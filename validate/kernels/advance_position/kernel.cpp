// A batch is several time steps on the same arrays, as in a simulation.
#include <cmath>

#include "validate/atoms.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

const Parameter kSpecies{.name = "species",
                         .help = "Species of advance_position",
                         .most = 1'000'000,
                         .loops_help = "species of advance_position"};

// One species needs no indices, so they count as traffic only for a mixture.
double index_bytes(const Configuration& given) {
  return given.value(kSpecies) > 1 ? 4 * atoms_in(given) : 0;
}

Cost packed_cost(const Configuration& given) {
  return {6 * atoms_in(given), 9 * atoms_in(given) * given.bytes_per_real()};
}

Cost box_cost(const Configuration& given) {
  const Cost packed = packed_cost(given);
  return {packed.flops, packed.bytes + index_bytes(given)};
}

template <Real T>
class AtomWorkload : public Workload {
 public:
  void restore(Index /*batch*/, const Contender& /*contender*/) override {
    place(input_.r, r_.data());
    status_ = 0;
  }

  [[nodiscard]] Measure check() const override {
    Measure worst = expect_status(status_);
    worst.keep_worst(position_ratio<T>(input_, kTimeStep, calls_per_batch, r_));
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override { return digest_of(r_) + status_; }
  [[nodiscard]] std::vector<Values> answer() const override { return {r_}; }

 protected:
  static constexpr T kTimeStep = static_cast<T>(1.3);

  // How many of each there are.
  struct Shape {
    Index boxes, species_indices, masses, slots;
  };

  AtomWorkload(const Configuration& given, Shape shape, const std::function<Atoms<T>()>& generate,
               double other_bytes)
      : Workload(given.array_ids) {
    const auto atoms = static_cast<Index>(atoms_in(given));
    working_set = atoms_in(given) * 6 * sizeof(T) + other_bytes;
    // Enough steps that the first, which finds the caches as restore() left them, hardly counts.
    calls_per_batch = std::clamp<Index>(2'000'000 / atoms, 1, 128);
    on_team_ = working_set > (128 << 10);
    const Atoms<T> made = arrays.are_new() ? generate() : Atoms<T>{};
    const AtomsView<T> from = made.view();
    input_ = {share(from.counts, shape.boxes), share(from.species, shape.species_indices),
              share(from.masses, shape.masses), share(from.p, 3 * shape.slots),
              share(from.r, 3 * shape.slots)};
    r_ = arrays.output<T>(3 * shape.slots);
  }

  template <class Call>
  void repeat(const Call& call) {
    for (Index step = 0; step < calls_per_batch; ++step) {
      if (const Index status = call(); status != 0) status_ = status;
    }
  }

  AtomsView<T> input_;
  std::span<T> r_;

 private:
  template <class Value>
  void place(std::span<const Value> from, Value* to) const {
    copy_on_team(from.data(), to, from.size_bytes(), on_team_);
  }

  template <class Value>
  std::span<const Value> share(std::span<const Value> from, Index count) {
    return arrays.input<Value>(count, [&](Value* to) { place(from, to); });
  }

  bool on_team_ = false;
  Index status_ = 0;
};

template <Real T>
class BoxWorkload : public AtomWorkload<T> {
 public:
  explicit BoxWorkload(const Configuration& given)
      : AtomWorkload<T>(
            given, shape_of(given),
            [&] {
              Random random = given.random(1);
              return Atoms<T>::in_boxes(lattice_atom_counts(given.size()), given.value(kSpecies),
                                        random);
            },
            index_bytes(given)) {}

  static auto& routine(const Contender& by) { return by.routines<T>().advance_position; }

  static double memory_needed(const Configuration& given) {
    const double boxes =
        std::pow(static_cast<double>(given.size()) * kLatticeConstant / kCutoff, 3);
    return 2 * boxes * kBoxSlots * (6 * given.bytes_per_real() + 4);
  }

  void run(const Contender& contender) override {
    const AtomsView<T>& in = this->input_;
    this->repeat([&] {
      return routine(contender)(std::ssize(in.counts), in.counts.data(), in.species.data(),
                                std::ssize(in.masses), in.masses.data(), this->kTimeStep,
                                in.p.data(), this->r_.data());
    });
  }

 private:
  static typename AtomWorkload<T>::Shape shape_of(const Configuration& given) {
    const Index edge = BoxAxis(static_cast<double>(given.size()) * kLatticeConstant).boxes;
    const Index boxes = edge * edge * edge;
    return {boxes, boxes * kBoxSlots, given.value(kSpecies), boxes * kBoxSlots};
  }
};

template <Real T>
class PackedWorkload : public AtomWorkload<T> {
 public:
  explicit PackedWorkload(const Configuration& given)
      : AtomWorkload<T>(
            given, {1, 0, 1, static_cast<Index>(atoms_in(given))},
            [&] {
              Random random = given.random(1);
              return Atoms<T>::packed(static_cast<Index>(atoms_in(given)), random);
            },
            0) {}

  static auto& routine(const Contender& by) { return by.routines<T>().advance_position_packed; }

  static double memory_needed(const Configuration& given) {
    return 2 * atoms_in(given) * 6 * given.bytes_per_real();
  }

  void run(const Contender& contender) override {
    const AtomsView<T>& in = this->input_;
    this->repeat([&] {
      return routine(contender)(in.counts[0], in.masses[0], this->kTimeStep, in.p.data(),
                                this->r_.data());
    });
  }
};

}  // namespace

CaseSource add_box_cases, add_packed_cases;

std::vector<Kernel> advance_position_kernels() {
  return {{.name = "advance_position",
           .summary = "r += dt p / m on CoMD's own layout",
           .parameters = {cells_parameter(), kSpecies},
           .cost = box_cost,
           .traffic_per_byte = 1.5,
           .workload = workload_of<BoxWorkload>(),
           .add_cases = add_box_cases},
          {.name = "advance_position_packed",
           .summary = "r += dt p / m on dense arrays, with one mass",
           .parameters = {cells_parameter()},
           .cost = packed_cost,
           .traffic_per_byte = 1.5,
           .workload = workload_of<PackedWorkload>(),
           .add_cases = add_packed_cases}};
}

}  // namespace hotloop
