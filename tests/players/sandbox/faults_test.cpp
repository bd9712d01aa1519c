#include <csignal>

#include "players/sandbox/site.hpp"

namespace arena::test {
namespace {

void check_faults(const Site& site, const std::vector<std::pair<Orders, Expected>>& cases) {
  for (const auto& row : cases) {
    INFO(row.first.behaviour, " in ", row.first.moment);
    check_fault(site.match(site.bot(row.first)), row.second);
  }
}

}  // namespace

TEST_IN_EVERY_SETTING("ordinary C++ keeps working") {
  for (const std::string behaviour :
       {"nothing", "streams", "unsynchronised streams", "caught exception", "random devices", "clocks",
        "large table", "large local array", "locks", "own signal", "blocked signals", "refused allocation",
        "closed output"}) {
    for (const std::string moment : {"move", "loading"}) {
      INFO(behaviour, " in ", moment);
      check_no_fault(site.match(site.bot({behaviour, "", moment})));
    }
  }
}

TEST_IN_EVERY_SETTING("a leftover debug log is discarded") {
  const fs::path log = site.write_in_public("neighbour", "").parent_path() / "debug.log";
  check_no_fault(site.match(site.bot({"debug log", log})));
  check_no_fault(site.match(site.bot({"redirected output", log})));
  CHECK(std::distance(fs::directory_iterator(log.parent_path()), {}) == 1);
}

TEST_IN_EVERY_SETTING("a flood of output is no fault and is not kept") {
  std::vector<std::string> arguments = Site::match_arguments(site.bot({"flood", "20"}));
  arguments.emplace_back("--out=run");
  check_no_fault(site.arena(arguments).json());
  for (const auto& file : fs::directory_iterator(site / "run")) CHECK(file.file_size() < mebibyte);

  const nlohmann::json results = site.match(site.bot({"flood and abort", "2"}));
  check_fault(results, {"crash", "aborted", "move(", "xxx\nthe very end\n"});
  CHECK(results.dump().size() < 10'000);
}

TEST_IN_EVERY_SETTING("crashes are told apart") {
  check_faults(site, {{{"bad pointer", "0"}, {"crash", "null pointer (SIGSEGV)"}},
                      {{"bad pointer", "1048576"}, {"crash", "memory that is not its own"}},
                      {{"recursion"}, {"crash", "stack overflow"}},
                      {{"huge local array"}, {"crash", "stack overflow"}},
                      {{"divide", "0"}, {"crash", "division by zero (SIGFPE)"}},
                      {{"assert", "7"}, {"crash", "failed assert", "move(", "number() == 42"}},
                      {{"raise", std::to_string(SIGILL)}, {"crash", "illegal instruction"}},
                      {{"raise", std::to_string(SIGKILL)}, {"crash", "killed"}},
                      {{"hoard"}, {"memory", "the limit is 256MiB"}},
                      {{"unchecked malloc"}, {"memory", "ran out of memory"}}});
}

TEST_IN_EVERY_SETTING("exceptions and exits are reported with what they said") {
  check_faults(site, {{{"throw", "no plan"}, {"exception", "std::logic_error: no plan"}},
                      {{"throw a number", "17"}, {"exception", "int: 17"}},
                      {{"throw through noexcept"}, {"exception", "no way out"}},
                      {{"exit", "0"}, {"exit", "status 0", "move(", "goodbye"}},
                      {{"_exit", "3"}, {"exit", "status 3", "move(", "goodbye"}},
                      {{"raw exit", "9"}, {"exit", "status 9"}}});
}

TEST_IN_EVERY_SETTING("a fault comes with its call and the bot's last output") {
  check_faults(
      site, {{{"print and crash", "0"}, {"crash", "null", ", last=", "one, two, three"}},
             {{"print unsynchronised and crash", "0"}, {"crash", "null", "move(", "still in the buffer"}}});
}

TEST_IN_ONE_SETTING("a source with a leftover main() plays, and its illegal move is explained") {
  site.write("bot.cpp",
             cakes_bot("std::printf(\"four, please\"); if (cakes > 0) return 4;") + "int main() {}\n");
  check_fault(site.match("bot.cpp"), {"illegal_move", "took 4 cakes", "move(cakes=", "four, please"});
}

TEST_IN_EVERY_SETTING("faults outside a method name their place") {
  for (const std::string moment : {"constructor", "destructor", "loading"}) {
    const std::string call = moment == "loading" ? "" : "the " + moment;
    check_faults(site, {{{"bad pointer", "0", moment}, {"crash", "null pointer", call}},
                        {{"throw", "too soon", moment}, {"exception", "too soon", call}},
                        {{"exit", "1", moment}, {"exit", "status 1", call}},
                        {{"hoard", "", moment}, {"memory", "out of memory", call}},
                        {{"fork", "", moment}, {"forbidden", "start a process", call}}});
  }
  check_faults(site, {{{"recursion", "", "loading"}, {"crash", "global variables", ""}}});
}

TEST_IN_EVERY_SETTING("tampering with the channel loses the bot's own game") {
  const Expected tampering{"forbidden", "its channel to the arena"};
  check_faults(site, {{{"garbage", "3"}, tampering},
                      {{"garbage", "1000000"}, tampering},
                      {{"huge length"}, tampering},
                      {{"second answer"}, tampering},
                      {{"blame the machine"}, tampering},
                      {{"close the channel"}, tampering}});
  check_fault(site.match(site.bot({"half a message"}), "move: 200ms"), tampering);
}

TEST_IN_EVERY_SETTING("a file that is no library says so") {
  const std::string library = site.read(site.bot({"nothing"}));
  for (const std::string& bytes : {std::string(), std::string(100, 't'), library.substr(0, 5000)}) {
    site.write("bot.so", bytes);
    check_fault(site.match("bot.so"), {"load_error", "not a library", ""});
  }
}

TEST_IN_EVERY_SETTING("a failed load says why") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int answer() { return 1; }\n", "no ARENA_BOT"},
      {bare_bot("", "99"), "ABI version 99"},
      {bare_bot("namespace plan { int best(int, char); }\nint first = plan::best(1, 2);"),
       "undefined symbol plan::best(int, char)"}};
  for (const auto& [source, cause] : cases) {
    site.write("bot.cpp", source);
    check_fault(site.match("bot.cpp"), {"load_error", cause, ""});
  }
  std::string library = site.read(site.bot({"nothing"}));
  site.write("bot.so", library.replace(library.find("libc.so.6"), 4, "libQ"));
  check_fault(site.match("bot.so"), {"load_error", "needs libQ.so.6", ""});
  check_fault(site.match(site.bot({"nothing"}), "memory: 16MiB"), {"memory", "the limit is 16MiB", ""});
}

}  // namespace arena::test
