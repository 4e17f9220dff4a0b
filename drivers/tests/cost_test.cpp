// Each kernel's flops and bytes, against what its textbook loops are seen to do.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <utility>

#include "validate/atoms.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

struct Tally {
  double flops = 0;
  double traffic = 0;  // bytes: a first read of an input, and a first write
  double data = 0;     // bytes that were touched at all
} tally;

// Has no value, and counts the operations on it.
struct Number {};

Number operation() {
  ++tally.flops;
  return {};
}
Number operator+(Number /*x*/, Number /*y*/) { return operation(); }
Number operator-(Number /*x*/, Number /*y*/) { return operation(); }
Number operator*(Number /*x*/, Number /*y*/) { return operation(); }
Number operator/(Number /*x*/, Number /*y*/) { return operation(); }
Number sqrt(Number /*x*/) { return operation(); }

// An array behind a cache that never forgets.
class Memory {
 public:
  explicit Memory(double bytes_per_entry) : bytes_(bytes_per_entry) {}

  Number operator()(Index i, Index j = 0) {
    if (touch(i, j)) tally.traffic += bytes_;
    return {};
  }
  void store(Index i, Index j, Number /*value*/) {
    touch(i, j);
    if (!std::exchange(is_written_[{i, j}], true)) tally.traffic += bytes_;
  }

 private:
  bool touch(Index i, Index j) {
    const bool is_new = is_written_.try_emplace({i, j}, false).second;
    if (is_new) tally.data += bytes_;
    return is_new;
  }

  double bytes_;
  std::map<std::pair<Index, Index>, bool> is_written_;
};

Index value_of(const Configuration& given, const char* name) {
  return given.value({.name = name, .help = ""});
}

void count_cholesky(const Configuration& given) {
  Memory a(given.bytes_per_real());
  for (Index i = 0; i < given.size(); ++i) {
    for (Index j = 0; j <= i; ++j) {
      Number sum = a(i, j);
      for (Index k = 0; k < j; ++k) sum = sum - a(i, k) * a(j, k);
      a.store(i, j, j < i ? sum / a(j, j) : sqrt(sum));
    }
  }
}

// Doolittle's method. Columns beyond the last are right-hand sides.
void eliminate(const Configuration& given, Index rows, Index columns) {
  Memory a(given.bytes_per_real());
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; ++j) {
      Number sum = a(i, j);
      for (Index k = 0; k < std::min(i, j); ++k) sum = sum - a(i, k) * a(k, j);
      a.store(i, j, j < i ? sum / a(j, j) : sum);
    }
  }
}

void substitute(const Configuration& given, bool forward) {
  Memory a(given.bytes_per_real());
  Memory b(given.bytes_per_real());
  const Index n = given.size();
  for (Index j = 0; j < value_of(given, "nrhs"); ++j) {
    for (Index done = 0; done < n; ++done) {
      const Index i = forward ? done : n - 1 - done;
      Number sum = b(i, j);
      for (Index k = forward ? 0 : i + 1; k < (forward ? i : n); ++k) sum = sum - a(i, k) * b(k, j);
      b.store(i, j, sum / a(i, i));
    }
  }
}

// dt / m belongs to the species, and is no work of an atom's.
void advance(const Configuration& given, bool is_mixture) {
  Memory species(sizeof(std::int32_t));
  Memory p(given.bytes_per_real());
  Memory r(given.bytes_per_real());
  const std::vector<std::int32_t> counts = lattice_atom_counts(given.size());
  const Index atoms = std::accumulate(counts.begin(), counts.end(), Index{0});
  for (Index atom = 0; atom < atoms; ++atom) {
    const Number dt_over_mass = is_mixture ? species(atom) : Number{};
    for (Index k = 0; k < 3; ++k) r.store(atom, k, r(atom, k) + dt_over_mass * p(atom, k));
  }
}

// With factors that have just been made, and so take no traffic.
void solve_after_factoring(const Configuration& given, bool has_unit_lower) {
  Memory b(given.bytes_per_real());
  for (Index j = 0; j < value_of(given, "batch_nrhs"); ++j) {
    for (const bool divides : {!has_unit_lower, true}) {
      for (Index i = 0; i < given.size(); ++i) {
        Number sum = b(i, j);
        for (Index k = 0; k < i; ++k) sum = sum - Number{} * b(k, j);
        b.store(i, j, divides ? sum / Number{} : sum);
      }
    }
  }
}

// As many matrices as fit, and at least one.
void repeat_for_batch(const Configuration& given, bool is_lu) {
  const double matrix = static_cast<double>(given.size() * given.size()) * given.bytes_per_real();
  double room = 1024 * static_cast<double>(value_of(given, "batch_kib"));
  do {
    is_lu ? eliminate(given, given.size(), given.size()) : count_cholesky(given);
    solve_after_factoring(given, is_lu);
    room -= matrix;
  } while (room >= matrix);
}

void count_lu(const Configuration& given) {
  const Index rows = value_of(given, "rows");
  eliminate(given, rows > 0 ? rows : given.size(), given.size());
}

