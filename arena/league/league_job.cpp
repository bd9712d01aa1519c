#include "league/league_job.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"
#include "league/exports.hpp"
#include "league/folder.hpp"
#include "league/migration.hpp"
#include "league/seeding.hpp"
#include "league/versions.hpp"
#include "platforms/site_folder.hpp"
#include "plugins/catalog.hpp"
#include "tournament/formats/rounds.hpp"
#include "tournament/run/run.hpp"
#include "tournament/store/resume.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena::league {
namespace {

constexpr std::chrono::seconds sites_edition_time(5);

config::Value read_config(const fs::path& path) {
  config::Value file = config::load_yaml(path);
  file.allow_keys(tournament_keys());
  return file;
}

void refuse_folder_among_submissions(const fs::path& folder, const config::Value& file) {
  for (const config::Value& item : file.at("bots").one_or_more()) {
    const auto download = item.is_map() ? item.find("submissions") : std::nullopt;
    if (download && !holds_site(download->path()) &&
        is_within(fs::weakly_canonical(fs::absolute(folder)),
                  fs::weakly_canonical(fs::absolute(download->path()))))
      download->fail(
          "--out lies inside these submissions, where it would be taken for a student; choose another "
          "folder");
  }
}

void refuse_other_folder(const fs::path& folder) {
  if (holds_league(folder)) return;
  // It tells of a league that has lost a file.
  if (!holds_run(folder)) load_history(Record(folder, false));
  for (const char* sign : {"run.db", record_name, "league.json", "grades.json", "editions", "versions",
                           "public", "private", "students.csv"}) {
    if (std::error_code absent; fs::exists(folder / sign, absent)) {
      throw InputError(
          fmt::format("{}: this is not a league's folder, and it has {} already; choose another --out",
                      folder.string(), sign));
    }
  }
}

Descriptor claim_folder(const fs::path& folder, const config::Value& file) {
  refuse_folder_among_submissions(folder, file);
  refuse_other_folder(folder);
  make_folders(folder);
  return lock_folder(folder);
}

std::vector<ExtraColumn> league_columns(const History& history, const Tournament& tournament, int earlier) {
  const auto member = [&](const Standing& standing) -> const Member& {
    return history.member(tournament.entrants[standing.entrant].name);
  };
  const auto previous_rank = [member, earlier](const Standing& standing) {
    const auto rank = member(standing).rank_in(member(standing).last_played_by(earlier));
    return rank ? Json(*rank) : Json();
  };
  const auto version = [member](const Standing& standing) { return member(standing).places.back().version; };
  return {{"previous_rank", "Was", previous_rank}, {"version", "Version", version}};
}

bool has_same_field(const Tournament& last, const Tournament& next) {
  const auto has_played = [&](const Entrant& entrant) {
    const auto known = std::ranges::find(last.entrants, entrant.name, &Entrant::name);
    return known != last.entrants.end() && !known->withdrawn && plays_the_same(*known, entrant);
  };
  return std::ranges::count(last.entrants, false, &Entrant::withdrawn) == std::ssize(next.entrants) &&
         std::ranges::all_of(next.entrants, has_played);
}

}  // namespace

LeagueJob::LeagueJob(LeagueRequest request, Reporter& reporter)
    : request_(std::move(request)),
      reporter_(reporter),
      file_(request_.sites_config ? *request_.sites_config : read_config(request_.config)),
      game_(read_game(file_.at("game"), game_warnings_)),
      lock_(claim_folder(request_.out, file_)),
      record_(request_.out),
      history_(load_history(record_, request_.sites_config ? recent_editions : INT32_MAX)) {
  reporter.warn_of_each(game_warnings_);
  require_record_of_exports(history_, request_.out);
  if (history_.secret.empty())
    history_ = {fmt::format("{:x}-{:x}-{:x}", draw_seed(), draw_seed(), draw_seed()), draw_seed()};
  if (!record_.is_stored()) store_history(record_, history_);

  config_ = read_tournament(
      file_, game_, {request_.seed, history_.seed, {}, request_.sites_config.has_value()}, Naming::lasting);
  Tournament& tournament = config_.tournament;
  if (!tournament.has_own_title) tournament.title = request_.config.stem().string();
  if (tournament.entrants.size() > league_size_limit)
    file_.at("bots").fail("a league has at most " + text::grouped(league_size_limit) + " entrants");
  Renumbering change = enrol(history_, tournament);
  former_ids_ = std::move(change.former_ids);
  for (const std::string& note : change.notes) reporter.note(note);
  if (const auto earlier = file_.find("seeding")) {
    seed_by_run(*earlier, tournament, request_.jobs, reporter, history_.secret);
  } else if (tournament.format == knockout_format) {
    seed_by_history(history_, tournament, reporter);
  }
  config_.keep_best_seeds();
  for (const auto& warnings : {config_.warnings, request_.protections.warnings()})
    reporter.warn_of_each(warnings);
}

fs::path LeagueJob::next_edition() const { return edition_folder(request_.out, history_.edition + 1); }

void LeagueJob::export_history_to(const fs::path& folder) const {
  if (!request_.sites_config) export_history(history_, folder);
}

// An attempt that was cut off may have days of games in it.
void LeagueJob::store_attempt() const {
  const fs::path attempt = next_edition();
  if (!holds_run(attempt)) return;
  if (const std::optional<Database> run = open_unless_damaged(attempt, reporter_)) {
    store_run(record_, *run, history_.edition + 1);
    fs::remove_all(attempt);
    return;
  }
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = attempt.parent_path() / fmt::format("damaged-{}-{}", history_.edition + 1, number);
  fs::rename(attempt, aside);
  reporter_.note(fmt::format("That attempt at this edition is now {}.", aside.string()));
}

