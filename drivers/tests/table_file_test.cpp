#include "drivers/files/matrix_file.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"

namespace hotloop {
namespace {

using Values = Array<double>;

class Tables : public Program {
 protected:
  // By columns. `rows` is a right-hand side's, or 0 for a matrix.
  Values read(const std::string& text, Index rows = 0, const std::string& words = "") {
    const FileLayout layout = parse_layout("--layout", split(words, ','));
    return read_any_format<double>(open_input(write("a", text)), {rows}, layout).a.entries;
  }
  std::string refusal(const std::string& text, Index rows = 0) {
    try {
      read(text, rows);
    } catch (const Refusal& error) {
      return error.what();
    }
    return "none";
  }
  std::string warning(const std::string& text, Index rows = 0) {
    testing::internal::CaptureStderr();
    read(text, rows);
    return testing::internal::GetCapturedStderr();
  }
};

TEST_F(Tables, EveryProgramsSpellingGivesTheSameMatrixWithoutAWord) {
  for (const char* text :
       {"# a b\n4.500000000000000000e+00 1.0e+00\n-2.0e+00 3.0e+00\n",           // savetxt
        "   4.5000000e+00   1.0000000e+00\n  -2.0000000e+00   3.0000000e+00\n",  // save -ascii
        "\uFEFF4.5,1\r\n-2,3\r\n,\r\n\r\n",
        "4.5, 1,\r-2, 3,",
        "4.5\t1\t\n-2   3",
        "4,5;1\n-2;3\n",
        "4,5\t1\n-2\t3\n",
        "4,5 1\n-2 3\n",
        "4.5;1\n-2;3\n",
        "\"4,5\",\"1\"\n\"-2\",\"3\"\n",
        "\"4.5\",\"1\"\n\"-2\",\"3\"\n",
        "sep=|\n4.5|1\n-2|3\n",
        "sep=;\r\nx;y\r\n4,5;1\r\n-2;3\r\n",
        "0.45D+01 1d0\n-2E0 +3\n",
        "Table 1\n\nrows,2\n% note\n4.5,1 # first\n\n# more\n-2,3 % second\n",
        "Table 1\n4.5 1\n-2 3\n",
        "Stiffness\n4.5 1\n-2 3\n",
        ",,\n,Title,\n,4.5,1\n,-2,3\n",
        "a,b\n4.5,1\n-2,3\n",
        "\"a,\nb\",\"c\"\"\"\n4.5,1\n-2,3\n",
        "\"\",\"V1\",\"V2\"\n\"1\",4.5,1\n\"2\",-2,3\n",  // write.csv
        "\"\";\"V1\";\"V2\"\n\"7\";4,5;1\n\"5\";-2;3\n",  // write.csv2 of a subset
        "\"V1\" \"V2\"\n\"1\" 4.5 1\n\"2\" -2 3\n",
        "\"1\" 4.5 1\n\"2\" -2 3\n",                         // write.table
        "     [,1] [,2]\n[1,]  4.5    1\n[2,] -2.0    3\n",  // R's print
        ",0,1\n0,4.5,1.0\n1,-2.0,3.0\n",
        "\t0\t1\n0\t4.5\t1.0\n1\t-2.0\t3.0\n",  // pandas
        ",a,b\n10,4.5,1\n30,-2,3\n",
        ",2019,2020\n0,4.5,1\n1,-2,3\n",
        "\"\",\"2019\",\"2020\"\n\"7\",4.5,1\n\"5\",-2,3\n",
        "4.5\t\t1\n-2\t\t3\n",
        "id,a,b\n1,4.5,1\n2,-2,3\n",
        "400nm,500nm\n4.5,1\n-2,3\n",
        "0.4 µm;0.5 µm\n4,5;1\n-2;3\n",
        ",20°C,30°C\n7,4.5,1\n5,-2,3\n",
        "sample\t10Hz\t2kHz\na\t4.5\t1\nb\t-2\t3\n",
        "index,0,1\n0,4.5,1\n1,-2,3\n",
        "Table 1\nRow\tx y\tz\nfirst row\t4.5\t1\nsecond row\t-2\t3\n"}) {
    SCOPED_TRACE(text);
    ASSERT_EQ(refusal(text), "none");
    EXPECT_EQ(read(text), (Values{4.5, -2, 1, 3}));
    EXPECT_EQ(warning(text), "");
  }
}

TEST_F(Tables, LaterRowsTakeTheFastPathToTheSameValues) {
  for (const char* text : {"1,5;2\n-3,25;\"4,5D1\"\n", "\"1,5\",2\n\"-3,25\",45\n",
                           "1.5 2\n\"-3.25\" 0.45d+2", "1.5,2\n-325e-2,45"}) {
    EXPECT_EQ(read(text), (Values{1.5, -3.25, 2, 45})) << text;
  }
}

TEST_F(Tables, UnicodeTextIsReadInBothByteOrders) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit : std::u16string(u"α\t\U0001D6FD\r\n1\t2\r\n−3\t4\r\n")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  EXPECT_EQ(read(little), (Values{1, -3, 2, 4}));
  EXPECT_EQ(read(big), (Values{1, -3, 2, 4}));
  EXPECT_NE(refusal(little + "5").find("not valid UTF-16"), std::string::npos);
}

TEST_F(Tables, DataThatResemblesNamesOrRodiniasFormatStaysData) {
  EXPECT_EQ(read("2 1 0\n1 2 1\n0 1 2\n"), (Values{2, 1, 0, 1, 2, 1, 0, 1, 2}));
  EXPECT_EQ(read("a,b\n1,2\n2,5\n"), (Values{1, 2, 2, 5}));
  EXPECT_EQ(read("0,1\n1,0\n"), (Values{0, 1, 1, 0}));
  EXPECT_EQ(read("a,2019,2020\nb,1,2\n"), (Values{2019, 1, 2020, 2}));
  EXPECT_EQ(read("Case 0\n0 5\n1 6\n", 2), (Values{0, 1, 5, 6}));
  EXPECT_EQ(read("5\n"), (Values{5}));
}

TEST_F(Tables, WhatIsWrongOrAmbiguousIsRefusedWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"1,2,3\n4,5,6\n", "a:2: the matrix is 2 x 3, not square"},
      {"1,2\n3,4\n5,6\n", "a:3: the matrix is 3 x 2, not square"},
      {"x,y,b\n1,2,3\n2,5,6\n", "2 x 3, not square"},
      {"My matrix\n1 2 3\n4 5 6\n", "2 x 3, not square"},
      {"3 3 4\n1 1 1\n2 2 1\n3 3 1\n1 2 1\n", "needs a %%MatrixMarket banner"},
      {"1,2\n\n3\n", "a:3: this row has 1 entry, but the first, in line 1, has 2"},
      {",a,b\n1,4,\n2,5,\n", "a:2: this row ends before the header's last column"},
      {"2024\n1 2\n3 4\n", "4 present, if the first number is the order"},
      {"1,5;2\n3;4,\n", "a:2: expected a value at (2,2), but '4,'"},
      {"1.5,2\n3,\"4\"5\n", "a:2: expected a value at (2,2)"},
      {"4\t1\t\t0\n2\t\t5\t1\n0\t3\t6\t\n", "a:2: cells are empty here or in line 1"},
      {"A =\n\n   1.0e+03 *\n\n 1 2 3\n 4 5 6\n 7 8 9\n", "a:3: '1.0e+03 *' scales a display"},
      {"Common scale factor is 1000\n1 2\n3 4\n", "scales a display"},
      {"1,2\n3,4,5\n", "a:2: this row has 3 entries"},
      {"1,2,3\n4,,6\n7,8,9\n", "a:2: the cell at (2,2) is empty"},
      {",2,3\n4,5,6\n7,8,9\n", "a:1: cell 1 is empty, but not in line 2"},
      {"x,2,3\n4,5,6\n7,8,9\n", "a:1: expected a value at (1,1), but 'x'"},
      {"1,2x\n3,4\n5,6\n", "a:1: expected a value at (1,2), but '2x'"},
      {"1,NA\n3,4\n5,6\n", "a:1: expected a value at (1,2), but 'NA'"},
      {"1,2\n#N/A,4\n5,6\n", "a:2: expected a value at (2,1), but '#N/A'"},
      {"1;2\n3;4 %\n", "a:2: expected a value at (2,2), but '4 %'"},
      {"1,2\n3,4\nTotal,6\n", "a:3: expected a value at (3,1), but 'Total'"},
      {"NaN,Inf\n1,2\n3,4\n", "a:1: non-finite value at (1,1)"},
      {"1+2i,3\n4,5\n", "a:1: '1+2i' is complex"},
      {" (1.0+2.0j)  (3.0+0.0j)\n (4.0+0.0j)  (5.0+0.0j)\n", "is complex"},
      {"1,5;2\n3;4.5\n", "a:2: '4.5' and '1,5' in line 1 have different decimal marks"},
      {"1\t2\n1,234\t4\n", "a:2: '1,234' is ambiguous"},
      {"\"1,234.5\",2\n3,4\n", "a:1: '1,234.5' seems to separate thousands"},
      {"1kg,2kg,3kg\n1,5,6\n2,8,9\n", "2 x 3, not square, below the text in line 1"},
      {"1kg,2kg\n3kg,4kg\n5,6\n7,8\n", "a:1: expected a value at (1,1), but '1kg'"},
      {"1,2kg,3kg\n1,2,3\n4,5,6\n7,8,9\n", "a:1: expected a value at (1,2), but '2kg'"},
      {"1kg,2kg\n3,NA\n5,6\n", "a:2: expected a value at (1,2), but 'NA'"},
      {"x,2,3\n,4,5\n,6,7\n", "a:1: cell 1 is empty below this line, but not here"},
      {",0\n3,4\n", "a:1: cell 1 is empty, but not in line 2"},
      {"1,2\n3,\"4\n", "a:2: expected a value at (2,2)"}};
  for (const auto& [text, cause] : files) {
    EXPECT_NE(refusal(text).find(cause), std::string::npos) << text << refusal(text);
  }
}

