#include "players/sources/preamble.hpp"

#include <doctest/doctest.h>

namespace arena {
namespace {

const std::string sdk = "#include <arena/sdk.hpp>\n";

std::optional<Preamble> preamble_with(const std::string& source, const std::string& header = "") {
  return preamble_of({{{"bot.cpp", source}, {"own.h", header}}, {"bot.cpp"}, {}, {}, {{"NOISE", "2"}}});
}

}  // namespace

TEST_CASE("comments, standard headers, macros and the bot's own headers may come before the SDK") {
  const std::string start =
      "\xEF\xBB\xBF/* int x; */\r\n#include <iostream> // y\n # define TWICE(x) 2 * x\n";
  const Preamble direct = preamble_with(start + sdk + "#define LATER\n").value();
  CHECK(direct.header == "arena/sdk.hpp");
  CHECK(direct.macros == std::set<std::string>{"TWICE"});
  const Preamble guarded =
      preamble_with("#include \"own.h\"\n",
                    "#pragma once\n#ifndef OWN_H\n#define OWN_H\n#include <arena/rpg.hpp>\n#endif\n")
          .value();
  CHECK(guarded.header == "arena/rpg.hpp");
  CHECK(guarded.macros == std::set<std::string>{"OWN_H"});
}

TEST_CASE("anything else before the SDK could change its meaning") {
  for (const std::string_view before : {"int rand;",
                                        "using namespace std;",
                                        "#if 0",
                                        "#ifdef X",
                                        "#define X_H\n#ifndef X_H",
                                        "#include <csignal>\n#ifndef SIGINT",
                                        "#include <vector> #include <arena/sdk.hpp>",
                                        "#undef linux",
                                        "#pragma pack(1)",
                                        "#pragma GCC optimize(\"O3\")",
                                        "#include <curses.h>",
                                        "#include HEADER",
                                        "#define _GLIBCXX_DEBUG",
                                        "#define ARENA_WITHOUT_TIME_LEFT",
                                        "#define NOISE 3",
                                        "#define vec\\\ntor list",
                                        "// \\",
                                        "%:define X",
                                        "#include \"bot.cpp\"",
                                        "#include \"own.h\"",
                                        "/*"}) {
    INFO(before);
    CHECK_FALSE(preamble_with(std::string(before).append("\n").append(sdk), "int own;\n").has_value());
  }
}

TEST_CASE("every unit must begin with the same header of the SDK") {
  const auto with_helper = [](const std::string& helper) {
    return preamble_of({{{"a.cpp", "#define A\n" + sdk}, {"b.cpp", helper}}, {"a.cpp", "b.cpp"}});
  };
  CHECK(with_helper("#define B\n" + sdk).value().macros == std::set<std::string>{"A", "B"});
  CHECK_FALSE(with_helper("#include <vector>\n").has_value());
  CHECK_FALSE(with_helper("#include <arena/cakes.hpp>\n").has_value());
}

}  // namespace arena
