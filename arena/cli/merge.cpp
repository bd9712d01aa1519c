#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/folder.hpp"
#include "output/standings/standings.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::cli {
namespace {

int merge_runs(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const fs::path out = arguments.value("--out")->path();
  const std::vector<std::string>& folders = arguments.given.at("DIR");
  league::refuse_league_folder(out);
  read_game_option(arguments);
  merge_shards({folders.begin(), folders.end()}, league::open_run_or_edition, out);
  const Database database = open_run(out, false);
  const Tournament tournament = load_tournament(database);
  print_standings({database, tournament, compute_results(database, tournament, jobs), out, jobs},
                  console::output(format));
  return 0;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a tournament into one run",
          {"arena merge runs/shard-* --out runs/class"},
          {{"DIR", "", "Every shard's folder, in any order", Option::Need::one_or_more},
           {"--out", "DIR", "Where to store the whole run", Option::Need::required},
           stored_game_option,
           jobs_option,
           format_option},
          merge_runs};
}

}  // namespace arena::cli
