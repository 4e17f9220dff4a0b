// A matrix in a table.
#include "drivers/files/tests/reading.hpp"

namespace hotloop {
namespace {

TEST(Tables, EveryProgramsSpellingGivesTheSameMatrix) {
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
        ",2019,2020\n2019,4.5,1\n2020,-2,3\n",
        ",0-9,10-19\n0-9,4.5,1\n10-19,-2,3\n",
        ";5%;10%\n$1;4,5;1\nNA;-2;3\n",
        "0,1\n4.5,1\n-2,3\n",
        "V1 V2\n1 4.5 1\n2 -2 3\n",
        "node,1,2\n1,4.5,1\n2,-2,3\n",
        "300K,400K\n4.5,1\n-2,3\n",
        "2024-01,2024-02\n4.5,1\n-2,3\n",
        "Table 1\nα,4.5,1\n钢,-2,3\n",
        "index,0,1\n0,4.5,1\n1,-2,3\n",
        "Table 1\nRow\tx y\tz\nfirst row\t4.5\t1\nsecond row\t-2\t3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_matrix(text), (Values{4.5, -2, 1, 3}));
  }
}

TEST(Tables, LaterRowsTakeTheFastPathToTheSameValues) {
  for (const char* text : {"1,5;2\n-3,25;\"4,5D1\"\n", "\"1,5\",2\n\"-3,25\",45\n",
                           "1.5 2\n\"-3.25\" 0.45d+2", "1.5,2\n-325e-2,45"}) {
    EXPECT_EQ(read_matrix(text), (Values{1.5, -3.25, 2, 45})) << text;
  }
}

TEST(Tables, UnicodeTextIsReadInBothByteOrders) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit : std::u16string(u"α\t\U0001D6FD\r\n1\t2\r\n−3\t4\r\n")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  EXPECT_EQ(read_matrix(little), (Values{1, -3, 2, 4}));
  EXPECT_EQ(read_matrix(big), (Values{1, -3, 2, 4}));
  EXPECT_TRUE(is_refused("not valid UTF-16", matrix_file(little + "5")));
}

TEST(Tables, DataThatResemblesNamesOrRodiniasFormatStaysData) {
  EXPECT_EQ(read_matrix("2 1 0\n1 2 1\n0 1 2\n"), (Values{2, 1, 0, 1, 2, 1, 0, 1, 2}));
  EXPECT_EQ(read_matrix("a,b\n1,2\n2,5\n"), (Values{1, 2, 2, 5}));
  EXPECT_EQ(read_matrix("0,1\n1,0\n"), (Values{0, 1, 1, 0}));
  EXPECT_EQ(read_matrix("a,2019,2020\nb,1,2\n"), (Values{2019, 1, 2020, 2}));
  EXPECT_EQ(read_matrix("0,1,2\n1,0,3\n4,5,8\n"), (Values{0, 1, 4, 1, 0, 5, 2, 3, 8}));
  EXPECT_EQ(read_matrix("5\n"), (Values{5}));
}

TEST(Tables, WhatIsWrongOrAmbiguousIsRefusedWithItsPlace) {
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

      {"1,2kg,3kg\n1,2,3\n4,5,6\n7,8,9\n", "a:1: expected a value at (1,2), but '2kg'"},
      {"1kg,2kg\n3,NA\n5,6\n", "a:1: expected a value at (1,1), but '1kg'"},
      {"x,2,3\n,4,5\n,6,7\n", "a:1: cell 1 is empty below this line, but not here"},
      {",1,2\n,3,4\n5,6,7\n", "a:1: cell 1 is empty, but not in line 3"},
      {"p,NA,2,3\nq,4,5,6\nr,7,8,9\n", "a:1: expected a value at (1,1), but 'NA'"},
      {"p,q\n,2\n3,4\n", "a:2: cell 1 is empty, but not in line 3"},
      {"a,1,2\nb,3,4\n5\n", "a:1: expected a value at (1,1)"},
      {"a,1,2\nb,3,4\nc,5\n", "a:3: this row has 1 entry"},
      {"3.000;0\n0;75\n", "decimal-point if the first, or decimal-comma if the second"},
      {"3.000\t0\n0\t75\n", "a:1: '3.000' is ambiguous"},
      {"0,1,2\n2.0,1.0,5.0\n1.0,3.0,4.0\n", "a header above too few rows"},
      {" 2.50E+00-1.00E+00\n-1.00E+00 3.00E+00\n",
       "a:1: '2.50E+00-1.00E+00' is numbers run together"},
      {"  2.500  1.000\n  1.000-30.000\n", "a:2: '1.000-30.000' is numbers run together"},
      {"1,2\n3,\"4\n", "a:2: expected a value at (2,2)"}};
  for (const auto& [text, cause] : files) {
    EXPECT_TRUE(is_refused(cause, matrix_file(text))) << text;
  }
}

