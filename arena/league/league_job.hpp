// One edition of a league, from its config to its folder.
#pragma once

#include "base/config/yaml.hpp"
#include "league/exports.hpp"
#include "league/members.hpp"
#include "output/standings/standings.hpp"
#include "record/stored_runs.hpp"
#include "tournament/config_file.hpp"

namespace arena::league {

constexpr std::size_t league_size_limit = 2000;

// The arguments of `arena league`.
struct LeagueRequest {
  fs::path config, out;
  std::optional<std::uint64_t> seed;
  Protections protections;
  Exposure exposure = Exposure::refused;
  int jobs = 1;

  // A site's ladder has an edition after each upload, so it writes neither pages nor league.json. So that
  // slow bots keep no newcomer waiting, a long edition leaves its further rounds to the next.
  std::optional<config::Value> sites_config{};  // in place of the file
  std::vector<fs::path> secrets{};              // besides those that the config names
};

class LeagueJob {
 public:
  // Reads and checks all its input, and locks the folder, to which it writes nothing else.
  LeagueJob(LeagueRequest request, Reporter& reporter);

  // Plays what the record lacks, writes the pages, and then makes the edition count. The standings refer to
  // this job.
  StandingsView play();

  bool has_enough_entrants() const { return config_.has_enough_entrants(); }  // which only a site may lack
  PublicNames public_names() const {
    return public_names_of(history_, config_.tournament, config_.has_real_names);
  }

 private:
  void store_versions(BotFactory& factory);
  void store_attempt() const;
  void export_history_to(const fs::path& folder) const;
  void draw_chance();
  void use_draw(std::uint64_t draw);
  StoredRun play_pairings(const Sandbox& sandbox);
  void publish(StoredRun run);
  fs::path next_edition() const;

  LeagueRequest request_;
  Reporter& reporter_;
  config::Value file_;
  std::vector<std::string> game_warnings_;
  const Game& game_;
  Descriptor lock_;
  Record record_;
  History history_;
  TournamentConfig config_;
  std::vector<std::string> former_ids_;

  std::map<std::string, int> playing_;  // versions, by entrant's name
  int compared_edition_ = 0;  // from which changes of rank count: the last before this that was no knockout
  std::optional<Database> games_;
  Results results_;
};

}  // namespace arena::league
