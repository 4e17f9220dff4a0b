#include <fmt/format.h>
#include <unistd.h>

#include "drivers/files/matrix_output.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/tests/program.hpp"
#include "validate/contender.hpp"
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

TEST_F(Solve, ZerosInXDoNotCountAgainstABadlyScaledMatrix) {
  write("a", "3e15 1e-9 0\n1e3 2e-21 0\n0 0 1\n");
  for (const char* b : {"0 0 0", "0 0 1"}) {
    write("b", b);
    for (const char* flags : {"--precision f32", "--precision f64", "--method gaussian"}) {
      EXPECT_EQ(hotloop(fmt::format("solve a --rhs b {}", flags)).status, 0) << b << " " << flags;
    }
  }
}

TEST_F(Solve, ASingularMatrixThatRoundingHidesIsNeverOk) {
  write("counting", "1 2 3\n4 5 6\n7 8 9\n");
  const Ran ran = hotloop("solve counting --json --variant reference");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.json()["status"], "inaccurate");
  EXPECT_EQ(ran.json()["x"].size(), 3);
  EXPECT_NE(ran.err.find("no digit of x can be trusted"), std::string::npos) << ran.err;

  write("tenths", ".1 .2 .3\n.4 .5 .6\n.7 .8 .9\n");
  write("symmetric", ".2 .3 .5\n.3 .5 .8\n.5 .8 1.3\n");
  write("b", "0 1\n0 1\n0 2\n");  // x = 0 is right, and must not excuse the other
  write("zeros", "0\n0\n0\n");
  write("loose", "1 2 3 0\n4 5 6 0\n7 8 9 0\n0 0 0 1\n");
  write("last", "0\n0\n0\n1\n");  // nothing loads the singular part
  for (const char* system : {"counting", "tenths", "counting --rhs b", "symmetric --rhs b",
                             "counting --rhs zeros", "loose --rhs last"}) {
    for (const char* method : {"auto", "lu", "gaussian"}) {
      for (const char* precision : {"f32", "f64"}) {
        const std::string command =
            fmt::format("solve {} --method {} --precision {}", system, method, precision);
        EXPECT_EQ(hotloop(command).status, 1) << command;
      }
    }
  }
  write("rodinia", "3\n.1 .2 .3\n.4 .5 .6\n.7 .8 .9\n1 1 1\n");
  for (const std::string& variant : runnable_variant_names()) {
    EXPECT_EQ(hotloop("gaussian -q -f rodinia --variant " + variant).status, 1) << variant;
  }
}

TEST_F(Solve, ABadlyScaledSystemThatIsSolvedWellIsOk) {
  for (const auto& [precision, step] : {std::pair{"f32", 1e7}, {"f64", 1e70}}) {
    // D A D, with A diagonally dominant, and two solutions: 1 / D and 2 / D.
    const auto d = [step = step](Index i) { return std::pow(step, i - 2); };
    write("a.mtx",
          format_matrix(Matrix<double>::generate(
                            5, 5, [&](Index i, Index j) { return d(i) * d(j) * (i == j ? 6 : 1); }),
                        ".mtx"));
    write("b.mtx",
          format_matrix(Matrix<double>::generate(
                            5, 2, [&](Index i, Index j) { return 10 * d(i) * (j == 0 ? 1 : 2); }),
                        ".mtx"));
    for (const char* method : {"cholesky", "gaussian"}) {
      const Ran ran = hotloop(fmt::format(
          "solve a.mtx --rhs b.mtx --json --method {} --precision {}", method, precision));
      EXPECT_EQ(ran.status, 0) << method << precision;
      EXPECT_EQ(ran.err, "");
      for (Index i = 0; i < 5; ++i)
        EXPECT_NEAR(ran.json()["x"][1][i].get<double>() * d(i), 2, 1e-5);
    }
  }
  write("rows", "2  2e15 1e15 1e-15 3e-15  4e15 7e-15");
  EXPECT_EQ(hotloop("solve rows --precision f32").status, 0);
  EXPECT_EQ(hotloop("gaussian -q -f rows").status, 0);
}

TEST_F(Solve, APivotThatSpoilsXIsInaccurateThoughTheResidualPasses) {
  write("a", "2  1 1e20 1 1  1e20 2");  // x is 1, 1, and LU finds 0, 1
  const Json result = hotloop("solve a --json").json();
  EXPECT_LT(result["residual_ratio"], 16);
  EXPECT_EQ(result["status"], "inaccurate");
}

