#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/grade.hpp"
#include "grading/store/shards.hpp"
#include "league/folder.hpp"
#include "output/standings/standings.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::cli {
namespace {

int merge_folders(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const fs::path out = arguments.value("--out")->path();
  const std::vector<fs::path> folders(arguments.given.at("DIR").begin(), arguments.given.at("DIR").end());
  if (std::ranges::any_of(folders, holds_grading_shard)) return merge_gradings(arguments, folders);
  league::refuse_league_folder(out);
  read_game_option(arguments);
  merge_shards(folders, league::open_run_or_edition, out);
  const Database database = open_run(out, false);
  const Tournament tournament = load_tournament(database);
  print_standings({database, tournament, compute_results(database, tournament, jobs), out, jobs},
                  console::output(format));
  return 0;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a tournament or of a grading",
          {"arena merge runs/shard-* --out runs/class", "arena merge hw1-shards/* --out hw1"},
          {{"DIR", "", "Every shard's folder, in any order", Option::Need::one_or_more},
           {"--out", "DIR", "Where to store the whole run or grading", Option::Need::required},
           stored_game_option,
           jobs_option,
           format_option},
          merge_folders};
}

}  // namespace arena::cli
