// The formats that declare their size, and what all formats share.
#include <fstream>

#include "drivers/files/gzip.hpp"
#include "drivers/files/matrix_output.hpp"
#include "drivers/files/tests/reading.hpp"
#include "drivers/support/error.hpp"
#include "validate/random.hpp"

namespace hotloop {
namespace {

const std::string kCoordinate = "%%MatrixMarket matrix coordinate real general\n";

TEST(Files, EverySpellingGivesTheSameMatrix) {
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
        "A title\n% and a note\n" + kCoordinate + "2 2 4\n1 1 12\n2 1 .45\n1 2 .45\n2 2 .015",
        std::string(
            "# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 12 0.45\n 0.45 0.015\n\n\n"),
        std::string("2\n\n12 0.45\n0.45 0.015\n\n1 2"),
        std::string("# note\n2 12 0.45 0.45 0.015 1 2 3 4\n")}) {
    EXPECT_EQ(read_matrix(text), (Array<double>{12, 0.45, 0.45, 0.015})) << text;
  }
}

TEST(Files, TextIsNotTakenForAForeignFormat) {
  const std::string matrix = "\n" + kCoordinate + "1 1 1\n1 1 7\n";
  EXPECT_EQ(read_matrix("RDX by sample" + matrix), (Array<double>{7}));
  EXPECT_EQ(read_matrix(std::string(255, '#') + " mustard" + matrix), (Array<double>{7}));
}

TEST(Files, EachFormatKeepsItsOrientation) {
  const auto read = [&](const std::string& text) { return read_matrix<float>(text); };
  EXPECT_EQ(read("2 1 2 3 4 0 0"), (Array<float>{1, 3, 2, 4}));
  EXPECT_EQ(read("%%MatrixMarket matrix array integer general\n2 2\n1\n2\n3\n4\n"),
            (Array<float>{1, 2, 3, 4}));
  EXPECT_EQ(read("%%MatrixMarket matrix array real skew-symmetric\n2 2\n3\n"),
            (Array<float>{0, 3, -3, 0}));
  EXPECT_EQ(read("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1\n"),
            (Array<float>{0, 1, 0, 0}));
  const std::string octave = "# Created by Octave\n# name: A\n# type: ";
  const std::string size = "# rows: 2\n# columns: 2\n";
  EXPECT_EQ(read(octave + "matrix\n" + size + " 1 2\n 3 4\n"), (Array<float>{1, 3, 2, 4}));
  EXPECT_EQ(read(octave + "int32 matrix\n# ndims: 2\n 2 2\n1\n2\n3\n4\n"),
            (Array<float>{1, 2, 3, 4}));
  EXPECT_EQ(read(octave + "diagonal matrix\n" + size + "1\n2\n"), (Array<float>{1, 0, 0, 2}));
  EXPECT_EQ(read(octave + "sparse matrix\n# nnz: 1\n" + size + "2 1 5\n"),
            (Array<float>{0, 5, 0, 0}));
}

TEST(Files, NumbersAreReadInFullOrRefused) {
  const std::vector<std::pair<std::string, double>> numbers{
      {".45", 0.45},           {"12.", 12},     {"+1", 1},
      {"1.5D-02", 0.015},      {"1E+007", 1e7}, {"-1d3", -1000},
      {"0.25-100", 0.25e-100}, {"−2", -2},      {"5e-324", 5e-324},
      {"1e-99999", 0}};
  for (const std::string& before : {kCoordinate + "2 2 1\n2 2 ", std::string("1,0\n\n0,")}) {
    for (const auto& [text, value] : numbers) {
      EXPECT_EQ(read_matrix(before + text + "\n").back(), value) << text;
    }
    for (const char* text :
         {"1.5x", "1e", "1.2.3", "1-2", "0x10", "+-1", "5%", "1_0", "1/2", ".", "1.5-020"}) {
      EXPECT_TRUE(is_refused(fmt::format("a:3: expected a value at (2,2), but '{}'", text),
                             matrix_file(before + text + "\n")));
    }
  }
  // Rounding to double first would land on a tie, and then round down.
  EXPECT_EQ(read_matrix<float>("1.00000005960464477539062500001").front(), 1 + 0x1p-23F);
}

template <Real T>
void expect_round_trips() {
  using Limits = std::numeric_limits<T>;
  Random random(1);
  for (const Index cols : {1, 2, 90}) {  // the last is several buffers long
    Matrix<T> a =
        Matrix<T>::generate(90, cols, [&](Index, Index) { return random.uniform(-1, 1); });
    std::ranges::copy(Array<T>{0, -T{0}, Limits::max(), Limits::denorm_min(), Limits::min(), 7},
                      a.entries.begin());
    for (const std::string name : {".mtx", ".npy", ".csv", ".tsv", ".txt"}) {
      for (const char* compression : {"", ".gz"}) {
        const Array<T> back =
            read_rhs<T>(plain_matrix(a.rows), format_matrix(a, name + compression));
        EXPECT_EQ(back, a.entries) << name << compression;
        EXPECT_TRUE(std::signbit(back[1])) << name << compression;
      }
    }
  }
}

TEST(Files, WhatIsWrittenReadsBackExactly) {
  expect_round_trips<float>();
  expect_round_trips<double>();
}

TEST(Files, AValueThatIsTooSmallForItsPrecisionIsNamedInEveryFormat) {
  for (const double value : {1e-50, 1e-42}) {  // zero in f32, and three digits
    for (const char* name : {".mtx", ".npy", ".csv"}) {
      const MatrixFile file = matrix_file(format_matrix(Matrix<double>(2, 2, value), name));
      EXPECT_NE(read_system<float>(file, 1).contents.underflow.find("is too small for f32"),
                std::string::npos)
          << name;
      EXPECT_EQ(read_system<double>(file, 1).contents.underflow, "") << name;
    }
  }
}

