// One edition of a league, from its config to its folder.
#pragma once

#include "base/config/yaml.hpp"
#include "league/members.hpp"
#include "output/standings/standings.hpp"
#include "record/stored_runs.hpp"
#include "tournament/config_file.hpp"

namespace arena::league {

// The arguments of `arena league`.
struct LeagueRequest {
  fs::path config, out;
  std::optional<std::uint64_t> seed;
  Protections protections;
  Exposure exposure = Exposure::refused;
  int jobs = 1;
};

class LeagueJob {
 public:
  // Reads and checks all its input, and locks the folder, to which it writes nothing else.
  LeagueJob(LeagueRequest request, Reporter& reporter);

  // Plays what the record lacks, writes the pages, and then makes the edition count. The standings refer to
  // this job.
  StandingsView play();

 private:
  void store_versions(BotFactory& factory);
  void store_attempt() const;
  void draw_chance();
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
