// One instruction set's plans, for machines and sizes that no test could run.
#include <gtest/gtest.h>

#include <vector>

#include "advance_position/plan.hpp"
#include "cholesky/plan.hpp"
#include "lu/plan.hpp"
#include "substitution/plan.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {
namespace {

constexpr Capacities kServer{32 << 10, 1 << 20, kWorkspacePerThread};

template <class T>
class Plans : public testing::Test {};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Plans, Precisions, );

// Calls `check(n, room, cores)` from a single row to a million, and from one byte of cache on.
template <class Check>
void for_each_situation(const Check& check) {
  for (const Capacities room : {kServer,
                                {16 << 10, 256 << 10, kWorkspacePerThread},
                                {64 << 10, 2 << 20, kWorkspacePerThread},
                                {2 << 10, 16 << 10, 64 << 10},
                                {1, 1, 1}}) {
    for (const Index cores : {1, 2, 3, 16, 128, 1024}) {
      for (Index n = 1; n <= 1'000'000 && !testing::Test::HasFailure(); n += 1 + n / 9) {
        SCOPED_TRACE(testing::Message() << "n " << n << ", L2 " << room.level2 << ", " << cores);
        check(n, room, cores);
      }
    }
  }
}

template <class T>
CholeskyPlan cholesky_on(Index cores, Index n, const Capacities& room = kServer) {
  return plan_cholesky<T>(n, room, clamp(cholesky_threads(n), 1, cores));
}

template <class T>
LuPlan lu_on(Index cores, Index rows, Index cols, const Capacities& room = kServer) {
  return plan_lu<Pivoting::partial, T>(rows, cols, room,
                                       clamp(lu_threads<T>(rows, cols), 1, cores));
}

TYPED_TEST(Plans, OfCholeskyCutOnGrainsAndKeepToTheTeamAndWorkspace) {
  using T = TypeParam;
  using enum CholeskyPath;
  for_each_situation([](Index n, const Capacities& room, Index cores) {
    const auto [path, threads, block] = cholesky_on<T>(cores, n, room);
    EXPECT_TRUE(threads >= 1 && threads <= cores);
    EXPECT_EQ(threads > 1, path == bands_on_team || path == panels_on_team);
    if (path == tiny || path == unblocked) return;
    EXPECT_TRUE(path == one_band ? block >= n : block > 0 && block % kGrain<T> == 0) << block;
    const Index packed_columns = path == panels ? block : path == panels_on_team ? 2 * block : n;
    EXPECT_TRUE(n <= 64 || n * packed_columns * kBytes<T> <= threads * room.workspace);
  });
}

TYPED_TEST(Plans, OfLuDoLikewise) {
  using T = TypeParam;
  using enum LuPath;
  for_each_situation([](Index rows, const Capacities& room, Index cores) {
    for (const Index cols : {rows, 1 + rows / 20, Index{1}}) {
      const auto [path, threads, block] = lu_on<T>(cores, rows, cols, room);
      EXPECT_TRUE(threads >= 1 && threads <= cores);
      EXPECT_EQ(threads > 1, path == panels_on_team || path == tall_on_team);
      EXPECT_TRUE(path != small || rows <= 64) << "a row set has 64 bits";
      if (path == small || path == unblocked || path == tall || path == tall_on_team) continue;
      EXPECT_TRUE(path == one_strip ? block >= cols : block > 0 && block % kGrain<T> == 0) << block;
      if (path == one_strip || path == strips) continue;
      const Index packed_rows = threads > 1 ? 2 * rows + cols : rows;
      EXPECT_LE(packed_rows * block * kBytes<T>, threads * room.workspace);
    }
  });
}