TEST(Files, GzipThatIsCutOffOrDamagedIsRefused) {
  const std::string first = gzipped("1,2\n");
  const std::string whole = first + gzipped("3,4\n");
  EXPECT_EQ(read_matrix(whole + std::string(9, '\0')), (Array<double>{1, 3, 2, 4}));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(read_matrix(whole.substr(0, size)), Refusal) << size;
  }
  // The second member's signature, data, checksum and length.
  for (const std::size_t place :
       {first.size(), whole.size() - 12, whole.size() - 6, whole.size() - 1}) {
    std::string damaged = whole;
    damaged[place] ^= 1;
    EXPECT_THROW(read_matrix(damaged), Refusal) << place;
  }
}

// Gives `head`, and then `line` so many times, as a pipe would.
Input repeating(const std::string& head, const std::string& line, Index times) {
  return {"pipe", [=, unread = head](char* bytes, std::size_t size) mutable {
            if (unread.empty() && times-- > 0) unread = line;
            const std::size_t count = unread.copy(bytes, size);
            unread.erase(0, count);
            return count;
          }};
}

double status_mebibytes(const std::string& field) {
  std::string status;
  std::getline(std::ifstream("/proc/self/status"), status, '\0');
  return std::stod(status.substr(status.find(field) + field.size())) / 1024;
}

TEST(Files, ReadingNeedsLittleMoreMemoryThanTheMatrix) {
  constexpr Index kOrder = 4096;  // 128 MiB
  std::string row;
  for (Index j = 0; j < kOrder; ++j) row += j + 1 < kOrder ? "1," : "2\n";
  const std::string symmetric =
      "%%MatrixMarket matrix coordinate real symmetric\n4096 4096 4097\n4096 1 2\n";
  for (const auto& [head, line] :
       {std::pair<std::string, std::string>{"", row}, {symmetric, "2 3 1\n"}}) {
    std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
    const double before = status_mebibytes("VmRSS:");
    if (status_mebibytes("VmHWM:") > before + 8) GTEST_SKIP() << "the peak cannot be reset here";
    const MatrixFile pipe{std::bind_front(repeating, head, line, kOrder)};
    const Matrix<double> a = read_system<double>(pipe, 1).a;
    EXPECT_EQ(a(0, kOrder - 1), 2);
    EXPECT_LT(status_mebibytes("VmHWM:") - before, 128 + 64);
  }
}

TEST(Files, WhatIsWrongIsRefusedWithItsPlace) {
  const std::string symmetric = "%%MatrixMarket matrix coordinate real symmetric\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "a is empty"},
      {"hello", "a:1: expected a %%MatrixMarket banner"},
      {"\x1F\x8B\x08", "gzip stream ends early"},
      {"PK\x03\x04", "zip archive"},
      {std::string(257, 'a') + "ustar" + '\0', "tar archive"},
      {std::string(257, 'a') + "ustar  " + '\0', "tar archive"},
      {std::string("RDX3\nX\n\0\0\0\3", 11), "R's binary data"},
      {"BZh91AY&SY", "bzip2"},
      {"BZh11AY&SY", "bzip2"},
      {std::string("1\0,\0", 4), "neither .npy nor text"},
      {"\x93NUMPY\x01", "truncated inside its .npy header"},
      {"\x93NUMPY\x04\x01", "version 4.1"},
      {"# name: A\n# type: complex matrix\n", "a:2: the variable is complex"},
      {"# name: A\n# type: scalar\n1\n\n# name: b\n# type: scalar\n1\n", "a:5: a second variable"},
      {"%%MatrixMarket matrix array integer general\n1 1\n1.5\n", "a:3: the banner says integer"},
      {kCoordinate + "2 2 1\n1 1 1.5D\n", "a:3: expected a value at (1,1), but '1.5D' is not"},
      {symmetric + "2 2 2\n1 2 0\n2 1 5\n", "a:4: the file gives both"},
      {"\xFF\xFE"
       "2",
       "UTF-16"},
      {std::string(100'000, '7'), "a:1: expected a value"},
      {"%%MatrixMarket mat\x1Brix\n", "'mat\\x1brix', not one of"},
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
      {kCoordinate + "2 2 1\n1 1 1,5\n",
       "a:3: expected a value at (1,1), but '1,5' is not a number"},
      {kCoordinate + "2 2 1\n1 1 1 0\n", "a:3: there is more on this line"},
      {kCoordinate + "2 2 1\n2 1 nan\n", "non-finite value at (2,1)"},
      {kCoordinate + "2 2 2\n1 1 1e308\n1 1 1e308\n", "non-finite value at (1,1)"},
      {kCoordinate + "2 2 1\n1 1 1e999\n", "too large for f64"},
      {symmetric + "2 2 2\n1 2 5\n2 1 5\n", "both (2,1) and (1,2)"},
      {"2\n1 2\n3", "truncated"},
      {"2\n1 2\n3 4\n", "right-hand side needs 2 entries, 0 present"},
      {"1\n2\n3\n", "a vector and no matrix"},
      {"1 2 3\n", "a vector and no matrix"},
      {"Two by two    KEY\n 3 1 1 1 0\nRSA 2 2 2 0\n(3I4) (2I4) (2E9.1)\n 1 2 3\n 1 2\n 1.0 2.0\n",
       "Harwell-Boeing"},
      {"1\n1 2 3 4\n", "more numbers"}};
  for (const auto& [text, cause] : files) {
    EXPECT_TRUE(is_refused(cause, matrix_file(text)));
  }
}

}  // namespace
}  // namespace hotloop
