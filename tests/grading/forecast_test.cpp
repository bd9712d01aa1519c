#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;

// The checks send a game's calls in one trip. These bots misbehave only in the middle of one.
TEST_CASE_FIXTURE(
    Desk, "in a replayed line, a fault is put down to the right call, and each call has its own time") {
  write("rubric.yaml",
        "game: cakes\nlimits: {move: 300ms}\ntests: [{name: Legal, check: legal, points: 1, positions_up_to: "
        "14}]");
  const std::string replayed =
      "static int seen = 0; if (pile == 14 && cakes == 11 && last == 2 && ++seen > 1) ";
  const std::string members = "int pile; explicit Bot(int cakes) : pile(cakes) {}";
  for (const auto& [misdeed, cause] : {std::pair("std::abort();", "aborted"),
                                       {"usleep(5000000);", "ran out of time"},
                                       {"return 2;", "had just taken 2"}}) {
    write("bot.cpp", "#include <unistd.h>\n" + test::cakes_bot(replayed + misdeed, members));
    const std::string feedback = arena({"check", "bot.cpp", "--rubric", "rubric.yaml"}).out;
    CHECK(feedback == Has{cause});
    CHECK(feedback == Has{"in: move(cakes=11, last=2)"});
  }
  // Two such calls together would be over the limit.
  write("bot.cpp",
        "#include <unistd.h>\n" +
            test::cakes_bot("static int naps = 0; if (pile == 14 && cakes > 9 && ++naps < 7) usleep(160000);",
                            members));
  CHECK(arena({"check", "bot.cpp", "--rubric", "rubric.yaml"}).status == 0);
}

TEST_CASE_FIXTURE(Desk, "a destructor that shares a trip with its game answers for itself") {
  write("rubric.yaml", "game: cakes\ntests: [{name: Legal, check: legal, points: 1, positions_up_to: 20}]");
  for (const auto& [misdeed, cause] :
       {std::pair("std::abort();", "aborted"),
        {"usleep(5000000);", "ran out of time"},
        // This one dies without a word of how far the trip had got.
        {"{ std::signal(SIGSEGV, SIG_DFL); *(volatile int*)nullptr = 1; }", "segmentation fault"}}) {
    const std::string members = std::string("int pile; explicit Bot(int cakes) : pile(cakes) {}\n") +
                                "~Bot() { if (pile == 20) " + misdeed + " }";
    write("bot.cpp", "#include <csignal>\n#include <unistd.h>\n" + test::cakes_bot("", members));
    const std::string feedback = arena({"check", "bot.cpp", "--rubric", "rubric.yaml"}).out;
    CHECK(feedback == Has{"Right in 19 of 20 piles"});
    CHECK(feedback == Has{cause});
    CHECK(feedback == Has{"in: the destructor"});
  }
}
