#include <set>

#include "league/contest.hpp"
#include "referee/case.hpp"

namespace arena::test {
namespace {

using Numbers = std::vector<int>;

// What the games of one edition show to those who played them.
struct Chance {
  std::set<Numbers> setups;
  std::set<std::uint64_t> seeds;
};

template <class Item>
bool overlap(const std::set<Item>& one, const std::set<Item>& another) {
  return std::ranges::any_of(one, [&](const Item& item) { return another.contains(item); });
}

struct DrawnContest : Contest {
  void hand_in(const std::string& id, const std::string& comment) const {
    write("class/" + id + ".py", "# " + comment + R"(
class Player:
    def loadout(self, encounter): return ["Dagger"]
)");
  }
  json games(const std::string& filter) const {
    return shell("arena games contest --format json " + filter).json()["games"];
  }
  Chance chance_of(const std::string& id) const {
    Chance chance;
    for (const json& game : games("--bot " + id)) {
      const Case one_case = from_token(game["case"].get<std::string>());
      chance.setups.insert(one_case.setup.numbers);
      chance.seeds.insert(one_case.seed);
    }
    return chance;
  }
};

}  // namespace

TEST_CASE_FIXTURE(DrawnContest,
                  "a later upload and the final meet new bosses and seeds, and the rest is kept") {
  const std::string config =
      "game: rpg\nseed: 1\nrules: {random_bosses: 3, hit_points: 1000000}\nbots: [{submissions: class}, "
      "builtin:random]\n";
  write("contest.yaml", config);
  for (const char* id : {"ada", "bob"}) hand_in(id, "first");
  play();
  CHECK(said != Has{"seed"});
  const Chance first = chance_of("ada");
  const json kept = games("--bot bob --against random");
  const std::string watch = "arena replay contest " + kept[0]["id"].dump();
  const std::string told = shell(watch).out;

  hand_in("ada", "second");
  play();
  CHECK(said == Has{"1 pairing kept, 2 to play"});
  const Chance second = chance_of("ada");
  CHECK(second.setups.size() == 3);
  CHECK(!overlap(first.setups, second.setups));
  CHECK(!overlap(first.seeds, second.seeds));
  CHECK(games("--bot bob --against random") == kept);
  CHECK(shell(watch).out == told);
  CHECK(data_of("private/bob")["book"]["openings"].size() == 6);
  CHECK(data_of("private/bob")["grid"]["setups"] == json{"", "", ""});
  CHECK(!data_of("public/index")["rules"].contains("boss"));

  // The tokens of old and new pairings have the seeds that were played with.
  for (const json& game : games("--bot random")) {
    const json stored = shell("arena replay contest --format json " + game["id"].dump()).json();
    const json again =
        shell("arena replay --format json --bot builtin:random --case " + game["case"].dump()).json();
    const auto deed = [](const std::string& text) { return text.substr(text.find(" bought ")); };
    REQUIRE(stored["steps"].size() == 2);
    for (const int step : {0, 1})
      CHECK(deed(again["steps"][step]["text"]) == deed(stored["steps"][step]["text"]));
  }
  shell("arena merge contest/editions/2 --out copy");
  CHECK(shell("arena games copy --format json").json()["games"] == games(""));

  write("contest.yaml", config + "format: knockout");
  play();
  for (const Chance& shown : {first, second}) {
    CHECK(!overlap(shown.setups, chance_of("ada").setups));
    CHECK(!overlap(shown.seeds, chance_of("ada").seeds));
  }

  // Whoever knows the config's seed knows none of it.
  write("contest.yaml", config);
  hand_in("ada", "first");
  fs::remove_all(path() / "contest");
  play();
  CHECK(!overlap(first.setups, chance_of("ada").setups));
  CHECK(!overlap(first.seeds, chance_of("ada").seeds));
}

TEST_CASE_FIXTURE(DrawnContest,
                  "a referee's chance does not recur, even if the edition that showed it was cut off") {
  write("contest.yaml", "{game: dilemma, bots: [{submissions: class}, builtin:random]}");
  shell("mkdir class; arena new dilemma starter --language python; cp starter.py class/ada.py");
  play();
  const Chance first = chance_of("ada");
  shell("cp contest/league.json contest/class.db .; echo '# second' >> class/ada.py");
  play();
  const Chance second = chance_of("ada");
  CHECK(!overlap(first.setups, second.setups));

  // As a kill after the pages leaves it.
  shell("cp league.json class.db contest; echo '# third' >> class/ada.py");
  CHECK(play()["edition"] == 2);
  CHECK(!overlap(second.setups, chance_of("ada").setups));
}

TEST_CASE_FIXTURE(Contest, "a league's Swiss keeps its rounds while nothing changes, and then has new lots") {
  const auto field = [&](int last) {
    std::string config =
        "game: castles\nseed: 1\nformat: swiss\nswiss_rounds: 1\nrules: {castles: 2}\nbots:\n";
    for (int id = 0; id < 20; ++id) {
      const int first = id == 19 ? last : id;
      config +=
          "- {name: p" + std::to_string(id) + ", allocations: " + json{first, 100 - first}.dump() + "}\n";
    }
    write("contest.yaml", config);
  };
  const auto pairs = [](const json& results) {
    json names;
    for (const json& bout : results["rounds"][0]) names.push_back(bout["names"]);
    return names;
  };
  field(50);
  const json first = play();
  CHECK(play()["rounds"] == first["rounds"]);
  CHECK(said == Has{"10 pairings kept, 0 to play"});
  field(51);
  CHECK(pairs(play()) != pairs(first));
}

}  // namespace arena::test
