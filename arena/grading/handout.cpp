#include "grading/handout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/instructions.hpp"
#include "grading/secret_openings.hpp"
#include "grading/test_rules.hpp"
#include "platforms/starter.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

constexpr std::size_t data_size_limit = 512 * mebibyte;

// The entries among a test's opponents that are files of plans.
std::vector<config::Value> plan_files_of(const WrittenTest& written) {
  const std::optional<config::Value> opponents = written.keys.find("opponents");
  std::vector<config::Value> entries = opponents ? opponents->one_or_more() : std::vector<config::Value>();
  std::erase_if(entries, [](const config::Value& entry) { return !entry.is_map() || !entry.find("plans"); });
  return entries;
}

// A file goes out whole.
void require_same_plans(const WrittenTest& visible, const WrittenTest& hidden) {
  const auto columns = [](const config::Value& entry) {
    return entry.find("columns") ? nlohmann::json(entry.at("columns").json()) : nlohmann::json();
  };
  for (const config::Value& shown : plan_files_of(visible)) {
    for (const config::Value& secret : plan_files_of(hidden)) {
      if (!fs::equivalent(shown.at("plans").path(), secret.at("plans").path()) ||
          columns(shown) == columns(secret))
        continue;
      secret.fail(
          fmt::format("students would get these plans, as the visible test {} uses other columns of the same "
                      "file; put them in a file of their own",
                      text::in_quotes(visible.test.name)));
    }
  }
}

class HandoutMaker {
 public:
  explicit HandoutMaker(const Rubric& rubric)
      : rubric_(rubric), tests_(written_tests(rubric)), copy_(rubric.written.json()) {}

  Handout make() {
    bring_game();
    keep_visible_tests();
    copy_["title"] = rubric_.title;
    copy_.erase("hidden_seed");
    for (const char* key : {"rules", "tests"}) {
      if (copy_.contains(key)) bring_files(copy_[key]);
    }
    handout_.files["rubric.yaml"] = config::to_yaml(copy_);
    handout_.starters = bring_starters();
    handout_.files["README.md"] = instructions(rubric_, handout_.starters, withheld_checks_, practice());
    return handout_;
  }

 private:
  // What a visible test needs that students do not get, if anything.
  std::string withheld_from(const WrittenTest& written) const {
    if (!written.test.staff_opponent.empty()) return "the staff's " + written.test.staff_opponent;
    return withheld_checks_.contains(written.check) ? "the game's own checks, which hidden tests use" : "";
  }

  // Of the rules, only those stay that one of these tests uses. Any other may be a hidden test's.
  void keep_visible_tests() {
    Json tests = Json::array();
    Json common_rules = Json::object();
    bool can_be_checked = false;
    for (const WrittenTest& written : tests_) {
      if (!written.is_visible()) continue;
      if (const std::string withheld = withheld_from(written); !withheld.empty()) {
        handout_.warnings.push_back(
            fmt::format("the test {} is left out, since it needs {}; README.md tells students so",
                        text::in_quotes(written.test.name), withheld));
        continue;
      }
      for (const WrittenTest& other : tests_) {
        if (!other.is_visible()) require_same_plans(written, other);
      }
      tests.push_back(written.keys.json());
      can_be_checked = can_be_checked || written.test.check;
      const Json rules = rules_in_use(*rubric_.game, written);
      if (written.keys.find("rules")) {
        tests.back()["rules"] = rules;
      } else {
        common_rules.update(rules);
      }
    }
    if (!can_be_checked) tests.push_back({{"name", "Builds and loads"}, {"check", "loads"}, {"points", "0"}});
    copy_["tests"] = tests;
    copy_["rules"] = common_rules;
    if (common_rules.empty()) copy_.erase("rules");
  }