// These versions count even if the edition is cut off.
void LeagueJob::store_versions(BotFactory& factory) {
  prepare_uploads(config_.tournament, factory, request_.jobs, reporter_);
  withdraw_pages(request_.out, former_ids_);
  const Transaction transaction(record_.database());
  add_versions(record_, history_, config_.tournament);
  store_history(record_, history_);
  transaction.commit();
  export_history_to(request_.out);
  export_versions(record_, history_, reporter_);
}

// Gives the pairings that are still to be played a chance that nobody has seen.
void LeagueJob::draw_chance() {
  Tournament& tournament = config_.tournament;
  Digest digest;
  digest.add("draw")
      .add(history_.secret)
      .add(tournament.seed)
      .add(static_cast<std::uint64_t>(history_.edition));
  // An attempt that was cut off may have shown its pages, so only the very same edition has its draw again.
  digest.add(tournament.format->name()).add(tournament.rules->json()).add(tournament.limits.json());
  digest.add(static_cast<std::uint64_t>(tournament.repeat));
  if (tournament.random_moves > 0) digest.add(static_cast<std::uint64_t>(tournament.random_moves));
  for (const Entrant& entrant : tournament.entrants) {
    digest.add(entrant.name)
        .add(entrant.entry ? entrant.entry->bot.hash + entrant.own_limits() : text::joined(entrant.plan));
  }
  use_draw(digest.number());
}

void LeagueJob::use_draw(std::uint64_t draw) {
  Tournament& tournament = config_.tournament;
  tournament.drawn_rules[draw] = game_.read_rules(file_.section("rules"), draw);
  tournament.draw = tournament.lots = draw;
  make_further_draws(file_, tournament);
}

// In a run of its own, which is gone once the record has it.
StoredRun LeagueJob::play_pairings(const Sandbox& sandbox) {
  Tournament& tournament = config_.tournament;
  const StoredRun earlier = last_run_with_settings(record_, tournament, reporter_);
  // Deals are new in each edition, and all must have the same. Only an attempt at this edition had them.
  bool has_new_deals = false;
  if (earlier != 0 && tournament.format == tables_format) {
    const Tournament last = load_tournament(open_stored_run(request_.out, earlier));
    // On a site, a student could ask for new ones by uploading the same bot again.
    if (request_.sites_config && has_same_field(last, tournament)) use_draw(last.lots.value());
    has_new_deals = last.lots != tournament.lots;
  }
  if (earlier != 0 && !has_new_deals) {
    continue_stored_run(record_, earlier, tournament, next_edition(), reporter_);
  } else if (earlier == 0 && history_.edition > 0) {
    reporter_.note("No earlier edition has these settings, so all games are played.");
  }
  StoredRun stored = 0;
  {
    Run run(next_edition(), true, reporter_);
    run.begin(tournament, request_.protections, request_.jobs);
    Tournament part = tournament;
    if (request_.sites_config && part.format == ladder_format) {
      run.last_call = std::chrono::steady_clock::now() + sites_edition_time;
      hold_back_advanced_climbers(part, load_scores(run.database()));
    }
    run.play(part, sandbox, request_.jobs);
    stored = store_run(record_, run.database(), history_.edition + 1);
  }
  fs::remove_all(next_edition());
  return stored;
}

void LeagueJob::publish(StoredRun run) {
  const Tournament& tournament = config_.tournament;
  results_ = compute_results(games_.emplace(open_stored_run(request_.out, run)), tournament, request_.jobs);
  compared_edition_ = history_.seeding_edition > 0 ? history_.seeding_edition : history_.edition;
  ++history_.edition;
  history_.seed = tournament.seed;
  if (tournament.format != knockout_format) history_.seeding_edition = history_.edition;
  for (const Standing& standing : results_.standings) {
    const std::string& name = tournament.entrants[standing.entrant].name;
    history_.member(name).places.push_back(
        {history_.edition, standing.rank, standing.half_points, playing_.at(name)});
  }
  if (!request_.sites_config)
    write_pages(request_.out, history_, compared_edition_, run, tournament, results_, public_names(),
                request_.jobs);
  export_history_to(edition_folder(request_.out, history_.edition));
  const Transaction transaction(record_.database());
  store_history(record_, history_);
  transaction.commit();
  export_history_to(request_.out);
}

StandingsView LeagueJob::play() {
  std::vector<fs::path> secrets = file_.paths_read();
  secrets.push_back(request_.out);
  secrets.insert(secrets.end(), request_.secrets.begin(), request_.secrets.end());
  record_.store();
  for (const char* part : {"editions", "versions", "private"}) make_private_folder(request_.out / part);
  BotFactory factory(request_.protections, with_secrets_of(game_, secrets), request_.exposure);
  migrate_editions(record_, history_.edition, reporter_);
  migrate_lost_versions(record_, history_, reporter_);
  store_attempt();
  keep_copy_of(game_, request_.out);

  store_versions(factory);
  playing_ = choose_versions(record_, history_, config_.tournament, factory, reporter_);
  draw_chance();
  publish(play_pairings(factory.sandbox));
  return {.database = games_.value(),
          .tournament = config_.tournament,
          .results = results_,
          .folder = edition_folder(request_.out, history_.edition),
          .jobs = request_.jobs,
          .edition = history_.edition,
          .extras = league_columns(history_, config_.tournament, compared_edition_)};
}

}  // namespace arena::league
