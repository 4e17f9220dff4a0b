// What the force kernels' cases leave out: their judge, their arguments, and a list that is reused.
#include <cfenv>
#include <set>

#include "validate/exact_forces.hpp"
#include "validate/tests/variant_fixture.hpp"

namespace hotloop {
namespace {

using Forces = EachVariant;

struct Scene {
  hotloop_domain domain;
  std::vector<double> r;
};

// Of any shape and density, with each axis periodic or open.
Scene random_scene(Random& random) {
  const std::array<Index, 3> cells{1 + random.below(7), 1 + random.below(7), 1 + random.below(7)};
  const double constant = random.uniform(2.5, 9);
  Scene scene{{}, jittered_lattice<double>(cells, constant, 0.2 * constant, random)};
  for (int k = 0; k < 3; ++k) {
    const double length = std::max(static_cast<double>(cells[k]) * constant, 2 * kCutoff);
    scene.domain.period[k] = random.below(3) == 0 ? 0 : length;
  }
  const Index atoms = std::ssize(scene.r) / 3;
  scene.domain.halo = random.below(2) * random.below(atoms);
  scene.domain.owned = atoms - scene.domain.halo;
  return scene;
}

template <Real T>
Measure error_of_forces(const Contender& by, const Potential& potential, const Scene& scene,
                        hotloop_neighbours* list) {
  const std::vector<T> r(scene.r.begin(), scene.r.end());
  std::vector<T> f(r.size());
  double energy = 0;
  Measure worst = expect_status(compute_forces<T>(
      by.routines<T>(), potential, {scene.domain, r.data(), f.data(), &energy, list}));
  const ExactForces exact(potential, scene.domain, std::span(r));
  worst.keep_worst(exact.force_ratio(f.data()));
  worst.keep_worst(energy_ratio(energy, exact.energy()));
  return worst;
}

TEST(ForceJudge, FindsTheSamePairsByCubesAsByLookingAtAll) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Scene scene = random_scene(random);
    const auto pairs_with = [&](Index most_for_all_pairs) {
      std::vector<std::set<Index>> all(scene.r.size() / 3);
      PairWalk(scene.domain, scene.r, kCutoff, 1e-16, most_for_all_pairs)
          .for_each_atom([](Index) { return true; },
                         [&](Index atom, const std::vector<AtomPair>& pairs) {
                           for (const AtomPair& pair : pairs) all[atom].insert(pair.other);
                         });
      return all;
    };
    EXPECT_EQ(pairs_with(0), pairs_with(INT32_MAX));
  }
}

TEST(ForceJudge, GivesTheLatticesKnownEnergyAndItsOwnGradient) {
  constexpr double kPeriod = 4 * kLatticeConstant;
  constexpr double kStep = 1e-5;
  const hotloop_domain domain{256, 0, {kPeriod, kPeriod, kPeriod}};
  const auto exact = [&](const std::vector<double>& r) {
    return ExactForces(kCopperLj, domain, std::span(r));
  };
  Random random(1);
  std::vector<double> r = jittered_lattice<double>({4, 4, 4}, kLatticeConstant, 0, random);
  EXPECT_NEAR(exact(r).energy().value / 256, -1.243619295078, 1e-12);

  r[0] += 0.05 - kStep;
  const Wide before = exact(r).energy().value;
  r[0] += 2 * kStep;
  const Wide after = exact(r).energy().value;
  r[0] -= kStep;
  std::vector<double> f(r.size());
  ASSERT_EQ(hotloop_force_lj_f64(&domain, &kCopperLj, r.data(), f.data(), nullptr, nullptr), 0);
  EXPECT_TRUE(exact(r).force_ratio(f.data()).passed());
  EXPECT_NEAR(f[0], (before - after) / (2 * kStep), 1e-8);
}

// The weakest pair is one at the cutoff, and the vaguest one across a face.
TEST(ForceJudge, MissesNoSinglePairEvenInSinglePrecision) {
  constexpr double kPeriod = 12 * kLatticeConstant;
  const hotloop_domain domain{6912, 0, {kPeriod, kPeriod, kPeriod}};
  Random random(1);
  const std::vector<float> r =
      jittered_lattice<float>({12, 12, 12}, kLatticeConstant, 0.15, random);
  std::vector<float> f(r.size());
  ASSERT_EQ(hotloop_force_lj_f32(&domain, &kCopperLj, r.data(), f.data(), nullptr, nullptr), 0);
  const ExactForces exact(kCopperLj, domain, std::span(r));
  ASSERT_TRUE(exact.force_ratio(f.data()).passed());
  constexpr float kForceAtCutoff = 2.8e-3F;
  for (const Index atom : {3744, 3745, 3746, 3747}) {
    std::vector<float> spoiled = f;
    spoiled[3 * atom] += kForceAtCutoff / 1.8F;
    EXPECT_FALSE(exact.force_ratio(spoiled.data()).passed());
  }
}

