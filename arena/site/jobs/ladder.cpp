#include "site/jobs/ladder.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "league/league_job.hpp"
#include "output/report/league_pages.hpp"
#include "platforms/site_folder.hpp"
#include "plugins/catalog.hpp"
#include "site/jobs/jobs.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/preparation.hpp"
#include "tournament/run/run.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/uploads.hpp"

namespace arena::site {
namespace {

config::Value value_of(const Json& json) { return config::parse_yaml(config::to_yaml(json), {}); }

Json public_standings(const StandingsView& view, const league::PublicNames& names) {
  std::string printed;
  print_standings(view, {Format::json, false, [&](std::string_view part) { printed += part; }});
  std::vector<Json> rows = Json::parse(printed).at("standings");
  // Equals would be in the order of their ids. A benchmark stays where it is.
  const auto ranks_alike = [](const Json& one, const Json& another) {
    return one.at("rank") == another.at("rank");
  };
  for (Json& row : rows) {
    row["name"] = names.at(row.at("name"));
    row["author"] = "";
    row.erase("allocations");
  }
  for (auto first = rows.begin(); first != rows.end();) {
    const auto end = std::find_if_not(first, rows.end(), std::bind_front(ranks_alike, *first));
    if (!first->at("rank").is_null())
      std::sort(first, end,
                [](const Json& one, const Json& another) { return one.at("name") < another.at("name"); });
    first = end;
  }
  return rows;
}

std::string outcome_words(const Tournament& match, const Results& results) {
  const auto standing = [&](std::size_t id) {
    return *std::ranges::find(results.standings, id, &Standing::entrant);
  };
  if (const auto own = standing(0).points, theirs = standing(1).points;
      match.rank_by == RankBy::points && own && theirs)
    return fmt::format("You scored {} a game, and they scored {}.", text::decimal(own->mean),
                       text::decimal(theirs->mean));
  const Tally tally = standing(0).tally;
  return fmt::format("You won {}, lost {} and tied {}.", tally.wins, tally.losses, tally.ties);
}

}  // namespace

config::Value read_ladder_config(const Options& options, const Packages& packages) {
  config::Value file = config::load_yaml(options.ladder.value());
  file.allow_keys(tournament_keys());
  if (!file.find("format")) file = file.with_more("format", value_of("ladder"));
  if (!file.find("packages") && !packages.empty()) file = file.with_more("packages", value_of(packages));
  const std::string format = text::lower(file.at("format").text());
  if (format == "swiss" || format == "knockout" || file.find("gauntlet"))
    file.fail(
        "a site cannot keep this format going; play it with `arena league`, with the site's folder as "
        "`submissions`");
  return file;
}

TournamentConfig read_own_entrants(const config::Value& ladder, std::optional<std::uint64_t> seed) {
  std::vector<std::string> warnings;
  return read_tournament(ladder, read_game(ladder.at("game"), warnings),
                         {.overriding_seed = seed, .awaits_entrants = true}, Naming::lasting);
}

void play_ladder(const Options& options, Reporter& reporter) {
  const Json facts = read_json(facts_file(options));
  Json uploads{{"submissions", fs::absolute(options.out).string()}};
  if (const std::string entry = facts.at("entry"); !entry.empty()) uploads["entry"] = entry;
  config::Value ladder =
      read_ladder_config(options, facts.at("packages")).with_more("bots", value_of(uploads));
  if (!ladder.find("title")) ladder = ladder.with_more("title", value_of(facts.at("shown").at("title")));
  league::LeagueJob job({.config = options.ladder.value(),
                         .out = options.ladder_folder(),
                         .protections = detect_protections(true),
                         .jobs = options.jobs,
                         .sites_config = ladder,
                         .secrets = secrets_in(facts)},
                        reporter);
  if (!job.has_enough_entrants()) return void(fs::remove(options.standings_file()));
  const StandingsView view = job.play();
  const league::PublicNames names = job.public_names();
  write_json(options.standings_file(), {{"edition", view.edition.value()},
                                        {"is_finished", view.results.pairings_unplayed == 0},
                                        {"standings", public_standings(view, names)},
                                        {"names", names}});
}

void write_games_page(const Options& options, const std::string& hash_of_team) {
  const Json ladder = read_json(options.standings_file());
  const league::PublicNames names = ladder.at("names");
  for (const auto& [team, name] : names) {
    if (sha256(team) == hash_of_team)
      write_temporary_file(options.games_page(team),
                           league::private_html(options.ladder_folder(), ladder.at("edition"), names, team));
  }
}

void play_challenge(const Options& options, int number, Reporter& reporter) {
  const fs::path folder = options.challenge_folder(number);
  const Json asked = read_json(folder / "request.json");
  const Json facts = read_json(facts_file(options));
  Tournament match =
      read_own_entrants(read_ladder_config(options, facts.at("packages")), draw_seed()).tournament;

  const std::vector<std::string> two{asked.at("team"), asked.at("rival")};
  const SiteFolder site(options.out);
  const Download uploads = read_site(site, match.limits.files, [&](const std::string& team) {
    return std::ranges::count(two, team) > 0 ? last_working(site.receipts_of(team)) : nullptr;
  });
  std::vector<Entrant> field = std::exchange(match.entrants, {});
  std::ranges::move(entrants_of(uploads, options.out, *match.game, facts.at("entry")),
                    std::back_inserter(field));
  for (const std::string& name : two) {
    const auto found = std::ranges::find(field, name, &Entrant::name);
    if (found == field.end()) throw InputError(text::in_quotes(name) + " is no longer on the ladder");
    // Names give the sides, and so must tell nothing.
    match.entrants.push_back({.name = std::to_string(match.entrants.size()),
                              .plan = found->plan,
                              .entry = found->entry,
                              .limits = found->limits});
  }
  use_usual_format(match);
  match.tables_each = match.rounds = 1;
  make_further_draws({}, match);
  match.title = "Unranked games against " + asked.at("rivals_name").get<std::string>();

  const Protections protections = detect_protections(true);
  BotFactory factory(protections, secrets_in(facts));
  prepare_entrants(match, factory, options.jobs, reporter);
  const TemporaryFolder scratch(factory.cache.workspaces());
  Run run(scratch.path(), false, reporter);
  run.begin(match, protections, options.jobs);
  run.play(match, factory.sandbox, options.jobs);
  const Results results = run.results(match, false);
  const page::LeaguePages pages([&] { return open_run(scratch.path(), false); }, match, results,
                                {{"Your bot"}, {asked.at("rivals_name")}}, {});
  write_file(folder / "page.html", pages.private_html({.entrant = 0, .bot = "."}));
  write_file(folder / "outcome.txt", outcome_words(match, results));
}

}  // namespace arena::site
