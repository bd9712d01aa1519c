#include "base/text/escape.hpp"

#include <doctest/doctest.h>

#include "base/text/aligned_table.hpp"
#include "base/text/unicode.hpp"

using namespace arena::text;

TEST_CASE("terminal escapes, direction overrides and invalid bytes are spelled out") {
  CHECK(printable("a\x1b[2Jb\n\xff\xc2\x9b é") == "a\\x1b[2Jb\\n\\xff\\u009b é");
  CHECK(printable(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
  CHECK(printable_lines("a\n\tb\r") == "a\n\tb\\x0d");
}

TEST_CASE("JSON strings are valid UTF-8 whatever goes in") {
  CHECK(json_string("a\"\\\n\x01\xff é") == R"("a\"\\\n\u0001\ufffd é")");
}

TEST_CASE("no CSV cell is a formula") {
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell(" @x") == "' @x");
  CHECK(csv_cell("\t=x") == "\\x09=x");
  CHECK(csv_cell("a;=b") == "\"a;=b\"");
  CHECK(csv_cell("say \"hi\"") == "\"say \"\"hi\"\"\"");
}

TEST_CASE("XML text holds no character that a parser refuses") {
  CHECK(xml_text("<a>&\x1b\xef\xbf\xbe") == "&lt;a&gt;&amp;\\x1b\\ufffe");
}

TEST_CASE("a shell word is one word") {
  CHECK(shell_word("runs/a.b") == "runs/a.b");
  CHECK(shell_word("it's $(x)") == "'it'\\''s $(x)'");
  CHECK(shell_word("a\nb") == "$'a\\x0ab'");
}

TEST_CASE("a table aligns by what the terminal shows") {
  CHECK(format_table({{"Name"}, {"N", true}}, {{"日本", "10"}, {"é", "2"}}) ==
        "Name   N\n日本  10\né      2\n");
}

TEST_CASE("a file is UTF-8 unless its mark says otherwise, and can be saved again as it was") {
  using namespace std::string_view_literals;
  for (const std::string_view bytes :
       {"Zoë€"sv, "\xEF\xBB\xBFZoë€"sv, "\xFF\xFEZ\0o\0\xEB\0\xAC\x20"sv, "\xFE\xFF\0Z\0o\0\xEB\x20\xAC"sv,
        "\xFF\xFE\0\0Z\0\0\0o\0\0\0\xEB\0\0\0\xAC\x20\0\0"sv}) {
    CHECK(decode_exactly(bytes, "names.csv") == "Zoë€");
    CHECK(encode("Zoë€", encoding_of(bytes)) == bytes);
  }
  CHECK(decode_exactly({}, "names.csv") == "");
}

TEST_CASE("a code page is never guessed") {
  // That is Łukasz in Warsaw and £ukasz in London.
  CHECK_THROWS_WITH(
      decode_exactly("Zoë\r\n\xA3ukasz\r\n", "names.csv"),
      doctest::Contains(
          R"(names.csv:2: this line is not text in UTF-8, so its letters cannot be known: "\xa3ukasz")"));
  CHECK_THROWS_WITH(decode_exactly(std::string_view("Z\0o\0", 4), "names.csv"),
                    doctest::Contains("names.csv:1: "));
  CHECK_THROWS_WITH(decode_exactly(std::string_view("\xFF\xFEZ\0\n\0\0\xD8", 8), "names.csv"),
                    doctest::Contains("names.csv:2: "));
  CHECK(decode_exactly("+/v8Zo", "secret") == "+/v8Zo");
  CHECK(decode("Zoë \xA3ukasz") == "Zoë \uFFFDukasz");
}

TEST_CASE("accents are composed") { CHECK(composed("Zoe\xcc\x88") == "Zoë"); }
