#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/gather.hpp"
#include "players/sources/sources.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

std::string bot_code(const std::string& before = "") {
  return "#include <arena/cakes.hpp>\n" + before +
         "\nstruct B { int take(int n) { return 1; } };\nARENA_BOT(B)\n";
}

// The units, or the refusal.
std::string chosen(const std::vector<SourceFile>& files) {
  try {
    return text::joined(choose_sources(files).units, " ");
  } catch (const UnusableSources& refusal) {
    return std::string("refused: ") + refusal.what();
  }
}

TEST_CASE("sources are known by their extension in any case") {
  for (const char* name : {"a.cpp", "a.CPP", "b/a.cc", "a.Cxx", "a.c++", "a.C"}) CHECK(is_source_name(name));
  for (const char* name : {"a.h", "cpp", "a.cpp.bak", "a.so"}) CHECK_FALSE(is_source_name(name));
}

TEST_CASE("the files of one bot are compiled together, but not one that is included") {
  CHECK(chosen({{"z.cc", "int z = 1;"}, {"bot.CPP", bot_code()}, {"a.pdf", "x"}}) == "bot.CPP z.cc");
  CHECK(chosen({{"z.cpp", "int z = 1;"}, {"bot.cpp", bot_code("#include \"z.cpp\"")}}) == "bot.cpp");
}

TEST_CASE("files that include each other still leave a unit") {
  CHECK(chosen({{"a.cpp", "#include \"bot.cpp\""}, {"bot.cpp", bot_code("#include \"a.cpp\"")}}) ==
        "bot.cpp");
  CHECK(choose_sources({{"b.hpp", bot_code("#include \"b.cpp\"")}, {"b.cpp", "#include \"b.hpp\""}})
            .units.size() == 1);
}

TEST_CASE("ARENA_BOT counts only where the compiler would see it") {
  for (const char* code :
       {"// ARENA_BOT(A)", "/* \n ARENA_BOT(A) */", "auto s = \"\\\"ARENA_BOT(A)\";",
        "auto s = R\"x(\n)\" ARENA_BOT(A))x\";", "#if 0\n#if X\n#endif\nARENA_BOT(A)\n#endif",
        "#define ARENA_BOT(x) \\\r\n ARENA_BOT(x)", "// \\\nARENA_BOT(A)", "MY_ARENA_BOT(A)"}) {
    CAPTURE(code);
    CHECK(chosen({{"bot.cpp", bot_code()}, {"other.cpp", code}}) == "bot.cpp other.cpp");
  }
  for (const char* code :
       {"int n = 1'000; ARENA_BOT (A)", "char c = '\"'; ARENA_BOT(A)", "// x\rARENA_BOT(A)",
        "#if 0\nit's\n#else\nARENA_BOT(A)\n#endif", "\uFEFFARENA_BOT(A)"}) {
    CAPTURE(code);
    CHECK(chosen({{"bot.cpp", bot_code()}, {"other.cpp", code}}) == Has{"each of bot.cpp, other.cpp"});
  }
}

TEST_CASE("a bot may stand in a header") {
  CHECK(chosen({{"bot.hpp", bot_code()}}) == "bot.hpp");
  CHECK(chosen({{"bot.hpp", bot_code()}, {"bot.cpp", "#include \"bot.hpp\""}}) == "bot.cpp");
}

TEST_CASE("copies count once, unless what they build on differs") {
  CHECK(chosen({{"backup/bot.cpp", bot_code()}, {"bot (1).cpp", bot_code()}, {"bot.cpp", bot_code()}}) ==
        "bot.cpp");
  const std::string bot = bot_code("#include \"plan.h\"");
  CHECK(chosen({{"a/bot.cpp", bot}, {"a/plan.h", "1"}, {"b/bot.cpp", bot}, {"b/plan.h", "1"}}) ==
        "a/bot.cpp");
  CHECK(chosen({{"a/bot.cpp", bot}, {"a/plan.h", "1"}, {"b/bot.cpp", bot}, {"b/plan.h", "2"}}) ==
        Has{"unclear"});
}

TEST_CASE("a source without ARENA_BOT is compiled, and no source is refused") {
  CHECK(chosen({{"bot.cpp", "struct B {};"}}) == "bot.cpp");
  CHECK(chosen({{"a.h", ""}, {"__MACOSX/a.cpp", ""}, {"._a.cpp", ""}}) == Has{"no C++ source"});
}

