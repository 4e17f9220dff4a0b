// The atoms stay where they are, so a call is a time step between two builds of the list.
#include <utility>

#include "validate/catalogue.hpp"
#include "validate/exact_forces.hpp"

namespace hotloop {
namespace {

// About as far as copper's atoms are from their sites at 600 K.
constexpr double kThermalJitter = 0.15;

struct LennardJones {
  static constexpr double kPairsPerAtom = 39;  // on the perfect lattice
  static constexpr double kFlopsPerAtom = 24 * kPairsPerAtom;
  static constexpr double kListedReals = 0;
  static Potential potential() { return kCopperLj; }
};

struct EmbeddedAtom {
  static constexpr double kPairsPerAtom = 21;
  static constexpr double kFlopsPerAtom = 35 * kPairsPerAtom + 5;
  static constexpr double kListedReals = 64;
  static Potential potential() { return analytic_copper(); }
};

template <class Kind>
Cost force_cost(const Configuration& given) {
  return {Kind::kFlopsPerAtom * atoms_in(given), 6 * atoms_in(given) * given.bytes_per_real()};
}

template <class Kind, Real T>
class ForceWorkload : public Workload {
 public:
  explicit ForceWorkload(const Configuration& given) : Workload(given.array_ids) {
    const auto atoms = static_cast<Index>(atoms_in(given));
    const double period = static_cast<double>(given.size()) * kLatticeConstant;
    domain_ = {atoms, 0, {period, period, period}};
    working_set = bytes_in_use(given);
    calls_per_batch = std::max<Index>(4000 / atoms, 1);
    r_ = arrays.input<T>(3 * atoms, [&](T* r) {
      Random random = given.random(1);
      const Index cells = given.size();
      std::ranges::copy(
          jittered_lattice<T>({cells, cells, cells}, kLatticeConstant, kThermalJitter, random), r);
    });
    f_ = arrays.output<T>(3 * atoms);
  }

  static auto& routine(const Contender& by) {
    if constexpr (std::same_as<Kind, LennardJones>) return by.routines<T>().force_lj;
    if constexpr (std::same_as<Kind, EmbeddedAtom>) return by.routines<T>().force_eam;
  }

  // Each variant's worker keeps a list, and one at a time is judged.
  static double memory_needed(const Configuration& given) {
    return 4 * bytes_in_use(given) + 256 * atoms_in(given);
  }

  void restore(Index /*batch*/, const Contender& contender) override {
    // The process that only makes the arrays has no routines.
    if (routine(contender) && !std::exchange(is_listed_, true)) call(contender);
    std::ranges::fill(f_, std::numeric_limits<T>::quiet_NaN());
    energy_ = std::numeric_limits<double>::quiet_NaN();
    status_ = 0;
  }

  void run(const Contender& contender) override {
    for (Index step = 0; step < calls_per_batch; ++step) call(contender);
  }

  [[nodiscard]] Measure check() const override {
    Measure worst = expect_status(status_);
    const ExactForces exact(potential_, domain_, r_);
    worst.keep_worst(exact.force_ratio(f_.data()));
    worst.keep_worst(energy_ratio(energy_, exact.energy()));
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override {
    return digest_of(f_) + digest_of(&energy_, sizeof energy_) + status_;
  }
  [[nodiscard]] std::vector<Values> answer() const override { return {f_}; }

 private:
  static double bytes_in_use(const Configuration& given) {
    const double reals = 6 + 12 + Kind::kListedReals;
    return atoms_in(given) * (reals * given.bytes_per_real() + 5 * Kind::kPairsPerAtom + 32);
  }

  void call(const Contender& contender) {
    const Index status = compute_forces<T>(contender.routines<T>(), potential_,
                                           {domain_, r_.data(), f_.data(), &energy_, list_.get()});
    if (status != 0) status_ = status;
  }

  Potential potential_ = Kind::potential();
  hotloop_domain domain_{};
  std::span<const T> r_;
  std::span<T> f_;
  double energy_ = 0;
  Index status_ = 0;
  NeighbourList list_ = new_neighbour_list();
  bool is_listed_ = false;
};

template <class T>
using LjWorkload = ForceWorkload<LennardJones, T>;
template <class T>
using EamWorkload = ForceWorkload<EmbeddedAtom, T>;

}  // namespace

CaseSource add_lj_cases, add_eam_cases;

std::vector<Kernel> force_kernels() {
  Parameter cells = cells_parameter();
  cells.defaults = {12};
  cells.check_values = {5};
  return {{.name = "force_lj",
           .summary = "Lennard-Jones forces and energy, of copper in a periodic box",
           .parameters = {cells},
           .cost = force_cost<LennardJones>,
           .traffic_per_byte = 1,
           .rates_nodes = false,
           .workload = workload_of<LjWorkload>(),
           .add_cases = add_lj_cases},
          {.name = "force_eam",
           .summary = "The same for an embedded-atom potential, from tables",
           .parameters = {cells},
           .cost = force_cost<EmbeddedAtom>,
           .traffic_per_byte = 1,
           .rates_nodes = false,
           .workload = workload_of<EamWorkload>(),
           .add_cases = add_eam_cases}};
}

}  // namespace hotloop
