#include <doctest/doctest.h>

#include <csignal>
#include <thread>

#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

// Prebuilt bots are cached too, and need no compiler.
struct CacheDesk : Desk {
  explicit CacheDesk(const std::string& limit) {
    std::erase_if(environment,
                  [](const std::string& variable) { return variable.starts_with("ARENA_CACHE="); });
    environment.insert(environment.end(),
                       {"ARENA_CACHE=" + (path() / "cache").string(), "ARENA_CACHE_LIMIT=" + limit});
  }

  // An entry of 1 MiB, with warnings beside it.
  void add_entry(const std::string& key, int days_unused) const {
    write("cache/v1/" + key + ".so", std::string(mebibyte, 'x'));
    write("cache/v1/" + key + ".txt", "");
    shell("touch -a -d '" + std::to_string(days_unused) + " days ago' cache/v1/" + key + ".*");
  }
  bool has(const std::string& name) const { return fs::exists(path() / "cache/v1" / name); }
};

}  // namespace

TEST_CASE("the cache keeps to its limit by dropping what was used longest ago") {
  Golden golden("limit");
  const CacheDesk desk("2900KiB");
  desk.add_entry("a", 2);
  desk.add_entry("b", 9);
  desk.add_entry("c", 1);
  desk.write("cache/v1/games/0123/game.cpp", "");
  golden.add(desk.arena({"cache"}));
  REQUIRE(desk.arena({"match", "builtin:perfect", "builtin:perfect", "--game=cakes"}).status == 0);
  for (const char* name : {"a.so", "a.txt", "c.so", "games/0123"}) CHECK(desk.has(name));
  for (const char* name : {"b.so", "b.txt"}) CHECK_FALSE(desk.has(name));
  golden.add(desk.arena({"cache", "--clear"}));
}

TEST_CASE("neither the limit nor --clear takes what a running arena uses") {
  const CacheDesk desk("0");
  desk.write(
      "long.yaml",
      "{game: cakes, rules: {cakes: 100000}, repeat: 1000, bots: ['builtin:modest', 'builtin:random']}");
  Running running = desk.start({"run", "long.yaml", "--out=run"});
  while (!fs::exists(desk / "run/run.db") && !running.process().wait_for({}))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  desk.add_entry("unused", 0);
  CHECK(desk.arena({"match", "builtin:perfect", "builtin:perfect", "--game=cakes"}).status == 0);
  CHECK_FALSE(desk.has("unused.so"));
  const Outcome cleared = desk.arena({"cache", "--clear"});
  CHECK(cleared.out == Has{"Builds: 2,"});
  CHECK(cleared.err == Has{"in use by a running arena"});
  running.process().signal(SIGINT);
  CHECK(running.finish().status == 130);
  CHECK(desk.arena({"cache", "--clear"}).out == Has{"Builds: 0,"});
}

TEST_CASE("a limit without its unit is refused") {
  Golden golden("no-unit");
  const Outcome outcome = CacheDesk("500").arena({"cache"});
  CHECK(outcome.status == 2);
  golden.add(outcome);
}

}  // namespace arena::test
