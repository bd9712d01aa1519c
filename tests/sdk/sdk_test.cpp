#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;
using test::Outcome;

namespace {
const std::string include_flag = " -I '" + (test::source_folder() / "sdk/include").string() + "' ";
}

TEST_CASE_FIXTURE(Desk, "a bot builds with one plain line, with any compiler and flags") {
  write("bot.cpp", R"(#include <arena/sdk.hpp>
namespace mine {
class Player : public arena::cakes::Player {
  int pile_;
  bool firstmove(int) override { return true; }
  int move(int cakes, int last) override { return cakes > pile_ ? 0 : last == 1 ? 2 : 1; }
 public:
  explicit Player(int cakes) : pile_(cakes) {}
  ~Player() override = default;
};
}
ARENA_BOT(mine::Player, "A title", "An author");
)");
  for (const std::string& compiler : test::those_installed(
           {"g++", "clang++ -std=c++20 -Werror",
            test::old_compiler() +
                " -std=c++17 -s -fvisibility=hidden -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror",
            "clang++ -std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Werror"})) {
    shell(std::string(compiler).append(" -shared -fPIC bot.cpp -o bot.so").append(include_flag));
    const nlohmann::json results = arena({"match", "bot.so", "builtin:modest", "--format", "json"}).json();
    CHECK(test::standing_of(results, "bot")["record"] == "40-40-0");
    CHECK(results["fault_examples"].empty());
  }
}

TEST_CASE_FIXTURE(Desk, "misuse gives one short error that says what to do") {
  for (const auto& [source, advice] : {
           std::pair("struct B {};", "must derive from a game's Player"),
           {"class B : arena::castles::Player {};", "publicly"},
           {"struct B : arena::cakes::Player { bool firstmove(int) override { return true; } };",
            "int move(int cakes, int last) override"},
           {"struct B : arena::rpg::Player { B(double, int); arena::rpg::Loadout loadout(const "
            "arena::rpg::Encounter&) override; };",
            "public constructor"},
       }) {
    write("bot.cpp", std::string("#include <arena/sdk.hpp>\n") + source + "\nARENA_BOT(B)\n");
    const Outcome built = arena({"build", "bot.cpp", "-o", "bot.so"});
    CHECK(built.status == 1);
    CHECK(built.err == Has{advice});
    CHECK(built.err.find("error:") == built.err.rfind("error:"));
    CHECK(text::lines(built.err).size() < 14);
    CHECK_FALSE(fs::exists(path() / "bot.so"));
  }
}

TEST_CASE_FIXTURE(Desk, "the ABI is plain C") {
  write("bot.c", R"(#include <arena/abi.h>
static int32_t number;
static int32_t begin(uint64_t s, const struct arena_message* o, struct arena_message* a) { return ARENA_OK; }
static int32_t end(struct arena_message* a) { return ARENA_OK; }
static int32_t call(int32_t method, const struct arena_message* given, struct arena_message* answer) {
  number = method == 1 && given->numbers[1] == 1 ? 2 : 1;
  answer->numbers = &number;
  answer->number_count = 1;
  return ARENA_OK;
}
static const struct arena_bot_descriptor bot = {1, "cakes", "", "", begin, call, end};
const struct arena_bot_descriptor* arena_bot(void) { return &bot; }
)");
  shell("gcc -std=c99 -pedantic-errors -shared -fPIC bot.c -o bot.so" + include_flag);
  const nlohmann::json results = arena({"match", "bot.so", "builtin:modest", "--format", "json"}).json();
  CHECK(test::standing_of(results, "bot")["record"] == "40-40-0");
  CHECK(results["fault_examples"].empty());
}

TEST_CASE_FIXTURE(Desk, "build joins several sources, and never overwrites one") {
  write("bot.cpp", "#include \"smallest.h\"\n" + test::cakes_bot("return smallest(last);"));
  write("smallest.h", "int smallest(int last);\n");
  write("smallest.cpp", "int smallest(int last) { return last == 1 ? 2 : 1; }\n");
  CHECK(arena({"build", "bot.cpp", "smallest.cpp", "-o", "out/bot.so"}).err ==
        "Built out/bot.so, a bot for cakes.\n");
  CHECK(arena({"build", "bot.cpp", "-o", "half.so"}).err == Has{"undefined symbol smallest(int)"});
  CHECK(arena({"build", "bot.cpp", "-o", "smallest.cpp"}).status == 2);
}
