#include "base/text/csv.hpp"

#include <doctest/doctest.h>

#include "base/text/words.hpp"

namespace arena::text {
namespace {

// Each row as "line:cell|cell", with a space after it.
std::string csv_rows(std::string_view utf8, char delimiter = ',') {
  std::string shown;
  for (CsvReader row(utf8, delimiter); row.next();) {
    shown += std::to_string(row.line()) + ':' + joined(row.cells(), "|") + ' ';
  }
  return shown;
}

TEST_CASE("CSV rows know their line, whatever ends it") {
  CHECK(csv_rows("a,b\nc,d\r\n\re,\rf") == "1:a|b 2:c|d 3: 4:e| 5:f ");
  CHECK(csv_rows("\"a\r\nb\rc\nd\",e\r\nf\n") == "1:a\r\nb\rc\nd|e 5:f ");
  CHECK(csv_rows("sep=;\r\na;b", ';') == "2:a|b ");
  CHECK(csv_rows("").empty());
}

TEST_CASE("CSV cells are exact") {
  CHECK(csv_rows(" a , \" b, \"\"c\"\" \" ,\"\",\"d\"") == "1: a | b, \"c\" ||d ");
  CHECK(csv_rows("\t\"a\tb\"\t\t\"c\"\t", '\t') == "1:|a\tb||c| ");
  CHECK(csv_rows("5\" tall,\"Ace\" Jones,1") == "1:5\" tall|\"Ace\" Jones|1 ");
}

TEST_CASE("a CSV cell knows where it is written, with its quotes and blanks") {
  CsvReader row("sep=,\r\na, \"b\"\"\" ,\r\n", ',');
  REQUIRE(row.next());
  CHECK(row.spans() == std::vector<CsvReader::Span>{{7, 8}, {9, 16}, {17, 17}});
  CHECK(!row.next());
}

TEST_CASE("an unclosed quote swallows no row") {
  CHECK(csv_rows("1,\"oops\n2,b\n3,c\n") == "1:1|\"oops 2:2|b 3:3|c ");
  CHECK(csv_rows("1,\"oops\n2,b\n3,\"c,d\"\n") == "1:1|\"oops 2:2|b 3:3|c,d ");
  CHECK(csv_rows("\"Ada,1\n\"Bob,2\n") == "1:\"Ada|1 2:\"Bob|2 ");
  CHECK(csv_rows("1,\"") == "1:1|\" ");
}

TEST_CASE("the delimiter is the one that makes a table") {
  CHECK(guess_delimiter("") == ',');
  CHECK(guess_delimiter("sep=;\na,b,c\n1,2,3\n") == ';');
  CHECK(guess_delimiter("Plans; spring; all of them\n1,2,3\n") == ',');
  CHECK(guess_delimiter("Plans, spring, 2024\n1\t2\t3\n") == '\t');
  CHECK(guess_delimiter("10,0;20,0;70,0\n10,0;30,0;60,0\n") == ';');
  CHECK(guess_delimiter("1;2;a, b, c, d, e, f\n3;4;g, h, i, j, k, l\n") == ';');
  CHECK(guess_delimiter("1,2,3,\"0;1;2;3;4;5;6;7\"\n") == ',');
  CHECK(guess_delimiter("Student;Section\nDoe, Jane;A\nRoe, Richard;B\n") == ';');
}

}  // namespace
}  // namespace arena::text