TEST(Tables, AHeaderThatCouldBeARowIsRefusedWithTheWordThatSkipsIt) {
  for (const char* text : {"2019,2020\n4.5,1\n-2,3\n", "sector,2019,2020\na,4.5,1\nb,-2,3\n",
                           "Stiffness\n2019,2020\n4.5,1\n-2,3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(is_refused("give --layout header", matrix_file(text)));
    EXPECT_EQ(read_matrix(text, "header"), (Values{4.5, -2, 1, 3}));
  }
}

TEST(Tables, AMissingFirstEntryDoesNotMakeLabelsOfNumbersThatNameNothing) {
  for (const char* text : {",2.5,-1.25\n0.75,4.5,1\n3.5,-2,3\n", ",0,0\n1,4.5,1\n2,-2,3\n",
                           ";1;2\n0,5;4,5;1\n-1;-2;3\n", "4 -1\n1 4.5 1\n2 -2 3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(is_refused("a:1: the entry at (1,1) is missing, or", matrix_file(text)));
    EXPECT_EQ(read_matrix(text, "header,row-names"), (Values{4.5, -2, 1, 3}));
  }
  for (const char* text : {",-0.5,0.5\n0.1,4.5,1\n0.2,-2,3\n", ",30,10\n30,4.5,1\n10,-2,3\n",
                           ",0,1\n0,4.5,1\n0,-2,3\n"}) {
    EXPECT_EQ(read_matrix(text), (Values{4.5, -2, 1, 3})) << text;
  }
}

TEST(Tables, ALayoutSettlesWhatIsAmbiguous) {
  for (const auto& [text, words] : {std::pair{"1,234\t2\n3\t4\n", "decimal-point"},
                                    {"p\tq\n1,234.00\t2.00\n3.00\t4.00\n", "decimal-point"},
                                    {"1.234;2\n3;4\n", "decimal-comma"},
                                    {"p;q\n1.234,00;2,00\n3,00;4,00\n", "decimal-comma"},
                                    {"2 2\n1234 2\n3 4\n", "header"},
                                    {"2\n1234 2\n3 4\n", "header"},
                                    {"a b\n1234 2\n3 4\n", "header"},
                                    {"1st,2nd\n1234,2\n3,4\n", "header"},
                                    {"7,1234,2\n9,3,4\n", "row-names"},
                                    {"2024-01,1234,2\n2024-02,3,4\n", "row-names"},
                                    {",5,6\n7,1234,2\n9,3,4\n", "header,row-names"},
                                    {"year,5,6\n7,1234,2\n9,3,4\n", "header,row-names"},
                                    {"\"1234\",2\n\"3\",4\n", "no-row-names"},
                                    {"2 1234 2\n3 4 0 0\n", "rodinia"}}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_matrix(text, words), (Values{1234, 3, 2, 4}));
  }
  EXPECT_TRUE(is_refused("3 x 2", matrix_file("0,1\n1234,2\n3,4\n", "no-header")));
}

TEST(Tables, RowsThatEndInBAreReadOnlyWhenTheUserSaysSo) {
  for (const char* text : {"2\n1 2 5\n3 4 6\n", "1 2 5\n3 4 6\n", "x,y,b\n1,2,5\n3,4,6\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(is_refused("augmented if", matrix_file(text)));
    const System<double> system = read_system<double>(matrix_file(text, "augmented"), 1);
    EXPECT_EQ(system.a.entries, (Values{1, 3, 2, 4}));
    EXPECT_EQ(system.b.value().entries, (Values{5, 6}));
  }
  EXPECT_EQ(read_matrix("2\n1 2 5\n3 4 6\n", "rodinia"), (Values{1, 5, 2, 3}));
  EXPECT_TRUE(is_refused("one more column", matrix_file("1 2\n3 4\n", "augmented")));
}

TEST(Tables, AMarkInALargeTableIsHeldToTheSameRules) {
  const auto table = [](const char* cell, char separator, const char* last) {
    std::string text;
    for (int i = 1; i < 70 * 70; ++i) (text += cell) += i % 70 == 0 ? '\n' : separator;
    return text + last;
  };
  EXPECT_EQ(read_matrix(table("1.125", '\t', "1.125")), Values(4900, 1.125));
  EXPECT_EQ(read_matrix(table("1.125", ';', "0.5")).front(), 1.125);
  EXPECT_TRUE(is_refused("is ambiguous", matrix_file(table("1.125", ';', "5"))));
  EXPECT_TRUE(is_refused("different decimal marks", matrix_file(table("1.125", ' ', "0,5"))));
}

}  // namespace
}  // namespace hotloop
