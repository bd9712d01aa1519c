#include "grading/adjustments/decisions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

Points read_points_up_to(const config::Value& value, Points most, const std::string& of_what) {
  if (!(text::parse_number(text::trim(value.text())) >= 0))
    value.fail(fmt::format("points are a number from 0 to {}, not {}", format_points(most),
                           text::in_quotes(value.text())));
  const Points points = read_points(value);
  if (points > most)
    value.fail(fmt::format("{} is more than the {} points of {}", format_points(points), format_points(most),
                           of_what));
  return points;
}

std::map<std::string, Points> read_manual_points(const config::Value& given, const Scale& scale) {
  std::map<std::string, Points> most;
  std::vector<std::string> names;
  for (const auto& [name, worth] : scale.manual) most[names.emplace_back(name)] = worth;
  std::map<std::string, Points> points;
  for (const config::Value& key : given.keys()) {
    const std::string name = key.text();
    if (!most.contains(name)) {
      key.fail(
          fmt::format("the rubric has no test {} with `check: manual`; {}", text::in_quotes(name),
                      names.empty() ? "to overrule the tests, give a score" : text::suggestion(name, names)));
    }
    points[name] = read_points_up_to(given.at(key), most[name], text::in_quotes(name));
  }
  return points;
}

// Within braces a comma ends a text, and what follows it becomes a key with no value.
void refuse_split_text(const config::Value& entry, const std::vector<std::string>& allowed) {
  bool follows_text = false;
  for (const config::Value& key : entry.keys()) {
    const config::Value value = entry.at(key);
    const bool is_bare = !value.is_scalar() && !value.is_map() && !value.is_list();
    if (follows_text && is_bare && std::ranges::count(allowed, key.text()) == 0)
      key.fail("a comma ends the text before " + text::in_quotes(key.text()) +
               "; put the whole text in quotes");
    follows_text = key.text() == "reason" || key.text() == "comment" || key.text() == "name";
  }
}

Decision read_decision(const config::Value& key, const config::Value& entry, const Scale& scale) {
  const std::vector<std::string> allowed{"extension",      "late_by", "score",     "reason",
                                         "points",         "comment", "use",       "same_as",
                                         "for_submission", "name",    "withdrawn", "upload"};
  refuse_split_text(entry, allowed);
  entry.allow_keys(allowed);
  const auto words = [&](const char* name) {
    return entry.find(name) ? text::composed(entry.at(name).text()) : "";
  };
  Decision decision{.key = key,
                    .written = entry,
                    .points = read_manual_points(entry.section("points"), scale),
                    .reason = words("reason"),
                    .comment = words("comment"),
                    .use = words("use"),
                    .same_as = words("same_as"),
                    .for_submission = words("for_submission"),
                    .name = words("name")};
  if (const auto withdrawn = entry.find("withdrawn"))
    decision.is_withdrawn = withdrawn->choice({"false", "true"}) == 1;
  if (const auto upload = entry.find("upload")) decision.upload = upload->small_integer(1, INT32_MAX);
  if (const auto extension = entry.find("extension")) decision.extension = read_days(*extension, {});
  if (const auto late_by = entry.find("late_by")) decision.late_by = read_days(*late_by, {});
  if (const auto score = entry.find("score")) {
    decision.score = read_points_up_to(*score, scale.total, "the rubric");
    if (decision.reason.empty())
      score->fail("a score needs a reason, as in {score: 90, reason: Regrade request}");
  }
  return decision;
}

}  // namespace

const Decision* Decisions::find(const std::string& key) const {
  const auto found = by_key.find(key);
  return found == by_key.end() ? nullptr : &found->second;
}

Scale scale_of(const Rubric& rubric) {
  Scale scale{rubric.total()};
  for (const RubricTest& test : rubric.tests) {
    if (test.is_manual()) scale.manual.emplace_back(test.name, test.points);
  }
  return scale;
}

std::map<std::string, Decision> read_decisions(const config::Value& top, const Scale& scale) {
  Decisions decisions;
  for (const config::Value& key : top.keys()) {
    const auto [first, fresh] =
        decisions.by_key.emplace(text::composed(key.text()), read_decision(key, top.at(key), scale));
    if (!fresh)
      key.fail(text::in_quotes(key.text()) + " is repeated; it first stands at " + first->second.key.where());
  }
  for (const auto& [id, decision] : decisions.by_key) {
    const Decision* theirs = decisions.find(decision.same_as);
    if (theirs == nullptr || theirs->same_as.empty()) continue;
    decision.written.at("same_as").fail(text::in_quotes(decision.same_as) +
                                        " has a same_as too; name the student who handed the work in");
  }
  return decisions.by_key;
}

}  // namespace arena