  // For `match` and `play`: the conditions of the first visible test that plays whole games, or else of the
  // first that has any rules.
  Practice practice() {
    const auto first = [&](auto fits) {
      return std::ranges::find_if(tests_,
                                  [&](const WrittenTest& one) { return one.is_visible() && fits(one); });
    };
    auto model = first([](const WrittenTest& one) { return one.test.field || one.test.ranking; });
    if (model == tests_.end())
      model = first([&](const WrittenTest& one) { return !rules_in_use(*rubric_.game, one).empty(); });
    const bool has_model = model != tests_.end();
    std::string options;
    const auto add = [&](const char* flag, Json settings) {
      bring_files(settings);
      if (!settings.empty())
        options += fmt::format(" {} {}", flag, text::shell_word(config::to_yaml_line(settings)));
    };
    if (has_model) add("--rules", rules_in_use(*rubric_.game, *model));
    Json limits = Json::object();
    for (const config::Value& keys : {rubric_.written, has_model ? model->keys : config::Value()}) {
      if (keys.find("limits") && keys.at("limits").is_map()) limits.update(keys.at("limits").json());
    }
    limits.erase("packages");
    add("--limits", limits);
    const Packages& packages = (has_model ? model->test.limits : rubric_.limits).packages;
    if (!packages.empty())
      options += " --packages " + text::joined(std::vector(packages.begin(), packages.end()), ",");
    const int count = has_model ? model->test.random_moves : rubric_.random_moves;
    if (count > 0) options += fmt::format(" --random-moves {}", count);
    const config::Value rules = has_model ? model->rules : rubric_.written.section("rules");
    return {options, rubric_.game->read_rules(rules, 0)->sides() == 1};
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
    const GameKit& kit = rubric_.game->kit();
    for (const auto& [name, bytes] : kit.public_files()) handout_.files[name] = bytes;
    if (kit.hash.empty()) return;
    for (const auto& [name, bytes] : files_for_students(kit)) {
      if (!name.starts_with("bots/")) handout_.files["game/" + name] = bytes;
    }
    copy_["game"] = "./game";
  }

  // A game's checks are built together, so one that is secret takes the others with it.
  GameKit::Files files_for_students(const GameKit& kit) {
    const std::set<std::string> own_checks = kit.own_checks();
    const auto secret = std::ranges::find_if(tests_, [&](const WrittenTest& written) {
      return !written.is_visible() && own_checks.contains(written.check);
    });
    if (secret != tests_.end()) withheld_checks_ = own_checks;
    GameKit::HandoutNeeds needs{secret == tests_.end()};
    for (const WrittenTest& written : tests_) {
      if (written.test.is_manual() || written.check == "loads") continue;
      const bool is_own = written.is_visible() && written.test.check && withheld_from(written).empty();
      (is_own ? needs.own_rules : needs.secret_rules).push_back(written.rules);
    }
    if (auto files = kit.files_for_students(needs)) {
      require_no_secret_openings(*rubric_.game, needs, *files);
      return *std::move(files);
    }
    secret->keys.at("check").fail(
        !kit.python_rules.empty()
            ? "students could read this hidden check, as the rest of game.py uses `checks`"
            : "students could call this hidden check, as it cannot be taken out of the game's library; let "
              "\"game\" name the folder with a game.cpp that ends in ARENA_GAME, or make the test visible");
  }

  std::vector<std::string> bring_starters() {
    std::vector<std::string> names;
    for (const Runtime* language : rubric_.languages) {
      const std::optional<std::string> starter = find_starter(*rubric_.game, *language);
      if (!starter) {
        handout_.warnings.push_back(
            fmt::format("the game has no starter{}, so the handout has none", language->extension()));
        continue;
      }
      const bool is_entry = !rubric_.entry.empty() && &runtime_of(rubric_.entry) == language;
      handout_.files[names.emplace_back(is_entry ? base_name(rubric_.entry)
                                                 : std::string("bot") + language->extension())] = *starter;
    }
    return names;
  }

  const Rubric& rubric_;
  std::vector<WrittenTest> tests_;
  std::set<std::string> withheld_checks_;
  Json copy_;
  Handout handout_;
};

}  // namespace

Handout make_handout(const Rubric& rubric) { return HandoutMaker(rubric).make(); }

}  // namespace arena