TEST_F(Tables, ALikelyReadingIsTakenWithAWarning) {
  for (const auto& [text, cause] :
       {std::pair{"0,1\n1.125,2\n3,4\n", "read as a header"},
        {"sector,2019,2020\na,1.125,2\nb,3,4\n", "2019, 2020, ... is read as a header"},
        {"V1 V2\n1 1.125 2\n2 3 4\n", "read as row numbers"},
        {"1.125;2\n3;4\n", "read with a decimal point"}}) {
    EXPECT_EQ(read(text), (Values{1.125, 3, 2, 4}));
    EXPECT_NE(warning(text).find(cause), std::string::npos) << text;
  }
}

TEST_F(Tables, AHeaderThatCouldBeARowIsRefusedWithTheWordThatSkipsIt) {
  const Values wanted{4.5, -2, 1, 3};
  for (const char* text : {"2019,2020\n4.5,1\n-2,3\n", "sector,2019,2020\n1,4.5,1\n2,-2,3\n",
                           "sector,2020,2019\na,4.5,1\nb,-2,3\n", "sector,10,20\na,4.5,1\nb,-2,3\n",
                           "300K,400K\n4.5,1\n-2,3\n", ",5%,10%\n0,4.5,1\n1,-2,3\n",
                           "2024-01,2024-02\n4.5,1\n-2,3\n"}) {
    EXPECT_TRUE(refusal(text).ends_with("or give --layout header")) << text << refusal(text);
    EXPECT_EQ(read(text, 0, "header"), wanted) << text;
  }
  for (const char* text : {"0\n4.5\n-2\n1\n3\n", "key,0\na,4.5\nb,-2\nc,1\nd,3\n",
                           "400nm\n4.5\n-2\n1\n3\n", "1kg,2kg,3kg,4kg\n4.5,-2,1,3\n"}) {
    EXPECT_TRUE(refusal(text, 4).ends_with("or give --layout header")) << text << refusal(text, 4);
    EXPECT_EQ(read(text, 4, "header"), wanted) << text;
  }
}

