#include "drivers/files/matrix_output.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/tests/program.hpp"
#include "validate/implementation.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

using Solve = Program;

TEST_F(Solve, GivesTheSolutionByEveryMethod) {
  write("a.mtx", "%%MatrixMarket matrix array real symmetric\n2 2\n4\n2\n5\n");
  write("b.txt", "8\n12\n");
  for (const std::string method : {"auto", "cholesky", "lu", "gaussian"}) {
    const Json result =
        hotloop("solve a.mtx --rhs b.txt --json --out x.csv --method " + method).json();
    EXPECT_EQ(result["status"], "ok");
    EXPECT_EQ(result["method"], method == "auto" ? "cholesky" : method);
    EXPECT_EQ(result["x"], Json({1, 2}));
    EXPECT_DOUBLE_EQ(result["log_abs_det"], std::log(16));
    EXPECT_DOUBLE_EQ(result["condition_estimate"], 49.0 / 16);
    EXPECT_EQ(read_file(folder / "x.csv"), "1\n2\n");
  }
  EXPECT_EQ(hotloop("solve - --json <a.mtx").json()["x"], Json({3.0 / 16, 2.0 / 16}));
  write("b.mtx", "%%MatrixMarket matrix array real general\n2 2\n8\n12\n4\n2\n");
  EXPECT_EQ(hotloop("solve a.mtx --rhs b.mtx --json").json()["x"], Json::parse("[[1, 2], [1, 0]]"));
  write("short.txt", "8\n");
  expect_refused(hotloop("solve a.mtx --rhs short.txt"),
                 "short.txt:1: the right-hand side is 1 x 1");
  expect_refused(hotloop("solve a.mtx --out a.mtx"), "it is an input");
}

TEST_F(Solve, ReportsEachBreakdownAndItsColumn) {
  write("singular", "2  1 2 2 4  1 1");
  write("swap", "2  0 1 1 0  3 4");
  for (const auto& [arguments, status, column] :
       {std::tuple{"singular", "singular", 2},
        {"swap --method cholesky", "not_positive_definite", 1},
        {"swap --method gaussian", "zero_pivot", 1}}) {
    const Ran ran = hotloop(std::string("solve --json --out x.txt ") + arguments);
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.json()["status"], status);
    EXPECT_EQ(ran.json()["column"], column);
    EXPECT_TRUE(ran.json()["x"].is_null());
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "x.txt"));
  const Json swapped = hotloop("solve swap --json").json();
  EXPECT_EQ(swapped["x"], Json({4, 3}));
  EXPECT_EQ(swapped["det_sign"], -1);
}

TEST_F(Solve, WarnsAtTheEndsOfTheRange) {
  write("tiny", "2  1 1e-60 0 1  1 1");
  EXPECT_NE(hotloop("solve tiny --precision f32").err.find("1e-60 becomes zero"),
            std::string::npos);
  write("huge", "2  1e308 -1e308 1e308 1e308  1 1");
  EXPECT_NE(hotloop("solve huge").err.find("overflowed"), std::string::npos);
}

TEST_F(Solve, GrowthIsInaccurateButIllConditioningOnlyWarns) {
  Random random(1);
  write("growth.mtx", format_matrix(Matrix<double>::generate(
                                        60, 60,
                                        [](Index i, Index j) {
                                          return i == j || j == 59 ? 1 : -static_cast<int>(i > j);
                                        }),
                                    ".mtx"));
  write("b.txt", format_matrix(random_matrix<double>(60, 1, random), ""));
  for (const std::string& variant : runnable_variant_names()) {
    for (const char* choice : {" --precision f64", " --precision f32"}) {
      const Ran growth =
          hotloop("solve growth.mtx --rhs b.txt --json --variant " + variant + choice);
      EXPECT_EQ(growth.status, 1);
      EXPECT_EQ(growth.json()["status"], "inaccurate") << variant << choice;
      EXPECT_GT(growth.json()["residual_ratio"], 16);
      EXPECT_EQ(growth.json()["x"].size(), 60);
    }
  }

  write("nearly", "2  1 1 1 1.000000000000001  1 2");
  const Ran nearly = hotloop("solve nearly");
  EXPECT_EQ(nearly.status, 0);
  EXPECT_NE(nearly.err.find("ill-conditioned (about 3.6e+15), so x may have no correct digits"),
            std::string::npos)
      << nearly.err;

  write("diagonal", "1 0\n0 2e-6\n");
  EXPECT_EQ(hotloop("solve diagonal").err, "");
  const Ran single = hotloop("solve diagonal --precision f32 --json");
  EXPECT_NEAR(single.json()["condition_estimate"], 5e5, 1);
  EXPECT_NE(single.err.find("as few correct digits as 1; try --precision f64"), std::string::npos);
}

