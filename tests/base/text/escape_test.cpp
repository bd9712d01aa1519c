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

TEST_CASE("files decode from each encoding that people save in") {
  for (const Encoding encoding : {Encoding::utf8, Encoding::utf8_with_mark, Encoding::utf16_little,
                                  Encoding::utf16_big, Encoding::utf32_little, Encoding::windows1252}) {
    CHECK(guess_encoding(encode("Zoë, 10 €", encoding)) == encoding);
    CHECK(decode(encode("Zoë, 10 €", encoding)) == "Zoë, 10 €");
  }
  CHECK(decode(encode("Zoë, 10", Encoding::utf16_little).substr(2)) == "Zoë, 10");
  CHECK(composed("Zoe\xcc\x88") == "Zoë");
}