TEST_P(Forces, AreRightWhateverTheirListWasLastUsedFor) {
  Random random(2);
  const NeighbourList list = new_neighbour_list();
  Scene scene = random_scene(random);
  EamTables tables = analytic_copper();
  Potential potential = kCopperLj;
  bool is_single = false;
  for (int call = 0; call < 120; ++call) {
    const int change = random.below(8);
    if (change == 0) scene = random_scene(random);
    if (change == 1) potential = hotloop_lj{random.uniform(3, kCutoff), kSigma, 0.1};
    if (change == 2) tables.pair[250 + random.below(9)] += 0.01;
    if (change == 2 || change == 3) potential = tables;
    if (change == 4) is_single = !is_single;
    if (change == 5 && scene.domain.halo > 0) ++scene.domain.owned, --scene.domain.halo;
    if (change == 6) scene.domain.period[random.below(3)] *= 1.01;
    for (double& x : scene.r) x += random.uniform(-0.08, 0.08);
    contender.activate(1 + call % 3);
    const Measure error = is_single
                              ? error_of_forces<float>(contender, potential, scene, list.get())
                              : error_of_forces<double>(contender, potential, scene, list.get());
    ASSERT_TRUE(error.passed()) << "call " << call << ": " << error.describe();
  }
}

TEST_P(Forces, MissNoPairThatClosesFromJustBeyondTheSkin) {
  for (const double start : {0.0, 1e3, 1e6, 1e9}) {
    for (const double beyond : {-1e-3, 1e-9, 1e-6, 1e-3}) {
      const NeighbourList list = new_neighbour_list();
      for (const double move : {0.0, kSkin / 2 + beyond / 2 + 1e-6}) {
        const Scene scene{{2, 0, {}},
                          {0, start + move, 0, 0, start + kCutoff + kSkin + beyond - move, 0}};
        EXPECT_TRUE(error_of_forces<double>(contender, kCopperLj, scene, list.get()).passed())
            << start << " " << beyond;
      }
    }
  }
}

TEST_P(Forces, RefuseEachInvalidArgumentAndRaiseNoFlag) {
  const std::array<double, 6> r{0, 0, 0, 3, 0, 0};
  std::array<double, 6> f{};
  const auto lj = [&](hotloop_domain domain, hotloop_lj potential) {
    return hotloop_force_lj_f64(&domain, &potential, r.data(), f.data(), nullptr, nullptr);
  };
  const hotloop_domain open{2, 0, {}};
  const double nan = std::nan("");
  std::feclearexcept(FE_ALL_EXCEPT);
  for (const hotloop_domain domain : {hotloop_domain{-1, 3, {}},
                                      {2, -1, {}},
                                      {INT32_MAX, 1, {}},
                                      {2, 0, {0, 11, 0}},
                                      {2, 0, {-20, 0, 0}},
                                      {2, 0, {0, 0, nan}}}) {
    EXPECT_EQ(lj(domain, kCopperLj), -1);
  }
  for (const hotloop_lj potential :
       {hotloop_lj{0, 1, 1}, {nan, 1, 1}, {5, -1, 1}, {5, 1, HUGE_VAL}}) {
    EXPECT_EQ(lj(open, potential), -2);
  }
  const hotloop_eam short_table{5, 1, 1, r.data(), 2, 1, r.data(), r.data(), nullptr, nullptr};
  EXPECT_EQ(hotloop_force_eam_f64(&open, &short_table, r.data(), f.data(), nullptr, nullptr), -2);
  EXPECT_EQ(hotloop_force_lj_f64(&open, &kCopperLj, nullptr, f.data(), nullptr, nullptr), -3);
  EXPECT_EQ(hotloop_force_lj_f64(&open, &kCopperLj, r.data(), nullptr, nullptr, nullptr), -4);
  EXPECT_EQ(f, (std::array<double, 6>{}));
  EXPECT_EQ(lj(open, kCopperLj), 0);
  EXPECT_EQ(std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), 0);
  EXPECT_EQ(hotloop_neighbours_new(-1), nullptr);
  EXPECT_EQ(hotloop_neighbours_new(nan), nullptr);
}

INSTANTIATE_TEST_SUITE_P(, Forces, testing::ValuesIn(built_variant_names()), variant_label);

}  // namespace
}  // namespace hotloop
