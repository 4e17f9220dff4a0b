// The stand-ins for CoMD, PolyBench and Rodinia: on fixtures of our own, and then against the
// originals' output and public matrices, where a folder of those is at hand.
#include <fmt/format.h>

#include <iterator>
#include <map>
#include <regex>
#include <sstream>

#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

using Originals = Program;
using Table = std::vector<std::vector<double>>;

// The lines that hold only numbers.
Table numbers_in(const std::string& text) {
  Table rows;
  for (const std::string& line : split(text, '\n')) {
    std::istringstream words(line);
    const std::vector<double> row{std::istream_iterator<double>(words), {}};
    if (!row.empty() && words.eof()) rows.push_back(row);
  }
  return rows;
}

std::string rodinia_blocks(const std::string& out) {
  const std::size_t begin = out.find("Matrix m");
  return out.substr(begin, out.find("\nTime total") - begin);
}

TEST_F(Originals, ComdConservesEnergyToSecondOrder) {
  const auto drift = [&](const std::string& steps) {
    const Table rows = numbers_in(hotloop("comd -x 4 -y 5 -z 4 " + steps).out);
    EXPECT_NEAR(rows.at(0).at(3), -1.243619295078, 1e-11);  // the lattice's own energy
    EXPECT_EQ(rows.at(0).at(5), 600);
    EXPECT_EQ(rows.at(1).at(7), 320);
    return rows[1][2] - rows[0][2];
  };
  EXPECT_NEAR(drift("-D 2 -N 10 -n 10") / drift("-D 1 -N 15 -n 20"), 4, 0.5);
}

TEST_F(Originals, ComdIsTheSameOnAnyTeamAndReportsABlowUp) {
  const auto energy = [&](int threads) {
    return numbers_in(
               hotloop(fmt::format("comd -x 5 -y 5 -z 5 -T 3000 -r 0.1 -D 2 -N 60 --threads {}",
                                   threads))
                   .out)
        .at(6)
        .at(3);
  };
  EXPECT_EQ(energy(1), energy(3));
  EXPECT_EQ(hotloop("comd -x 4 -y 4 -z 4 -D 200").status, 1);
}

TEST_F(Originals, CholeskyDumpsTheKnownFactor) {
  for (const std::string& variant : runnable_variant_names()) {
    const Ran ran = hotloop("cholesky --dataset MINI --dump --variant " + variant);
    EXPECT_TRUE(std::regex_match(ran.out, std::regex("[0-9]+\\.[0-9]{6}\n"))) << ran.out;
    EXPECT_TRUE(
        ran.err.starts_with("==BEGIN DUMP_ARRAYS==\nbegin dump: A\n1.00 \n1.00 1.00 \n1.00 0.9"));
    EXPECT_TRUE(ran.err.ends_with(" 1.00 \nend   dump: A\n==END   DUMP_ARRAYS==\n"));
    const std::vector<double> last = numbers_in(ran.err).back();
    for (int j = 20; j < 39; ++j) EXPECT_NEAR(last.at(j - 20), 1 - j / 40.0, 0.00501);
  }
  EXPECT_EQ(hotloop("cholesky --dataset SMALL --precision f32").err, "");
}

TEST_F(Originals, GaussianPrintsRodiniasBlocks) {
  write("a.txt", "2\n2 1\n4 6\n\n4 16");
  for (const std::string& variant : runnable_variant_names()) {
    const Ran ran = hotloop("gaussian -f a.txt --variant " + variant);
    EXPECT_EQ(std::regex_replace(ran.out, std::regex("[0-9]\\.[0-9]{6} sec"), "T"),
              "WG size of kernel 1 = 512, WG size of kernel 2= 4 X 4\nRead file from a.txt \n"
              "Matrix m is: \n    0.00     0.00 \n    2.00     0.00 \n\n"
              "Matrix a is: \n    2.00     1.00 \n    0.00     4.00 \n\n"
              "Array b is: \n4.00 8.00 \n\nThe final solution is: \n1.00 2.00 \n\n"
              "\nTime total (including memory transfers)\tT\nTime for CUDA kernels:\tT\n");
  }
  EXPECT_EQ(hotloop("gaussian -s 300 -q").out.find("Matrix"), std::string::npos);
  EXPECT_EQ(hotloop("gaussian").status, 0);
  write("zero.txt", "2  0 1 1 0  1 1");
  EXPECT_EQ(hotloop("gaussian -f zero.txt").status, 1);
}

class Golden : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    if (!std::filesystem::exists(shared / "golden"))
      GTEST_SKIP() << "no reference data in " << shared;
  }
  [[nodiscard]] std::string quoted(const std::string& file) const {
    return shell_quoted(shared / file);
  }

  const std::filesystem::path shared = HOTLOOP_REFERENCE_DATA;
};

