#include "drivers/files/matrix_file.hpp"
#include "drivers/tests/program.hpp"
#include "validate/inputs.hpp"

namespace hotloop {
namespace {

using Solve = Program;
using Files = Program;

const std::string kCoordinate = "%%MatrixMarket matrix coordinate real general\n";

TEST_F(Files, EverySpellingGivesTheSameMatrix) {
  for (const std::string& text :
       {kCoordinate + "2 2 4\n1 1 12\n2 1 0.45\n1 2 0.45\n2 2 0.015\n",
        kCoordinate + "2 2 6\n1 1 10\n2 1 .45\n1 2 +.45\n2 2 1.5D-02\n1 1 2.\n1 2 1e-999",
        std::string(
            "\xEF\xBB\xBF\r\n %%MATRIXMARKET Matrix\tCoordinate Double Symmetric\r\n% note\r\n\r\n"
            " 2 2 3\r\n1\t1\t1.2E+001\r\n\r\n2 1 0.45 % note\r\n2 2 0.015\r\n\r\n"),
        std::string(
            "%MatrixMarket matrix coordinate real symmetric\r2 2 3\r1 1 12\r1 2 0.45\r2 2 0.015\r"),
        std::string("%%MatrixMarket matrix array real general\n2 2\n12\n0.45\n0.45\n0.015\n"),
        std::string("%%MatrixMarket matrix array real symmetric\n2 2\n12\n0.45\n0.015\n"),
        std::string("2\n\n12 0.45\n0.45 0.015\n\n1 2"),
        std::string("# note\n2 12 0.45 0.45 0.015 1 2 3 4\n")}) {
    EXPECT_EQ(read_system<double>(write("a", text), 1).a.entries,
              (Array<double>{12, 0.45, 0.45, 0.015}))
        << text;
  }
}

TEST_F(Files, EachFormatKeepsItsOrientation) {
  const auto read = [&](const std::string& text) {
    return read_system<float>(write("a", text), 1).a.entries;
  };
  EXPECT_EQ(read("2 1 2 3 4 0 0"), (Array<float>{1, 3, 2, 4}));
  EXPECT_EQ(read("%%MatrixMarket matrix array integer general\n2 2\n1\n2\n3\n4\n"),
            (Array<float>{1, 2, 3, 4}));
  EXPECT_EQ(read("%%MatrixMarket matrix array real skew-symmetric\n2 2\n3\n"),
            (Array<float>{0, 3, -3, 0}));
  EXPECT_EQ(read("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1\n"),
            (Array<float>{0, 1, 0, 0}));
}

TEST_F(Files, WhatIsWrittenReadsBackExactly) {
  Random random(1);
  const Matrix<double> a = random_matrix<double>(150, 150, random);  // several buffers long
  EXPECT_EQ(read_system<double>(write("a.mtx", format_matrix(a, "a.mtx")), 1).a.entries, a.entries);
}

TEST_F(Files, WhatIsWrongIsRefusedWithItsPlace) {
  const std::string symmetric = "%%MatrixMarket matrix coordinate real symmetric\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "a is empty"},
      {"hello", "a:1: expected a %%MatrixMarket banner"},
      {"\x1F\x8B\x08", "compressed"},
      {"\xFF\xFE"
       "2",
       "UTF-16"},
      {std::string(100'000, '7'), "a:1: expected"},
      {std::string("%%MatrixMarket mat\0rix\n", 23), "'mat\\x00rix', not one of"},
      {"%%MatrixMarket matrix coordinate complex general\n", "complex"},
      {"%%MatrixMarket matrix coordinate real\n1 1 1\n", "a:1: the line ends"},
      {"%%MatrixMarket matrix array real general\n2 2\n1 2\n3 4\n",
       "a:3: there is more on this line"},
      {kCoordinate, "before the matrix's size"},
      {kCoordinate + "2 3 0\n", "a:2: the matrix is 2 x 3, not square"},
      {kCoordinate + "-2 -2 0\n", "negative"},
      {kCoordinate + "4000000000 4000000000 1\n", "of memory"},
      {kCoordinate + "2 2 3\n1 1 1\n", "3 entries declared, 1 present"},
      {kCoordinate + "2 2 1\n1 1 1\n2 2 1\n", "a:4: there are more entries"},
      {kCoordinate + "2 2 1\n1 1", "a:3: the file ends where a value should be"},
      {kCoordinate + "2 2 1\r\n\r\n0 1 1\r\n", "a:4: index (0,1) out of range"},
      {kCoordinate + "2 2 1\n1.5 1 1\n", "'1.5'"},
      {kCoordinate + "2 2 1\n1 1 1,5\n", "a:3: expected a value, but '1,5' is not a number"},
      {kCoordinate + "2 2 1\n1 1 1 0\n", "a:3: there is more on this line"},
      {kCoordinate + "2 2 1\n2 1 nan\n", "non-finite value at (2,1)"},
      {kCoordinate + "2 2 2\n1 1 1e308\n1 1 1e308\n", "non-finite value at (1,1)"},
      {kCoordinate + "2 2 1\n1 1 1e999\n", "too large for f64"},
      {symmetric + "2 2 2\n1 2 5\n2 1 5\n", "both (2,1) and (1,2)"},
      {"2\n1 2\n3", "truncated"},
      {"2\n1 2\n3 4\n", "right-hand side needs 2 entries, 0 present"},
      {"1\n1 2 3 4\n", "more numbers"}};
  for (const auto& [text, cause] : files) {
    write("a", text);
    expect_refused(hotloop("solve a --json"), cause);
  }
}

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
  expect_refused(hotloop("solve a.mtx --rhs short.txt"), "needs 2 entries, 1 present");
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
  const Ran growth = hotloop("solve growth.mtx --rhs b.txt --json");
  EXPECT_EQ(growth.status, 1);
  EXPECT_EQ(growth.json()["status"], "inaccurate");
  EXPECT_EQ(growth.json()["x"].size(), 60);

  write("nearly", "2  1 1 1 1.000000000000001  1 2");
  const Ran nearly = hotloop("solve nearly");
  EXPECT_EQ(nearly.status, 0);
  EXPECT_NE(nearly.err.find("ill-conditioned"), std::string::npos);
}

}  // namespace
}  // namespace hotloop
