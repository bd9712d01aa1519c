#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/installation.hpp"
#include "base/text/words.hpp"
#include "grading/adjustments/decisions.hpp"
#include "grading/handout.hpp"
#include "grading/instructions.hpp"
#include "grading/largest_cases.hpp"
#include "output/report/page.hpp"
#include "platforms/entries.hpp"
#include "players/sources/names.hpp"
#include "referee/story.hpp"
#include "site/jobs/jobs.hpp"
#include "site/jobs/ladder.hpp"
#include "tournament/preparation.hpp"

namespace arena::site {
namespace {

Json points_rows(const Rubric& rubric) {
  Json rows = Json::array();
  Points hidden = 0;
  for (const RubricTest& test : rubric.tests) {
    const char* remark = test.is_manual() ? "Marked by a person"
                         : test.ranking   ? "Played among the class at the end"
                                          : "";
    if (test.visibility == Visibility::visible) {
      rows.push_back(Json::array({test.name, format_points(test.points), remark}));
    } else {
      hidden += test.points;
    }
  }
  if (hidden > 0) rows.push_back(Json::array({"Hidden tests", format_points(hidden), "Not shown here"}));
  rows.push_back(Json::array({"In all", format_points(rubric.total()), ""}));
  return rows;
}

// Gives the name of each, and what it is.
Json write_files(const Rubric& rubric, const fs::path& folder) {
  fs::remove_all(folder);
  make_folders(folder);
  Json listed = Json::array();
  const auto add = [&](const std::string& name, const std::string& bytes, const std::string& what) {
    write_file(folder / name, bytes);
    listed.push_back(Json::array({name, what}));
  };
  const Handout handout = make_handout(rubric);
  const std::string rules = rubric.game->kit().rules_file();
  std::vector<ZipEntry> entries;
  entries.reserve(handout.files.size());
  for (const auto& [name, bytes] : handout.files) entries.push_back({name, bytes});
  for (const std::string& name : handout.starters)
    add(name, handout.files.at(name), "A starter: a legal but weak bot");
  if (handout.files.contains(rules))
    add(rules, handout.files.at(rules), "The rules, and all that a position tells");
  add("handout.zip", make_zip(entries), "All of that, and the tests that you can run on your own computer");
  for (const auto& [name, what] : {std::pair("games.md", "The rules of the games that come with the arena"),
                                   {"sdk.md", "How to write a bot in C++"},
                                   {"python.md", "How to write a bot in Python"},
                                   {"troubleshooting.md", "What to do when your bot fails"}}) {
    const fs::path page = installation::manual() / "docs/students" / name;
    if (is_there(page)) add(name, read_file(page, mebibyte), what);
  }
  return listed;
}

Json shown_json(const Rubric& rubric, const Options& options, const Tournament& ladder) {
  Rows limits = limit_rows(rubric);
  for (const auto& [what, most] : largest_cases(rubric))
    limits.emplace_back("In the rules, " + text::replaced(what, "`", ""), "At most " + text::grouped(most));
  if (options.ladder) limits.emplace_back("On the ladder", ladder.limits.clock_words());
  Deadline without_due = rubric.deadline;  // which the page shows on the reader's clock
  without_due.due.reset();
  Json limits_json = Json::array();
  for (const auto& [what, limit] : limits) limits_json.push_back(Json::array({what, limit}));
  return {{"title", rubric.title},
          {"description", rubric.description},
          {"game", rubric.game->name()},
          {"languages", rubric.language_names(" or ")},
          {"entry", rubric.entry},
          {"late_work", deadline_words(without_due)},
          {"points", points_rows(rubric)},
          {"limits", limits_json},
          {"files", write_files(rubric, options.assignment_folder() / "files")},
          {"size_limit", archive_size_limit(rubric.loading_limits().files)},
          {"has_ladder", options.ladder.has_value()}};
}

void require_sound_entrants(Tournament& ladder, BotFactory& factory, int jobs, Reporter& reporter) {
  prepare_entrants(ladder, factory, jobs, reporter);
  for (const Entrant& entrant : ladder.entrants) {
    if (const Fault* fault = entrant.standing_fault(); fault != nullptr && !entrant.entry->named_at.empty())
      throw InputError(fmt::format("{}: {}", entrant.entry->named_at,
                                   text::trim(describe_fault(entrant.entry->source, *fault))));
  }
}

}  // namespace

std::string hash_of_checks(const Rubric& rubric) {
  Digest digest;
  digest.add(rubric.fingerprint).add(rubric.entry).add(rubric.language_names(","));
  for (const RubricTest& test : rubric.tests)
    digest.add(test.name).add(format_points(test.points)).add(static_cast<std::uint64_t>(test.visibility));
  return digest.hex();
}

void describe(const Options& options, Reporter& reporter) {
  Rubric rubric = read_rubric(options.rubric);
  const std::string as_read = hash_of_checks(rubric);
  reporter.warn_of_each(rubric.warnings);
  std::vector<fs::path> secrets = with_secrets_of(*rubric.game, rubric.files);
  secrets.insert(secrets.end(), {options.out, options.roster});
  const Packages packages = rubric.loading_limits().packages;

  TournamentConfig ladder;
  if (options.ladder) {
    const config::Value file = read_ladder_config(options, packages);
    ladder = read_own_entrants(file);
    reporter.warn_of_each(ladder.warnings);
    if (ladder.tournament.game->id() != rubric.game->id())
      file.at("game").fail(fmt::format("this is not the game of the rubric, which is {}", rubric.game->id()));
    secrets.insert(secrets.end(), file.paths_read().begin(), file.paths_read().end());
  }
  BotFactory factory(detect_protections(true), secrets);
  prepare_opponents(rubric, factory, options.jobs, reporter);
  if (options.ladder) require_sound_entrants(ladder.tournament, factory, options.jobs, reporter);
  // A missing compiler or package should show now.
  for (const Runtime* language : rubric.languages) factory.builder(*language).version(packages);

  const Scale scale = scale_of(rubric);
  write_json(facts_file(options), {{"shown", shown_json(rubric, options, ladder.tournament)},
                                   {"rubric", hash_of_checks(rubric)},
                                   {"rubric_as_read", as_read},
                                   {"total", scale.total},
                                   {"manual", scale.manual},
                                   {"entry", rubric.entry},
                                   {"packages", packages},
                                   {"secrets", std::vector<std::string>(secrets.begin(), secrets.end())}});
  write_file(options.assignment_folder() / "frame.html",
             page::Frame(rubric.game).around(Json::parse(game_slot)));
}

}  // namespace arena::site
