#include "grading/test_rules.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

// The check is asked: it has read a rule if it refuses a value that no rule can have.
bool reads_rule(const CheckKind& kind, const WrittenTest& written, const std::string& key) {
  Json rules;
  rules[key]["no such key"] = "no such value";
  try {
    kind.read({written.keys, config::parse_yaml(config::to_yaml(rules), {})});
  } catch (const InputError&) {
    return true;
  }
  return false;
}

}  // namespace

std::vector<WrittenTest> written_tests(const Rubric& rubric) {
  std::vector<WrittenTest> all;
  for (const config::Value& keys : rubric.written.at("tests").one_or_more()) {
    all.push_back({rubric.tests.at(all.size()), keys,
                   (keys.find("rules") ? keys : rubric.written).section("rules"),
                   text::lower(text::trim(keys.at("check").text()))});
  }
  return all;
}

Json rules_in_use(const Game& game, const WrittenTest& written) {
  Json used = Json::object();
  if (written.test.is_manual() || written.check == "loads") return used;
  const std::vector<CheckKind> kinds = game.checks();
  auto kind = std::ranges::find(kinds, written.check, &CheckKind::name);
  if (kind == kinds.end() && written.check == undefined_behaviour_check)
    kind = std::ranges::find(kinds, "legal", &CheckKind::name);
  for (const config::Value& key : written.rules.keys()) {
    // The checks for any game play the games of the rules.
    if (kind == kinds.end() || reads_rule(*kind, written, key.text()))
      used[key.text()] = written.rules.at(key).json();
  }
  return used;
}

}  // namespace arena