TEST_F(Tables, ALayoutSettlesWhatIsAmbiguous) {
  const Values wanted{1234, 3, 2, 4};
  EXPECT_EQ(read("1,234\t2\n3\t4\n", 0, "decimal-point"), wanted);
  EXPECT_EQ(read("1.234,0;2\n3;4\n", 0, "decimal-comma"), wanted);
  EXPECT_EQ(read("2 2\n1234 2\n3 4\n", 0, "header"), wanted);
  EXPECT_EQ(read("a b\n1234 2\n3 4\n", 0, "header"), wanted);
  EXPECT_EQ(read("1st,2nd\n1234,2\n3,4\n", 0, "header"), wanted);
  EXPECT_EQ(read("7,1234,2\n9,3,4\n", 0, "row-names"), wanted);
  EXPECT_EQ(read(",5,6\n7,1234,2\n9,3,4\n", 0, "header,row-names"), wanted);
  EXPECT_EQ(read("\"1234\",2\n\"3\",4\n", 0, "no-row-names"), wanted);
  EXPECT_EQ(read("2 1234 2\n3 4 0 0\n", 0, "rodinia"), wanted);
  EXPECT_THROW(read("0,1\n1234,2\n3,4\n", 0, "no-header"), Refusal);
}

TEST_F(Tables, ARightHandSideIsAColumnARowOrSeveralColumns) {
  for (const char* text :
       {"2\n1.5\n3\n", "2 1.5 3", "a,b,c\n2,1.5,3\n", "2;1,5;3", "b\n2\n1,5\n3\n",
        "\"\",\"x\"\n\"1\",2\n\"2\",1.5\n\"3\",3\n", ",0\n0,2\n1,1.5\n2,3\n", "x,2\ny,1.5\nz,3\n",
        ",0\n3,2\n7,1.5\n8,3\n", ",0\n2024-01,2\n2024-02,1.5\n2024-03,3\n",
        "Loads\n,0\n3,2\n7,1.5\n8,3\n", "\t0\n3\t2\n7\t1.5\n8\t3\n", "Loads\n,0\n0,2\n1,1.5\n2,3\n",
        "node,0\n0,2\n1,1.5\n2,3\n", "%%MatrixMarket matrix array real general\n1 3\n2\n1.5\n3\n",
        "%%MatrixMarket vector coordinate real general\n3 3\n2 1.5\n1 2\n3 3\n"}) {
    EXPECT_EQ(read(text, 3), (Values{2, 1.5, 3})) << text;
  }
  EXPECT_EQ(read("1 2\n3 4\n5 6\n", 3), (Values{1, 3, 5, 2, 4, 6}));
  EXPECT_EQ(read("1,5\n2,5\n", 2, "decimal-comma"), (Values{1.5, 2.5}));
  EXPECT_EQ(read("1,5\n2,5\n", 2, "decimal-point"), (Values{1, 2, 5, 5}));
  EXPECT_NE(refusal("0\n1\n2\n3\n", 3).find("a:4: the right-hand side is 4 x 1"),
            std::string::npos);
  EXPECT_NE(refusal("1x\n2\n3\n4\n", 3).find("a:1: expected a value"), std::string::npos);
}

