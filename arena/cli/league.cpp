#include "league/league.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/seeding.hpp"
#include "output/standings/standings.hpp"
#include "plugins/catalog.hpp"
#include "tournament/config_file.hpp"
#include "tournament/run/run.hpp"

namespace arena::cli {
namespace {

constexpr std::size_t league_size_limit = 2000;

std::vector<ExtraColumn> league_columns(const league::History& history, const Tournament& tournament) {
  const auto member = [&](const Standing& standing) -> const league::Member& {
    return history.members.at(tournament.entrants[standing.entrant].name);
  };
  const auto previous_rank = [member, &history](const Standing& standing) {
    const auto rank = member(standing).rank_in(history.edition - 1);
    return rank ? Json(*rank) : Json();
  };
  return {{"previous_rank", "Was", previous_rank}, {"version", "Version", [member](const Standing& standing) {
                                                      return member(standing).places.back().version;
                                                    }}};
}

int play_edition(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const Protections protections = read_protections(arguments);
  const Exposure exposure = read_exposure(arguments, protections);
  const fs::path path = arguments.text("CONFIG");
  const fs::path folder = arguments.value("--out")->path();
  const config::Value file = config::load_yaml(path);
  file.allow_keys(tournament_keys());
  const Game& game = named_game(file.at("game"));

  for (const config::Value& item : file.at("bots").one_or_more()) {
    const auto download = item.is_map() ? item.find("submissions") : std::nullopt;
    if (download && is_within(fs::weakly_canonical(fs::absolute(folder)),
                              fs::weakly_canonical(fs::absolute(download->path()))))
      download->fail(
          "--out lies inside these submissions, where it would be taken for a student; choose another "
          "folder");
  }

  league::League league(folder, console::reporter());
  auto [tournament, seed_was_drawn, warnings, has_real_names] =
      read_tournament(file, game, {read_seed(arguments), league.history().seed}, Naming::lasting);
  tournament.title = path.stem().string();
  if (tournament.entrants.size() > league_size_limit)
    file.at("bots").fail("a league has at most " + text::grouped(league_size_limit) + " entrants");
  for (const std::string& note : league.recognise(tournament)) console::note(note);
  if (const auto earlier = file.find("seeding")) {
    league::seed_by_run(*earlier, tournament, jobs, console::reporter(), league.history().secret);
  } else if (tournament.format == knockout_format) {
    league::seed_by_history(league.history(), tournament, console::reporter());
  }
  console::warn(warnings);
  console::warn(protections.warnings());

  try {
    std::vector<fs::path> secrets = file.paths_read();
    secrets.push_back(folder);
    BotFactory factory(protections, with_secrets_of(game, secrets), exposure);
    league.prepare(tournament, factory, jobs);
    league.draw_chance(tournament, file.section("rules"));
    const fs::path edition = league.open_edition(tournament);
    Run run(edition, true, console::reporter());
    run.begin(tournament, protections, jobs);
    run.play(tournament, factory.sandbox, jobs);
    const Results results = run.results(tournament);
    league.publish(tournament, results, has_real_names, jobs);
    print_standings({run.database(),
                     tournament,
                     results,
                     edition,
                     jobs,
                     {},
                     league.history().edition,
                     league_columns(league.history(), tournament)},
                    console::output(format));
  } catch (const Interrupted&) {
    throw Interrupted("What was finished is kept. To go on:\n  " + command_line(arguments));
  }
  console::note(fmt::format("Publish {}; each student's own page is in {}", (folder / "public").string(),
                            (folder / "private").string()));
  return 0;
}

}  // namespace

Command league_command() {
  return {"league",
          "Play one more edition of a contest, and write its pages",
          {"arena league contest.yaml --out contest"},
          {{"CONFIG", "", "The tournament's YAML file", Option::Need::required},
           {"--out", "DIR", "The league's folder, the same for every edition", Option::Need::required},
           exposure_option,
           seed_option,
           jobs_option,
           format_option,
           sandbox_option},
          play_edition};
}

}  // namespace arena::cli