TYPED_TEST(Plans, OfSubstitutionMakeProgress) {
  using T = TypeParam;
  using enum SubstitutionPath;
  for_each_situation([](Index n, const Capacities& room, Index cores) {
    for (const Index nrhs : {1, 9, 100, 10'000}) {
      const Index threads = clamp(substitution_threads(n, nrhs), 1, cores);
      const VectorPlan few = plan_vectors(n, nrhs, takes_tiles<T>(nrhs, threads) ? 1 : threads);
      EXPECT_TRUE(few.path == whole_vectors || (few.run > 0 && few.run % kWidth<T> == 0));
      for (const bool is_transposed : {false, true}) {
        const PanelPlan many = plan_panels<T>(n, nrhs, is_transposed, room, threads);
        EXPECT_TRUE(many.batch > 0 && many.batch <= nrhs);
        EXPECT_TRUE(many.band >= nrhs || (many.band > 0 && many.band % kGrain<T> == 0));
        if (many.path == one_panel) {
          EXPECT_EQ(many.width, n);
          EXPECT_LE(many.batch * n * kBytes<T>, room.workspace);
          continue;
        }
        EXPECT_TRUE(many.width > 0 && many.width % kTileRows<T> == 0) << many.width;
        EXPECT_TRUE(many.block_rows > 0 || n <= many.width);
        EXPECT_EQ(many.block_rows % kTileRows<T>, 0);
      }
    }
  });
}

TYPED_TEST(Plans, GiveALargeMatrixEveryCoreAndASmallOneNoTeam) {
  using T = TypeParam;
  EXPECT_EQ(cholesky_on<T>(128, 8000).path, CholeskyPath::panels_on_team);
  EXPECT_EQ(cholesky_on<T>(128, 8000).threads, 128);
  EXPECT_EQ(lu_on<T>(128, 8000, 8000).threads, 128);
  EXPECT_EQ(cholesky_on<T>(128, 100).threads, 1);
  EXPECT_EQ(lu_on<T>(128, 100, 100).threads, 1);
}

TYPED_TEST(Plans, GiveAPanelMoreSeatsWhereFewerUpdatesAreLeft) {
  EXPECT_EQ(panel_seats(100'000, 8000, 240, 64, true), 64);
  EXPECT_LT(panel_seats(8000, 8000, 240, 64, false), panel_seats(8000, 2000, 240, 64, false));
  EXPECT_EQ(panel_seats(8000, 8000, 240, 2, false), 1);
  EXPECT_EQ(panel_seats(300, 300, 48, 64, true), 1);
}

TYPED_TEST(Plans, UseTheTextbooksLoopsOnlyForAHugeTallMatrix) {
  using T = TypeParam;
  EXPECT_EQ(cholesky_on<T>(1, 200'000).path, CholeskyPath::panels);
  EXPECT_EQ(lu_on<T>(1, 200'000, 300).path, LuPath::panels);
  EXPECT_EQ(lu_on<T>(1, 10'000'000, 64).path, LuPath::tall);
  EXPECT_EQ(lu_on<T>(1, 10'000'000, 300).path, LuPath::unblocked);
}

TYPED_TEST(Plans, PrefetchOnlyBoxesThatLeaveTheCacheAndKeepTheTableInTheWorkspace) {
  using T = TypeParam;
  EXPECT_TRUE(plan_positions<T>(2000, 1, kServer, 1).prefetches);
  EXPECT_FALSE(plan_positions<T>(2000, 1, kServer, 10).prefetches);
  EXPECT_EQ(plan_positions<T>(1, 1000, kServer, 1).path, PositionPath::table);
  EXPECT_EQ(plan_positions<T>(1, 10'000'000, kServer, 1).path, PositionPath::divisions);
}

TYPED_TEST(Plans, KeepTheTableOfTwoSpeciesInARegisterOfThreeLanesOrMore) {
  EXPECT_EQ(plan_positions<TypeParam>(1, 2, kServer, 1).path,
            Vec<TypeParam>::kWidth >= 3 ? PositionPath::table_in_register : PositionPath::table);
}

}  // namespace
}  // namespace hotloop::kernels::HOTLOOP_ISA
