#include "players/runtimes/defines.hpp"

#include <doctest/doctest.h>

#include <array>

using namespace arena;

namespace {

Sources defined_in(const std::string& file, const std::string& code, const std::string& value = "4") {
  return with_defines({{{file, code}}, {file}}, {{"N", value}});
}

}  // namespace

TEST_CASE("a define takes the place of the source's default, on the same line") {
  for (const auto& [file, before, after] : std::vector<std::array<std::string, 3>>{
           {"a.cpp", "#define N 1\nint x = N;", "#define N 4\nint x = N;"},
           {"a.cpp", "#ifndef N\r\n # define N (1/2) // why\r\n#endif",
            "#ifndef N\r\n # define N 4 // why\r\n#endif"},
           {"a.cpp", "#if A\n#define N 1\n#else\n#define N 22\n#endif",
            "#if A\n#define N 4\n#else\n#define N 4\n#endif"},
           {"a.cpp", "#define NN 1\nint x = N;", "#define NN 1\nint x = N;"},
           {"a.cpp", "static constexpr int N = 1 + 1;  // why", "static constexpr int N = 4;  // why"},
           {"a.cpp", "return N == 1;", "return N == 1;"},
           {"a.py", "N = 1  # why\nN = N * 2", "N = 4  # why\nN = N * 2"},
           {"a.py", "class P:\n  N: int = max(1, 2)", "class P:\n  N: int = 4"},
           {"a.cpp", "const int D = 3, N = f(1, 2), E = 5;", "const int D = 3, N = 4, E = 5;"},
           {"a.cpp", "// N = 1;\nconstexpr int N{2};", "// N = 1;\nconstexpr int N{ 4};"},
           {"a.cpp", "enum { N = 2 };", "enum { N = 4 };"},
           {"a.py", "N=1; D = 3", "N= 4; D = 3"},
           {"a.py", "'''\nN = how much\n'''\nN = (\n 1)\nx", "'''\nN = how much\n'''\nN = \\\n 4\nx"},
           {"a.py", "def f():\n  N = 9\nN = 1", "def f():\n  N = 9\nN = 4"},
           {"a.py", "def f(self, N: int = 2, d=1):\n  self.N = N",
            "def f(self, N: int = 4, d=1):\n  self.N = N"},
           {"a.py", "def f(self):\n  self.N = 2", "def f(self):\n  self.N = 4"},
           {"a.py", "if N: x = 1\nN == 2", "if N: x = 1\nN == 2"},
           {"a.py", "f(\n  N=1)", "f(\n  N= 4)"}})
    CHECK(defined_in(file, before).files[0].bytes == after);
  CHECK(defined_in("a.cpp", "const int N = 1;").predefined.empty());
  CHECK(defined_in("a.cpp", "int x = N;").hash() != defined_in("a.cpp", "int x = N;", "5").hash());
}

TEST_CASE("Python gets numbers, truth values and otherwise text") {
  for (const auto& [value, code] : {std::pair("-2", "-2"),
                                    {"0.5", "0.5"},
                                    {"1e3", "1e3"},
                                    {"true", "True"},
                                    {"007", R"("007")"},
                                    {"fast", R"("fast")"},
                                    {R"("a b")", R"("a b")"},
                                    {"exit()", R"x("exit()")x"}})
    CHECK(defined_in("a.py", "print(N)", value).predefined.at("N") == code);
}

TEST_CASE("a define that could do nothing, or more than define, is refused") {
  CHECK_THROWS_AS(defined_in("a.cpp", "int NOISE;  // N"), UnusableSources);
  for (const char* unpacking :
       {"x = 1\nN, D = 2, 3", "x = 1\nD, N = 2, 3", "x = 1\nN = D = 3", "x = 1\nD = N = 3"})
    CHECK_THROWS_WITH(defined_in("a.py", unpacking), doctest::Contains("a.py:2 sets N together"));
  CHECK_THROWS_WITH(defined_in("a.py", "def f(N=0): pass\ndef g(self):\n  self.N = 3"),
                    doctest::Contains("a.py:1 sets N, and so does line 3"));
  CHECK_THROWS_WITH(defined_in("a.cpp", "struct B {\nvoid f() { for (int N = 1;;); }\nint N = 3; };"),
                    doctest::Contains("a.cpp:2 sets N, and so does line 3"));
  for (const char* declared :
       {"struct B { int N; B() : N(4) {} };", "template <int N = 3> struct B { int x[N]; };"})
    CHECK_THROWS_WITH(defined_in("a.cpp", declared), doctest::Contains("a.cpp:1 declares N"));
  CHECK_THROWS_AS(defined_in("a.cpp", "int x = N;", "1\n#include <x>"), UnusableSources);
  CHECK(objection_to_define("-o", "1") != "");
  CHECK(split_variant("ada@example.org/bot.cpp").second.empty());
  CHECK(split_variant("a@b/bot.cpp@N=1,M=-2").second == Defines{{"N", "1"}, {"M", "-2"}});
}