// Of the pairs of a perfect lattice, each once. One atom's stand for every atom's.
void count_forces(const Configuration& given, double cutoff, Number (*strength_of)(Number square),
                  void (*for_each_atom)()) {
  Memory r(given.bytes_per_real());
  Memory f(given.bytes_per_real());
  const std::array<Index, 3> cells{5, 5, 5};
  const auto middle = lattice_site(cells, kLatticeConstant, Index{4} * 62);
  Index partners = 0;
  for (Index atom = 0; atom < 500; ++atom) {
    const auto [x, y, z] = lattice_site(cells, kLatticeConstant, atom);
    const double distance = std::hypot(x - middle[0], y - middle[1], z - middle[2]);
    if (distance == 0 || distance > cutoff || partners++ % 2 == 1) continue;
    const std::array d{r(0, 0) - Number{}, r(0, 1) - Number{}, r(0, 2) - Number{}};
    const Number strength = strength_of(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    for (Index k = 0; k < 3; ++k) {
      const Number force = strength * d[k];
      f.store(0, k, Number{} + force);
      f.store(0, k, Number{} - force);
    }
  }
  for_each_atom();
  const auto atoms = static_cast<double>(4 * given.size() * given.size() * given.size());
  tally = {atoms * tally.flops, atoms * tally.traffic, atoms * tally.data};
}

Number lj_strength(Number square) {
  const Number constant{};
  const Number ratio = constant / square;
  const Number w = ratio * ratio * ratio;
  return (constant * w - constant) * w * ratio;
}

// The tables' coefficients belong to the potential.
Number eam_strength(Number square) {
  const Number entry{};
  const Number distance = sqrt(square);
  const Number t = distance * entry - entry;
  const Number density = entry + t * (entry + t * entry);
  const std::array sums{entry + density, entry + density};
  return ((entry + t * entry) + (sums[0] + sums[1]) * (entry + t * entry)) * (entry / distance);
}

void embed() {
  const Number entry{};
  const Number t = entry * entry - entry;
  static_cast<void>((entry + t * entry) * entry);
}

const std::map<std::string, void (*)(const Configuration&)> kTextbook{
    {"advance_position",
     [](const Configuration& given) { advance(given, value_of(given, "species") > 1); }},
    {"advance_position_packed", [](const Configuration& given) { advance(given, false); }},
    {"force_lj",
     [](const Configuration& given) { count_forces(given, kCutoff, lj_strength, [] {}); }},
    {"force_eam",
     [](const Configuration& given) { count_forces(given, 4.95, eam_strength, embed); }},
    {"cholesky", count_cholesky},
    {"gaussian",
     [](const Configuration& given) { eliminate(given, given.size(), given.size() + 1); }},
    {"lu", count_lu},
    {"cholesky_batch", [](const Configuration& given) { repeat_for_batch(given, false); }},
    {"lu_batch", [](const Configuration& given) { repeat_for_batch(given, true); }},
    {"forward_substitution", [](const Configuration& given) { substitute(given, true); }},
    {"back_substitution", [](const Configuration& given) { substitute(given, false); }}};

Tally counted(const Configuration& given) {
  tally = {};
  kTextbook.at(given.kernel->name)(given);
  return tally;
}

// Every combination of each parameter's words, or of its first five numbers.
std::vector<std::vector<Index>> small_values(const Kernel& kernel) {
  std::vector<std::vector<Index>> all(1);
  for (const Parameter& one : kernel.parameters) {
    std::vector<std::vector<Index>> longer;
    const Index first = one.words.empty() ? one.least : 0;
    const Index end = one.words.empty() ? std::min(first + 5, one.most + 1) : std::ssize(one.words);
    for (const std::vector<Index>& values : all) {
      for (Index next = first; next < end; ++next) longer.emplace_back(values).push_back(next);
    }
    all = longer;
  }
  return all;
}

class Costs : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { ASSERT_TRUE(kTextbook.contains(kernel.name)) << "write its loops here"; }

  const Kernel& kernel = kernel_named(GetParam());
};

TEST_P(Costs, AreThoseOfTheTextbookLoops) {
  for (const char* precision : {"f32", "f64"}) {
    for (const std::vector<Index>& values : small_values(kernel)) {
      SCOPED_TRACE(precision + testing::PrintToString(values));
      const Configuration given{&kernel, precision, values};
      const Tally seen = counted(given);
      EXPECT_EQ(kernel.cost(given).flops, seen.flops);
      EXPECT_EQ(kernel.cost(given).bytes, seen.traffic);
    }
  }
}

TEST_P(Costs, GiveTheSizeOfTheDataAtTheFirstDefaults) {
  Configuration given{&kernel, "f64", {}};
  for (const Parameter& one : kernel.parameters) given.values.push_back(one.defaults.front());
  const double data = counted(given).data;
  EXPECT_NEAR(kernel.cost(given).bytes / kernel.traffic_per_byte, data, 0.06 * data);
}

INSTANTIATE_TEST_SUITE_P(Catalogue, Costs, testing::ValuesIn(kernel_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace hotloop