TEST_F(Tables, ARightHandSideNeverLosesOrGainsAColumnInSilence) {
  for (const auto& [text, cause] : {std::pair{"1,234.5\n2,345.5\n", "one number or two"},
                                    {"b\n1.234,5\n2.345,5\n", "one number or two"},
                                    {"1 234,5\t2,5\n2 345,5\t1\n", "may separate thousands"},
                                    {"$1,200\n$2,300\n", "'$1' does not fit"},
                                    {"NA,1\nNA,2\n", "'NA' does not fit"},
                                    {"5%,1\n6%,2\n", "'5%' does not fit"},
                                    {"***** 1.5\n***** 2.5\n", "'*****' does not fit"},
                                    {"1.5,#SPILL!\n2.5,#SPILL!\n", "'#SPILL!'"},
                                    {"1,5;#NV\n2,5;#NV\n", "#NV' is not a number"},
                                    {"1\t\t2\n\t3\t4\n", "cells are empty"}}) {
    EXPECT_NE(refusal(text, 2).find(cause), std::string::npos) << text << refusal(text, 2);
  }
  EXPECT_EQ(read("1,234.5\n2,345.5\n", 2, "decimal-point"), (Values{1, 2, 234.5, 345.5}));
}

}  // namespace
}  // namespace hotloop
