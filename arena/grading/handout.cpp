#include "grading/handout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/text/words.hpp"
#include "grading/instructions.hpp"
#include "platforms/starter.hpp"
#include "players/sources/names.hpp"
#include "referee/game_kit.hpp"

namespace arena {
namespace {

constexpr std::size_t data_size_limit = 512 * mebibyte;

class HandoutMaker {
 public:
  explicit HandoutMaker(const Rubric& rubric) : rubric_(rubric), copy_(rubric.written.json()) {}

  Handout make() {
    keep_visible_tests();
    copy_["title"] = rubric_.title;
    copy_.erase("hidden_seed");
    const auto shares_seed = [](const RubricTest& test) {
      return test.visibility != Visibility::visible && !test.is_manual();
    };
    if (!rubric_.hidden_seed && std::ranges::any_of(rubric_.tests, shares_seed) && copy_.erase("seed") > 0) {
      handout_.warnings.emplace_back(
          "`seed` is left out, since the hidden tests use it too; so students check other cases than you "
          "grade");
    }
    for (const char* key : {"rules", "tests"}) {
      if (copy_.contains(key)) bring_files(copy_[key]);
    }
    bring_game();
    handout_.files["rubric.yaml"] = config::to_yaml(copy_);
    handout_.files["README.md"] = instructions(rubric_, bring_starters());
    return handout_;
  }

 private:
  void keep_visible_tests() {
    const std::vector<config::Value> written = rubric_.written.at("tests").one_or_more();
    Json& tests = copy_["tests"] = Json::array();
    bool needs_rules = false;
    bool can_be_checked = false;
    for (std::size_t place = 0; place < written.size(); ++place) {
      const RubricTest& test = rubric_.tests[place];
      if (test.visibility != Visibility::visible) continue;
      if (test.staff_opponent.empty()) {
        tests.push_back(written[place].json());
        can_be_checked = can_be_checked || test.check;
        needs_rules = needs_rules || (!written[place].find("rules") && !test.is_manual() &&
                                      tests.back()["check"] != "loads");
      } else {
        handout_.warnings.push_back(
            fmt::format("the test {} is left out, since it needs the staff's {}; README.md tells students so",
                        text::in_quotes(test.name), test.staff_opponent));
      }
    }
    if (!can_be_checked) tests.push_back({{"name", "Builds and loads"}, {"check", "loads"}, {"points", "0"}});
    if (!needs_rules) copy_.erase("rules");
  }

  // The files of plans and bosses that the remaining tests name.
  void bring_files(Json& json) {
    if (json.is_structured()) {
      for (const auto& item : json.items()) {
        if (item.key() != "name" && item.key() != "author") bring_files(item.value());
      }
    }
    if (!json.is_string()) return;
    const std::string written(text::trim(json.get<std::string>()));
    const auto& named = rubric_.written.paths_read();
    const auto path =
        std::ranges::find(named, written.starts_with("~/") ? config::scalar_value(written, "").path()
                                                           : rubric_.files[0].parent_path() / written);
    if (path == named.end() || *path == rubric_.game_path || !fs::is_regular_file(*path)) return;
    // Plans are named after their file, so its own name stays.
    const std::string bytes = read_file(*path, data_size_limit);
    std::string name = "data/" + path->filename().string();
    for (int number = 2; handout_.files.emplace(name, bytes).first->second != bytes; ++number)
      name = fmt::format("data/{}/{}", number, path->filename().string());
    json = name;
  }

  // Without bots/, which may hold solutions.
  void bring_game() {
    const GameKit* kit = rubric_.game->kit();
    if (kit == nullptr) return;
    for (const auto& [name, bytes] : kit->files) {
      if (name == rubric_.game->name() + ".hpp") handout_.files[name] = bytes;
      if (!kit->hash.empty() && !name.starts_with("bots/")) handout_.files["game/" + name] = bytes;
    }
    if (!kit->hash.empty()) copy_["game"] = "./game";
  }

  std::vector<std::string> bring_starters() {
    std::vector<std::string> names;
    for (const Runtime* language : {&cpp_runtime, &python_runtime}) {
      if (!rubric_.languages.contains(language)) continue;
      const std::optional<std::string> starter = find_starter(*rubric_.game, *language);
      if (!starter) {
        handout_.warnings.push_back(
            fmt::format("the game has no starter{}, so the handout has none", language->extension));
        continue;
      }
      const bool is_entry = !rubric_.entry.empty() && &runtime_of({.units = {rubric_.entry}}) == language;
      handout_.files[names.emplace_back(is_entry ? base_name(rubric_.entry)
                                                 : std::string("bot") + language->extension)] = *starter;
    }
    return names;
  }

  const Rubric& rubric_;
  Json copy_;
  Handout handout_;
};

}  // namespace

Handout make_handout(const Rubric& rubric) { return HandoutMaker(rubric).make(); }

}  // namespace arena