TEST_F(Solve, ReadsAndWritesThroughPipes) {
  write("a.csv", "4,2\n2,5\n");
  EXPECT_EQ(shell("gzip <a.csv | \"$H\" solve - --out -").out, "0.1875\n0.125\n");
  EXPECT_EQ(shell("echo 8 12 | \"$H\" solve a.csv --rhs - --out -").out, "1\n2\n");
  EXPECT_EQ(shell("\"$H\" solve a.csv --out x.CSV.gz >/dev/null; zcat x.CSV.gz").out,
            "0.1875\n0.125\n");
  expect_refused(shell("gzip <a.csv | head -c 20 | \"$H\" solve -"), "standard input is truncated");
  expect_refused(hotloop("solve - --rhs -"), "cannot both be standard input");
  expect_refused(hotloop("solve - --out a.csv <a.csv"), "it is an input");
  expect_refused(hotloop("solve a.csv --out x.xlsx"), "the formats are");
}

TEST_F(Solve, WritesBetweenTheOtherLinesOfALog) {
  write("a.csv", "4,0\n0,16\n");
  EXPECT_EQ(shell("{ echo before; \"$H\" solve a.csv --out -; echo after; } >log; cat log").out,
            "before\n0.25\n0.0625\nafter\n");
}

TEST_F(Solve, EachFileHasALayoutOfItsOwn) {
  write("a.csv", "2019,2020\n4,2\n2,5\n");
  write("b.csv", "0,8\n1,12\n");
  expect_refused(hotloop("solve a.csv"), "give --layout header");
  EXPECT_EQ(hotloop("solve a.csv --layout header --rhs b.csv --rhs-layout row-names --out -").out,
            "1\n2\n");
  expect_refused(hotloop("solve a.csv --layout header,no-header"), "cannot be both");
  expect_refused(hotloop("gaussian -f a.csv"), "Rodinia's matrix order");

  // The matrix's file tells whose convention a lone comma follows.
  write("comma.csv", "1,0\n0,1\n");
  write("semicolon.csv", "1;0\n0;1\n");
  write("spaces.txt", "1 0\n0 1\n");
  EXPECT_EQ(hotloop("solve comma.csv --rhs b.csv --out -").out, "0.0 8.0\n1.0 12.0\n");
  EXPECT_EQ(hotloop("solve semicolon.csv --rhs b.csv --out -").out, "0.8\n1.12\n");
  expect_refused(hotloop("solve spaces.txt --rhs b.csv"), "b.csv:1: '0,8' is ambiguous");
}

TEST_F(Solve, ASizeIsRefusedBeforeItIsAllocated) {
  write("a.mtx", "%%MatrixMarket matrix coordinate real general\n250000 250000 0\n");
  write("b.mtx", "%%MatrixMarket matrix array real general\n250001 250001\n");
  expect_refused(hotloop("solve b.mtx"),
                 "needs 931.3 GiB of memory, and is beyond the limit of 250000");
  if (available_memory() > 9e11) GTEST_SKIP() << "this machine holds the largest matrix";
  expect_refused(hotloop("solve a.mtx"),
                 "a.mtx:2: a 250000 x 250000 matrix with its working copies needs 931.3 GiB");
  expect_refused(shell("yes 1 | head -n 250000 | paste -s -d , >row; cat row row | \"$H\" solve -"),
                 "needs 931.3 GiB");
}

}  // namespace
}  // namespace hotloop
