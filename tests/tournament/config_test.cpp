#include "base/config/yaml.hpp"
#include "plugins/catalog.hpp"
#include "support/folders.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "tournament/config_file.hpp"

using namespace arena;
using test::Has;

namespace {

struct Configs : test::Scratch {
  Configs() {
    for (const char* file : {"a.cpp", "b.cpp", "b.so", "x/bot.cpp", "y/bot.cpp", "y/notes.txt",
                             "é [1]/one.cpp", "é [1]/two.cpp"})
      write(file, "");
  }

  TournamentConfig load(const std::string& yaml, const fs::path& file = "t.yaml") const {
    const config::Value top = config::load_yaml(write(file, yaml));
    std::vector<std::string> warnings;
    return read_tournament(top, read_game(top.at("game"), warnings), {});
  }
  std::vector<std::string> names(const std::string& yaml, const fs::path& file = "t.yaml") const {
    std::vector<std::string> found;
    for (const Entrant& entrant : load(yaml, file).tournament.entrants) found.push_back(entrant.name);
    return found;
  }
};
using Strings = std::vector<std::string>;

}  // namespace

TEST_CASE_FIXTURE(Configs, "entrants are named after their files, and told apart by their folders") {
  CHECK(names("game: cakes\nbots: [a.cpp, x/bot.cpp, y/bot.cpp, x/]") == Strings{"a", "x/bot", "y/bot", "x"});
  CHECK(names("game: cakes\nbots: [b.cpp, b.so]") == Strings{"b.cpp", "b.so"});
  CHECK(names("game: cakes\nbots: [{name: One, path: a.cpp}, {name: Two, path: a.cpp}]") ==
        Strings{"One", "Two"});
  CHECK(names("game: cakes\nbots: [{name: bot, path: a.cpp}, x/bot.cpp]") == Strings{"bot", "x/bot"});
}

TEST_CASE_FIXTURE(Configs, "a pattern skips stray files and bots that are listed by themselves") {
  CHECK(names("game: cakes\nbots: ['*.cpp', {name: Ada, path: ./a.cpp}]") == Strings{"b", "Ada"});
  CHECK(names("game: cakes\nbots: ['*.cpp']", "é [1]/t.yaml") == Strings{"one", "two"});
  CHECK(load("game: cakes\nbots: [a.cpp, 'y/*']").warnings.at(0) == Has{"notes.txt is left out"});
}

TEST_CASE_FIXTURE(Configs, "plans from a file have unique names") {
  write("p.csv", "name,c1,c2\nAda,1,1\nAda,2,0\n,0,2\nBad,5,5\n");
  const std::string yaml = "game: castles\nrules: {values: [1, 2], soldiers: 2}\nbots: [{plans: p.csv}]";
  CHECK(names(yaml) == Strings{"Ada", "Ada (p.csv:3)", "p.csv:4"});
  CHECK(load(yaml).tournament.rejected.at(0).line == 5);
}

TEST_CASE_FIXTURE(Configs, "a bad config is refused with its file, line and cause") {
  test::Golden golden("refusals");
  const auto refuse = [&](int line, const std::string& yaml) {
    CHECK(golden.add(yaml, test::refusal([&] { load(yaml); })) ==
          Has{"t.yaml:" + std::to_string(line) + ':'});
  };
  refuse(1, "game: cake\nbots: []");
  refuse(2, "game: cakes\nbots: [a.cpp]");
  refuse(4, "game: cakes\nbots:\n- a.cpp\n- c.cpp");
  refuse(4, "game: cakes\nbots:\n- {name: A, path: a.cpp}\n- {name: A, path: b.cpp}");
  refuse(2, "game: cakes\nbots: [a.cpp, ./a.cpp]");
  refuse(2, "game: cakes\nbots: [a.cpp, 'z*.cpp']");
  refuse(2, "game: cakes\nlimits: {move: 100}\nbots: [a.cpp, b.cpp]");
  refuse(2, "game: cakes\nrepeat: 0\nbots: [a.cpp, b.cpp]");
  refuse(2, "game: cakes\nrules: {cakes: 1000001}\nbots: [a.cpp, b.cpp]");
  refuse(2, "game: cakes\nbots: [a.cpp, {allocations: [1]}]");
  refuse(2, "game: castles\nbots: [a.cpp, {allocations: [100]}]");
  refuse(3, "game: cakes\nbots: [a.cpp, b.cpp]\ngauntlet: [c]");
}