TEST_CASE("UTF-16 becomes UTF-8, and other bytes stay") {
  const std::string code = bot_code("// Zoë");
  CHECK(choose_sources({{"a.cpp", text::encode(code, {"UTF-16LE", true})}}).files[0].bytes == code);
  CHECK(choose_sources({{"a.cpp", "// Zo\xEB"}}).files[0].bytes == "// Zo\xEB");
}

TEST_CASE("an include is respelled where only one file can be meant") {
  const auto respelled = [](const std::string& include, std::vector<SourceFile> files) {
    files.push_back({"src/bot.cpp", "#include " + include + " // x"});
    for (const SourceFile& file : choose_sources(files).files) {
      if (file.name == "src/bot.cpp") return file.bytes.substr(9, file.bytes.size() - 14);
    }
    return std::string();
  };
  CHECK(respelled("\"Util\\Plan.H\"", {{"src/util/plan.h", ""}}) == "\"util/plan.h\"");
  CHECK(respelled("\"plan.h\"", {{"include/plan.h", ""}}) == "\"../include/plan.h\"");
  CHECK(respelled("\"util/plan.h\"", {{"src/plan.h", ""}}) == "\"plan.h\"");
  CHECK(respelled("<Arena\\Cakes.hpp>", {}) == "\"arena/cakes.hpp\"");
  CHECK(respelled("\"plan.h\"", {{"a/plan.h", ""}, {"b/plan.h", "x"}}) == "\"plan.h\"");
  CHECK(respelled("\"arena/cakes.hpp\"", {{"src/cakes.hpp", ""}}) == "\"arena/cakes.hpp\"");
  CHECK(respelled("<math.h>", {{"src/math.h", ""}}) == "<math.h>");
}

TEST_CASE("names that cannot be laid out in a folder are refused") {
  Golden golden("names");
  CHECK(golden.add("../a.cpp", chosen({{"../a.cpp", ""}})).starts_with("refused: "));
  CHECK(golden.add("/a.cpp", chosen({{"/a.cpp", ""}})).starts_with("refused: "));
  CHECK(golden.add("a.cpp and ./a.cpp", chosen({{"a.cpp", "1"}, {"./a.cpp", "2"}})).starts_with("refused: "));
  CHECK(golden.add("a.cpp and a.cpp/b.cpp", chosen({{"a.cpp", "1"}, {"a.cpp/b.cpp", "2"}}))
            .starts_with("refused: "));
  CHECK(golden.add("a name of 304 bytes", chosen({{std::string(300, 'a') + ".cpp", ""}}))
            .starts_with("refused: "));
}

TEST_CASE("the number of sources is limited") {
  Golden golden("too-many-sources");
  std::vector<SourceFile> files{{"bot.cpp", bot_code()}};
  while (files.size() < source_count_limit) files.push_back({std::to_string(files.size()) + ".h", ""});
  CHECK(chosen(files) == "bot.cpp");
  files.push_back({"last.h", ""});
  CHECK(golden.add("501 files", chosen(files)).starts_with("refused: "));
}

TEST_CASE("the number of includes is limited") {
  Golden golden("too-many-includes");
  std::string code;
  for (std::size_t line = 0; line < include_count_limit; ++line) code += "#include <map>\n";
  CHECK(chosen({{"a.cpp", code}}) == "a.cpp");
  CHECK(golden.add("10,001 includes", chosen({{"a.cpp", code + "#include <set>"}})).starts_with("refused: "));
}

TEST_CASE("the hash follows the sources and the data, and not their order or documents") {
  const std::string hash = choose_sources({{"a.cpp", "1"}, {"a.h", "2"}}).hash();
  CHECK(choose_sources({{"README.txt", "x"}, {"notes.pdf", "x"}, {"a.h", "2"}, {"a.cpp", "1"}}).hash() ==
        hash);
  const auto with_book = [](const char* book) {
    return choose_sources({{"a.cpp", "1"}, {"book.txt", book}}).hash();
  };
  CHECK(with_book("x") != with_book("y"));
  CHECK(choose_sources({{"a.cpp", "1"}, {"a.h", "3"}}).hash() != hash);
}

}  // namespace
}  // namespace arena::test
