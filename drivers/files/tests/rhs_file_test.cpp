// A right-hand side in a table, and what it shares with the matrix's file.
#include "drivers/files/matrix_output.hpp"
#include "drivers/files/tests/reading.hpp"

namespace hotloop {
namespace {

const MatrixFile kCommas = matrix_file("1,0\n0,1\n");
const MatrixFile kSemicolons = matrix_file("1;0\n0;1\n");
const MatrixFile kNamed = matrix_file(",oak,ash,elm\noak,1,0,0\nash,0,1,0\nelm,0,0,1\n");

TEST(RightHandSides, OneIsAColumnARowOrWrapped) {
  for (const char* text :
       {"2\n1.5\n3\n",
        "2 1.5 3",
        "a,b,c\n2,1.5,3\n",
        "2;1,5;3",
        "b\n2\n1,5\n3\n",
        "2 1.5\n3\n",
        "2,1.5,\n3\n",
        "Step 1 2\ntree,mass\noak,2\nash,1.5\nelm,3\n",
        "oak 2\nash 1,5\nelm 3\n",
        "Table 1\noak,2\nash,1.5\nelm,3\n",
        "\"\",\"x\"\n\"1\",2\n\"2\",1.5\n\"3\",3\n",
        ",0\n0,2\n1,1.5\n2,3\n",
        "x,2\ny,1.5\nz,3\n",
        ",0\n3,2\n7,1.5\n8,3\n",
        ",0\n2024-01,2\n2024-02,1.5\n2024-03,3\n",
        "Loads\n,0\n3,2\n7,1.5\n8,3\n",
        "\t0\n3\t2\n7\t1.5\n8\t3\n",
        "Loads\n,0\n0,2\n1,1.5\n2,3\n",
        "node,0\n0,2\n1,1.5\n2,3\n",
        "id,load\n1,2\n2,1.5\n3,3\n",
        ",load\nroof,2\n7,1.5\n9,3\n",
        "     [,1]\n[1,]  2.0\n[2,]  1.5\n[3,]  3.0\n",
        "     0\n0  2.0\n1  1.5\n2  3.0\n",
        "%%MatrixMarket matrix array real general\n1 3\n2\n1.5\n3\n",
        "%%MatrixMarket vector coordinate real general\n3 3\n2 1.5\n1 2\n3 3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_rhs(plain_matrix(3), text), (Values{2, 1.5, 3}));
  }
}

TEST(RightHandSides, AWrappedOneHasExactlyTheRightLength) {
  std::string text;
  Values wanted;
  for (int i = 1; i <= 403; ++i) {  // more lines than are looked at ahead
    text += std::to_string(i) + (i % 5 == 0 ? "\n" : " ");
    wanted.push_back(i);
  }
  EXPECT_EQ(read_rhs(plain_matrix(403), text), wanted);
  for (const Index n : {81, 402, 404}) {
    EXPECT_TRUE(is_refused("b:81: this row has 3 entries", plain_matrix(n), rhs_file(text)));
  }
  // Full lines could as well be the columns of a smaller system.
  EXPECT_TRUE(is_refused("one-column if", plain_matrix(4), rhs_file("1 2\n3 4\n")));
  EXPECT_EQ(read_rhs(plain_matrix(4), "1 2\n3 4\n", "one-column"), (Values{1, 2, 3, 4}));
  EXPECT_TRUE(is_refused("2 columns", plain_matrix(2), rhs_file("1 2\n3 4\n", "one-column")));
  EXPECT_TRUE(is_refused("has 1 entry", plain_matrix(3), rhs_file("p,q\n7,2\n3\n")));
}

TEST(RightHandSides, SeveralAreColumns) {
  for (const char* text : {"1 4\n2 5\n3 6\n", "b1,b2\n1,4\n2,5\n3,6\n", "Case 0\n1 4\n2 5\n3 6\n",
                           "wind,snow\n1.0,4.0\n2.0,5.0\n3.0,6.0\n",
                           "0,1\n1.0,4.0\n2.0,5.0\n3.0,6.0\n", "V1 V2\n1 1 4\n2 2 5\n3 3 6\n"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_rhs(plain_matrix(3), text), (Values{1, 2, 3, 4, 5, 6}));
  }
  EXPECT_EQ(read_rhs(plain_matrix(3), "wind,snow\n9,4\n2,5\n7,6\n"), (Values{9, 2, 7, 4, 5, 6}));
}

TEST(RightHandSides, AColumnThatCouldNumberTheRowsIsRefusedWithBothWords) {
  for (const char* text :
       {"joint,force\n1,8.5\n2,6.5\n3,7.5\n", "year;force\n2021;8,5\n2019;6,5\n2020;7,5\n",
        "joint force\n10 8.5\n20 6.5\n40 7.5\n", "joint,force\n40,8.5\n10,6.5\n25,7.5\n",
        "V1\n1 8.5\n2 6.5\n3 7.5\n", "0,8.5\n1,6.5\n2,7.5\n", "2019 8.5\n2020 6.5\n2021 7.5\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(is_refused("row-names if it numbers the rows, or no-row-names", plain_matrix(3),
                           rhs_file(text)));
    EXPECT_EQ(read_rhs(plain_matrix(3), text, "row-names"), (Values{8.5, 6.5, 7.5}));
    EXPECT_EQ(read_rhs(plain_matrix(3), text, "no-row-names").size(), 6);
  }
}

TEST(RightHandSides, RowNumbersAreDoubtedWithoutAHeaderOrDecimals) {
  for (const auto& [n, text] : {std::pair{2, "2019,6.5\n2020,7.5\n"},
                                {2, "joint;force\n101;9\n205;3\n"},
                                {3, "1,5.5\n2,6\n3,9\n"},
                                {3, "2019;7\n2020;3\n2021;8\n"},
                                {4, "1 70\n2 30\n3 80\n4 10\n"}}) {
    EXPECT_TRUE(is_refused("row-names if it numbers the rows", plain_matrix(n), rhs_file(text)))
        << text;
  }
  EXPECT_EQ(read_rhs(plain_matrix(2), "6 1.5\n8 2.5\n"), (Values{6, 8, 1.5, 2.5}));
  EXPECT_EQ(read_rhs(plain_matrix(3), "1 0\n2 1\n3 0\n"), (Values{1, 2, 3, 0, 1, 0}));
  EXPECT_EQ(read_rhs(plain_matrix(3), "0 3\n1 4\n2 5\n"), (Values{0, 1, 2, 3, 4, 5}));
}

TEST(RightHandSides, RowNumbersAfterAnIndexAreDoubtedToo) {
  const char* text = ",joint,force\n0,1,8.5\n1,2,6.5\n";
  EXPECT_TRUE(is_refused("the second column may number", plain_matrix(2), rhs_file(text)));
  EXPECT_EQ(read_rhs(plain_matrix(2), text, "row-names"), (Values{1, 2, 8.5, 6.5}));
  EXPECT_EQ(read_rhs(plain_matrix(2), ",wind,snow\n0,1,8\n1,2,6\n"), (Values{1, 2, 8, 6}));
}

TEST(RightHandSides, AHeaderThatCouldBeARowNeedsItsWord) {
  for (const char* text : {"0\n4.5\n-2\n1\n3\n", "key,0\na,4.5\nb,-2\nc,1\nd,3\n",
                           "400nm\n4.5\n-2\n1\n3\n", "1kg,2kg,3kg,4kg\n4.5,-2,1,3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(is_refused("give --rhs-layout header", plain_matrix(4), rhs_file(text)));
    EXPECT_EQ(read_rhs(plain_matrix(4), text, "header"), (Values{4.5, -2, 1, 3}));
  }
}

TEST(RightHandSides, NoRowOrColumnIsLostOrGainedInSilence) {
  for (const auto& [text, cause] :
       {std::pair{"1,5\n2,5\n", "decimal-comma if one, or decimal-point if two"},
        {"1,234.5\n2,345.5\n", "one number or two"},
        {"b\n1.234,5\n2.345,5\n", "one number or two"},
        {"Loads, in kN\n1,5\n2,5\n", "one number or two"},
        {"oak 1,5\nash 2,5\n", "one number or two"},
        {"1 234,5\n2 345,5\n", "one number or two"},
        {"1 234,5\t2,5\n2 345,5\t1\n", "may separate thousands"},
        {"$1,200\n$2,300\n", "'$1' is not a number"},
        {"₹1,200\n₹2,300\n", "is not a number"},
        {"US$1,200\nUS$2,300\n", "'US$1' is not a number"},
        {"R$ 5,10;1\nR$ 6,20;2\n", "'R$ 5,10' is not a number"},
        {"NA,1\nNA,2\n", "'NA' is not a number"},
        {"5%,1\n6%,2\n", "'5%' is not a number"},
        {"***** 1.5\n***** 2.5\n", "'*****' is not a number"},
        {"1.5,#SPILL!\n2.5,#SPILL!\n", "'#SPILL!'"},
        {"1,5;#NV\n2,5;#NV\n", "#NV' is not a number"},
        {"1\t\t2\n\t3\t4\n", "cells are empty"},
        {"joint,force\nroof,1.5\n7,3.5\n", "'roof' is not a number"},
        {"1.0E+00-2.0E+00\n3.0E+00 4.0E+00\n", "run together"},
        {"0\n1\n2\n", "b:3: the right-hand side is 3 x 1"},
        {"1x\n2\n3\n", "b:1: expected a value"}}) {
    EXPECT_TRUE(is_refused(cause, plain_matrix(2), rhs_file(text))) << text;
  }
}

TEST(RightHandSides, AFirstRowOfEmptyCellsIsRefused) {
  EXPECT_TRUE(is_refused("b:2: every cell of this row is empty", plain_matrix(2),
                         rhs_file(",4,x\n''\n\n1 y\n", "row-names,header")));
}

TEST(RightHandSides, AWordSettlesWhatACommaMeans) {
  const MatrixFile a = plain_matrix(2);
  EXPECT_EQ(read_rhs(a, "1,5\n2,5\n", "decimal-comma"), (Values{1.5, 2.5}));
  EXPECT_EQ(read_rhs(a, "oak 1,5\nash 2,5\n", "decimal-comma"), (Values{1.5, 2.5}));
  EXPECT_EQ(read_rhs(a, "1,5\n2,5\n", "decimal-point"), (Values{1, 2, 5, 5}));
  EXPECT_EQ(read_rhs(a, "3.100,25\n75,00\n", "decimal-comma"), (Values{3100.25, 75}));
  EXPECT_EQ(read_rhs(a, "3,100.25\n75.00\n", "decimal-point"), (Values{3100.25, 75}));
  EXPECT_EQ(read_rhs(a, "7,234.5\n2,345.5\n", "decimal-point"), (Values{7, 2, 234.5, 345.5}));
  EXPECT_EQ(read_rhs(a, "1,234.5\n2,345.5\n", "one-column,decimal-point"),
            (Values{1234.5, 2345.5}));
}

TEST(RightHandSides, TheMatrixSettlesADoubtfulMarkOrSpeaksAgainstIt) {
  EXPECT_EQ(read_rhs(kCommas, "0,8\n1,12\n"), (Values{0, 1, 8, 12}));
  EXPECT_EQ(read_rhs(kSemicolons, "0,8\n1,12\n"), (Values{0.8, 1.12}));
  EXPECT_EQ(read_rhs(matrix_file("0,5\t0\n0\t1\n"), "1,125\n2,250\n"), (Values{1.125, 2.25}));
  EXPECT_EQ(read_rhs(matrix_file("0.5;0\n0;1\n"), "3.000\n75\n"), (Values{3, 75}));
  EXPECT_EQ(read_rhs(matrix_file("1;0\n0;1\n", "decimal-comma"), "3.000\n75\n"),
            (Values{3000, 75}));
  EXPECT_EQ(read_rhs(matrix_file("1.125;0\n0;1\n"), "0.5\n1\n"), (Values{0.5, 1}));
  EXPECT_EQ(read_rhs(matrix_file("0,5;0\n0;1\n"), "0.5\n1\n"), (Values{0.5, 1}));

  for (const MatrixFile& a :
       {kSemicolons, matrix_file("0,5 0\n0 1\n"), matrix_file("1\t0\n0\t1\n")}) {
    EXPECT_TRUE(is_refused("b:1: '3.000' is ambiguous", a, rhs_file("3.000\n75\n")));
  }
  EXPECT_TRUE(is_refused("a:1: '3.000' is ambiguous", matrix_file("3.000 0\n0 1\n"),
                         rhs_file("0,5;1\n1;1\n")));
  const MatrixFile tabs = matrix_file("2.000\t1.000\n1.000\t3.000\n");
  EXPECT_TRUE(is_refused("a:1: '2.000' is ambiguous", tabs, rhs_file("30\n75\n")));
  EXPECT_EQ(read_system<double>(tabs, 1).a.entries, (Values{2, 1, 1, 3}));
  EXPECT_EQ(read_rhs(tabs, "3.000\n4.125\n"), (Values{3, 4.125}));
  EXPECT_TRUE(is_refused("b:1: '3.000' is ambiguous", matrix_file("1\t0\n0\t1\n"),
                         rhs_file("3.000\n4.125\n")));
  EXPECT_TRUE(is_refused("one number or two", kCommas, rhs_file("1,50\n2,05\n")));
  EXPECT_TRUE(is_refused("one number or two", kCommas, rhs_file("1,200\n2,300\n")));
  EXPECT_TRUE(is_refused("one number or two", kCommas, rhs_file("1,200\n75\n")));
  EXPECT_TRUE(is_refused("'kr5' is not a number", kSemicolons, rhs_file("kr5,10\nkr8,20\n")));
  EXPECT_EQ(read_rhs(kSemicolons, "x1,10\nx2,20\n"), (Values{10, 20}));
  EXPECT_TRUE(is_refused("one number or two", kSemicolons, rhs_file("1 200\n2 300\n")));
}

TEST(RightHandSides, NamedRowsAreMatchedByName) {
  for (const char* text :
       {"tree,mass\nelm,3\noak,1\nash,2\n", "Ash 2\nElm 3\nOak 1\n", "elm,oak,ash\n3,1,2\n",
        "1\n2\n3\n", ",0\n0,1\n1,2\n2,3\n", "b1,1\nb2,2\nb3,3\n"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(read_rhs(kNamed, text), (Values{1, 2, 3}));
  }
  EXPECT_EQ(read_rhs(kNamed, "elm,3,6\noak,1,4\nash,2,5\n"), (Values{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(read_rhs(matrix_file(",0,1\n0,1,0\n1,0,1\n"), ",0\n1,8\n0,7\n"), (Values{7, 8}));
  EXPECT_EQ(read_rhs(matrix_file(",p,q\n2019,1,0\n2024,0,1\n"), "year,mass\n2024,8\n2019,7\n"),
            (Values{7, 8}));
}

TEST(RightHandSides, NamesThatDoNotMatchAreRefusedUnlessPositionIsAskedFor) {
  const std::vector<std::tuple<MatrixFile, const char*, const char*>> systems{
      {kNamed, "oak,1\nfir,2\nelm,3\n", "no row is named 'ash'"},
      {kNamed, "oak,1\noak,2\nelm,3\n", "no row is named 'ash'"},
      {kNamed, "red,1\ntan,2\nblue,3\n", "no row is named 'oak'"},
      {matrix_file("p,1,0,0\np,0,1,0\nq,0,0,1\n"), "q,1\np,2\np,3\n", "two have the same name"},
      {matrix_file("oak,ash,elm\n1,0,0\n0,1,0\n0,0,1\n"), "elm,1\noak,2\nash,3\n", "another order"},
      {plain_matrix(3), ",0\n2,1\n0,2\n1,3\n", "numbered out of order"}};
  for (const auto& [a, text, cause] : systems) {
    EXPECT_TRUE(is_refused(cause, a, rhs_file(text))) << text;
    EXPECT_EQ(read_rhs(a, text, "by-position"), (Values{1, 2, 3}));
  }
}

TEST(RightHandSides, ASolutionThatWasWrittenIsNeverAmbiguous) {
  for (const Values& values : {Values{1.125, 1e-7, 1e20, 2.375}, Values{1.125, 2.375, 3.125, 4.625},
                               Values{1, 2, 6.5, 7.5}}) {
    const auto x =
        Matrix<double>::generate(2, 2, [&](Index i, Index j) { return values[i + 2 * j]; });
    for (const char* name : {"x.csv", "x.tsv", "x.txt"}) {
      EXPECT_EQ(read_rhs(plain_matrix(2), format_matrix(x, name)), values) << name;
    }
  }
}

TEST(RightHandSides, OneThatIsGivenReplacesTheFilesOwn) {
  EXPECT_EQ(read_rhs(matrix_file("2\n1 0\n0 1\n3 4\n"), "5\n6\n"), (Values{5, 6}));
  EXPECT_EQ(read_rhs(matrix_file("1 0 3\n0 1 4\n", "augmented"), "5\n6\n"), (Values{5, 6}));
}

}  // namespace
}  // namespace hotloop