TEST_F(Golden, ComdEnergies) {
  for (const std::string name : {"4x4x4", "8x8x8", "5x6x7_hot", "20x20x20"}) {
    const std::string golden = read_file(shared / "golden/comd" / (name + ".energy.txt"));
    const std::size_t flags = golden.find("-x");
    const Table expected = numbers_in(golden);
    for (const std::string& variant : runnable_variant_names()) {
      // CoMD's own loops take many seconds at its default size.
      if (name == "20x20x20" && variant != runnable_variant_names().back()) continue;
      const Ran ran = hotloop("comd --variant " + variant + " " +
                              golden.substr(flags, golden.find('\n') - flags));
      const Table rows = numbers_in(ran.out);
      EXPECT_EQ(ran.status, 0) << ran.err;
      ASSERT_EQ(rows.size(), 11);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        for (int k = 0; k < 5; ++k)
          EXPECT_NEAR(rows[i][k], expected[i][k], 1e-10) << name << " " << variant;
        EXPECT_EQ(rows[i][7], expected[i][6]);
      }
    }
  }
}

TEST_F(Golden, PolybenchDumps) {
  const Ran ran = shell(
      "for d in MINI SMALL MEDIUM LARGE; do \"$H\" cholesky --variant reference --dump --dataset "
      "$d 2>cholesky_$d.txt; done\n"
      "sha256sum --check " +
      quoted("golden/polybench/SHA256SUMS"));
  EXPECT_EQ(ran.status, 0) << ran.out;
}

TEST_F(Golden, RodiniaBlocksAndBits) {
  const auto golden = [&](const std::string& file) {
    return read_file(shared / "golden/rodinia" / file);
  };
  EXPECT_EQ(rodinia_blocks(hotloop("gaussian --variant reference -s 16").out),
            golden("s16.print.txt"));
  for (const std::string name : {"matrix3", "matrix4", "matrix16", "matrix208"}) {
    const std::string input = quoted("golden/rodinia/" + name + ".txt");
    const Ran ran = hotloop("gaussian --variant reference -f " + input);
    EXPECT_EQ(ran.status, 0);
    if (name != "matrix208") {
      EXPECT_EQ(rodinia_blocks(ran.out), golden(name + ".print.txt"));
    }
    EXPECT_EQ(hotloop("gaussian -q -f " + input).status, 0);

    const Json x =
        hotloop("solve --json --method gaussian --variant reference --precision f32 " + input)
            .json()["x"];
    const Table expected = numbers_in(golden(name + ".x.txt"));
    ASSERT_EQ(x.size(), expected.size());
    for (std::size_t i = 0; i < x.size(); ++i)
      EXPECT_EQ(x[i].get<float>(), static_cast<float>(expected[i][0]));
  }
}

class PublicMatrices : public Golden {
 protected:
  using Row = std::map<std::string, std::string>;

  void check_solution(Row& row, const Json& result) const {
    const double tolerance = std::stod(row["rtol"]);
    const double log_det = std::stod(row["log_abs_det"]);
    ASSERT_EQ(result["status"], "ok");
    EXPECT_NEAR(result["log_abs_det"], log_det, tolerance * std::max(1.0, std::abs(log_det)));
    EXPECT_EQ(result["det_sign"], std::stoi(row["det_sign"]));
    double norm = 0;
    for (const Json& value : result["x"]) norm = std::hypot(norm, value.get<double>());
    EXPECT_NEAR(norm / std::stod(row["xnorm2"]), 1, tolerance);
    EXPECT_NEAR(std::log10(result["condition_estimate"].get<double>() / std::stod(row["cond1"])), 0,
                1);
  }

  void check(Row& row, const std::string& variant) const {
    const auto solve = [&](const std::string& method) {
      return hotloop(fmt::format("solve {} --json --variant {} --method {}",
                                 quoted("matrices/" + row["file"]), variant, method));
    };
    if (row["outcome"].starts_with("refuse: ")) {
      const std::string cause = row["outcome"].substr(8);
      return expect_refused(solve("auto"), cause == "complex field" ? "complex" : cause);
    }
    const auto expect_outcome = [&](const std::string& method, const std::string& column,
                                    const char* status) {
      const Json result = solve(method).json();
      if (row[column] == "0") return check_solution(row, result);
      EXPECT_EQ(result["status"], status);
      EXPECT_EQ(result["column"], std::stoi(row[column]));
    };
    expect_outcome("auto", "lu_zero_col", "singular");
    expect_outcome("lu", "lu_zero_col", "singular");
    expect_outcome("gaussian", "nopivot_zero_col", "zero_pivot");
    if (row["symmetric"] == "no") return expect_refused(solve("cholesky"), "not symmetric");
    expect_outcome("cholesky", "chol_info", "not_positive_definite");
  }
};

TEST_F(PublicMatrices, GiveTheirExpectedResults) {
  const std::vector<std::string> lines = split(read_file(shared / "matrices/expected.tsv"), '\n');
  const std::vector<std::string> header = split(lines.at(0), '\t');
  ASSERT_GE(lines.size(), 31);
  for (std::size_t i = 1; i < lines.size() && !lines[i].empty(); ++i) {
    Row row;
    for (const std::string& cell : split(lines[i], '\t')) row.emplace(header.at(row.size()), cell);
    for (const std::string& variant : runnable_variant_names()) {
      SCOPED_TRACE(row["file"] + " " + variant);
      check(row, variant);
    }
  }
}

}  // namespace
}  // namespace hotloop
