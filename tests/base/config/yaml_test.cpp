#include "base/config/yaml.hpp"

#include "support/golden.hpp"
#include "support/messages.hpp"

using namespace arena;
using namespace std::chrono_literals;
using test::Has;
using test::refusal;

namespace {
config::Value yaml(const std::string& text) { return config::parse_yaml(text, {"a.yaml", "folder"}); }
}  // namespace

TEST_CASE("an unknown key is named with its place and a suggestion") {
  CHECK(refusal([] {
          yaml("game: x\nlimts: 1").allow_keys({"game", "limits"});
        }) == "a.yaml:2:1: unknown key \"limts\"; did you mean \"limits\"?");
}

TEST_CASE("what yaml-cpp would let through is refused") {
  test::Golden golden("malformed");
  GOLDEN(golden, refusal([] { yaml("a: 1\nb: 2\na: 3"); }));
  CHECK(refusal([] { yaml("a: &x [*x]"); }) == Has{"alias"});
  GOLDEN(golden, refusal([] { yaml("a: 1\n---\nb: 2"); }));
  CHECK(refusal([] { yaml("a: " + std::string(5000, '[')); }) == Has{"a.yaml:"});
  GOLDEN(golden, refusal([] { yaml("a:\u00A01\nb: 2"); }));
  GOLDEN(golden, refusal([] { yaml("a:\n\tb: 1"); }));
}

TEST_CASE("aliases cannot multiply past the limit") {
  test::Golden golden("aliases");
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 10; ++level) {
    bomb += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
    for (int i = 0; i < 10; ++i) bomb += "*a" + std::to_string(level - 1) + ", ";
    bomb += "]\n";
  }
  GOLDEN(golden, refusal([&] { yaml(bomb); }));
}

TEST_CASE("values are read as people mean them") {
  CHECK(yaml("n: 010").at("n").integer(0, 99) == 10);
  CHECK(yaml("\xEF\xBB\xBFt: 1.5 s\rm: 2MiB\r").at("t").duration(1ms, 1h) == 1500ms);
  CHECK(yaml("m: 2MiB\n---\n").at("m").size(0, 1 << 30) == 2 << 20);
  CHECK(yaml("p: x/y.cpp").at("p").path() == "folder/x/y.cpp");
  CHECK(yaml("a: &d {x: 1, y: 2}\nb: {<<: *d, y: 3}").at("b").at("x").integer(0, 9) == 1);
  CHECK(yaml("a: &d {x: 1, y: 2}\nb: {<<: *d, y: 3}").at("b").at("y").integer(0, 9) == 3);
}

TEST_CASE("a bad value says what was needed") {
  test::Golden golden("bad-value");
  GOLDEN(golden, refusal([] { yaml("move: 100").at("move").duration(1ms, 1h); }));
  GOLDEN(golden, refusal([] { yaml("n: 1e99").at("n").integer(1, 5); }));
  CHECK(refusal([] { yaml("n:\nm: 2").at("n").integer(1, 5); }) == Has{"a.yaml:1:1:"});
  GOLDEN(golden, refusal([] { yaml("t: 99999999999999999999h").at("t").duration(1ms, 1h); }));
}