TEST_F(Solve, TheErrorEstimateCoversTheError) {
  // Hilbert's matrix, times a number that makes it whole. With its row sums for b, x is all ones.
  for (const Index n : {6, 9, 11, 13}) {
    const auto a =
        Matrix<double>::generate(n, n, [](Index i, Index j) { return 26771144400 / (i + j + 1); });
    Matrix<double> b(n, 1);
    for (Index k = 0; k < n * n; ++k) b(k % n, 0) += a.entries[k];
    write("a.mtx", format_matrix(a, ".mtx"));
    write("b.mtx", format_matrix(b, ".mtx"));
    const Ran ran = hotloop("solve a.mtx --rhs b.mtx --json --method lu --variant reference");
    const Json result = ran.json();
    EXPECT_EQ(result["status"], n < 13 ? "ok" : "inaccurate");
    EXPECT_EQ(ran.err.find("ill-conditioned") != std::string::npos, n == 11) << ran.err;
    if (n == 13) continue;
    double error = 0;
    for (const Json& value : result["x"])
      error = std::max(error, std::abs(value.get<double>() - 1));
    EXPECT_GT(result["error_estimate"], error);
    EXPECT_LT(result["error_estimate"], 1000 * error);
  }
}

TEST_F(Solve, AValueBeyondThePrecisionsRangeIsRefusedIfItMatters) {
  write("harmless", "2  1 1e-60 0 1  1 1");
  const Ran harmless = hotloop("solve harmless --precision f32 --out -");
  EXPECT_EQ(harmless.out + harmless.err, "1\n1\n");
  for (const char* text :
       {"2  1e-25 0 0 1e-25  1e-48 1e-48", "2  1 0 0 1e-25  1 1e-44", "2  1 0 0 1e-48  1 1"}) {
    write("a", text);
    expect_refused(hotloop("solve a --precision f32"), "is too small for f32");
    EXPECT_EQ(hotloop("gaussian -q -f a").status, 2) << text;
    EXPECT_EQ(hotloop("solve a").status, 0) << text;
  }
  write("identity", "1 0\n0 1\n");
  write("b", "1\n1e-400\n");
  expect_refused(hotloop("solve identity --rhs b"), "b:2: 1e-400 is too small for f64");

  for (const char* text : {"2  1e308 -1e308 1e308 1e308  1 1", "2  1e-200 0 0 1  1e200 1",
                           "2  1e200 0 0 1e200  1e-200 1e-200"}) {
    write("a", text);
    EXPECT_EQ(hotloop("solve a --json").json()["status"], "inaccurate") << text;
  }
}

TEST_F(Solve, GrowthIsInaccurate) {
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
}

TEST_F(Solve, RhsReplacesTheFilesOwn) {
  write("a", "2\n4 0\n0 5\n4 5\n");
  write("b", "8\n15\n");
  EXPECT_EQ(hotloop("solve a --json").json()["b_from"], "matrix");
  const Ran ran = hotloop("solve a --rhs b --method lu --out -");
  EXPECT_EQ(ran.out + ran.err, "2\n3\n");
}

TEST_F(Solve, SaysWhatItRead) {
  write("a.csv", ";oak;ash\noak;0,5;0\nash;1;4\n");
  write("b.csv", "ash;6;12\noak;1;2\n");
  const std::string summary = hotloop("solve a.csv --rhs b.csv").out;
  for (const char* line :
       {"2 x 2 (table, header 'oak' to 'ash', row names 'oak' to 'ash', decimal commas)\n",
        "2 right-hand sides (--rhs: table, row names 'ash' to 'oak', matched by name)\n"}) {
    EXPECT_NE(summary.find(line), std::string::npos) << summary;
  }
  const Json result = hotloop("solve a.csv --rhs b.csv --json").json();
  EXPECT_EQ(result["x"], Json::parse("[[2, 1], [4, 2]]"));
  EXPECT_EQ(result["nrhs"], 2);
  EXPECT_EQ(result["matched_by_name"], true);
  EXPECT_EQ(result["rhs_file"],
            Json({{"format", "table"}, {"header", false}, {"row_names", true}}));
  EXPECT_NE(hotloop("solve a.csv").out.find("1 right-hand side (all ones)"), std::string::npos);
}

TEST_F(Solve, AFileThatIsReplacedKeepsItsModeOwnerAndSymbolicLink) {
  write("a", "4\n");
  const std::string old = write("kept/x", "old");
  if (geteuid() == 0) {
    ASSERT_EQ(chown(old.c_str(), 12345, 23456), 0);
  }
  for (const char* mode : {"600", "664"}) {
    const Ran ran = shell(fmt::format(
        "umask 022; chmod {} kept/x; ln -sf kept/x link; stat -c '%a %u %g' kept/x >before; "
        "\"$H\" solve a --out link >/dev/null; stat -c '%a %u %g' kept/x | diff before - && cat "
        "kept/x",
        mode));
    EXPECT_EQ(ran.out, "0.25\n");
  }
  EXPECT_EQ(shell("umask 027; \"$H\" solve a --out new >/dev/null; stat -c %a new").out, "640\n");
}

TEST_F(Solve, OneFullOutputDoesNotLoseTheOther) {
  write("a", "4\n");
  const Ran ran = hotloop("solve a --json --out /dev/full");
  EXPECT_EQ(ran.status, 2);
  EXPECT_EQ(ran.json()["x"], Json({0.25}));
  EXPECT_EQ(hotloop("solve a --out x >/dev/full").status, 2);
  EXPECT_EQ(read_file(folder / "x"), "0.25\n");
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
