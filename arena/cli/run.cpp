#include "tournament/run/run.hpp"
#include "tournament/entrant_list.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <nlohmann/json.hpp>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/folder.hpp"
#include "league/seeding.hpp"
#include "output/standings/standings.hpp"
#include "plugins/catalog.hpp"
#include "tournament/config_file.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/preparation.hpp"
#include "tournament/run/cost.hpp"
#include "tournament/store/run_file.hpp"
#include "tournament/uploads.hpp"

namespace arena::cli {
namespace {

// runs/NAME-DATE-TIME. Making it claims the name against another arena that starts in the same second.
fs::path new_run_folder(const std::string& title) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
  std::error_code error;
  fs::create_directory("runs", error);
  const fs::path parent = !error && access("runs", W_OK) == 0 ? fs::path("runs") : fs::temp_directory_path();
  for (int attempt = 1;; ++attempt) {
    fs::path folder =
        parent / fmt::format("{}-{}{}", title, stamp.data(), attempt == 1 ? "" : fmt::format("-{}", attempt));
    if (::mkdir(folder.c_str(), S_IRWXU) == 0) return folder;
    if (errno != EEXIST) fail_on_path(folder.string() + ": cannot make this folder");
  }
}

std::string how_to_resume(const Arguments& arguments, const fs::path& folder) {
  std::string command = command_line(arguments);
  if (!arguments.has("--out") && !folder.empty()) command += " --out " + text::shell_word(folder.string());
  if (!arguments.has("--resume") && !folder.empty()) command += " --resume";
  return "What was finished is kept. To go on:\n  " + command;
}

void print_cost(const Tournament& tournament, int jobs, Format format) {
  const RunCost cost = estimate_cost(tournament, {});
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(cost.processor_time).count();
  console::print(format == Format::table ? cost.in_words(tournament, jobs) + '\n'
                 : format == Format::csv
                     ? fmt::format("games,core_seconds\n{},{}\n", cost.games, seconds)
                     : text::json_line({{"games", cost.games}, {"core_seconds", seconds}}) + '\n');
}

int run_tournament(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const Protections protections = read_protections(arguments);
  if (arguments.has("--resume") && !arguments.has("--out"))
    throw InputError("--resume needs --out DIR: the folder of the run to go on with");
  const fs::path path = arguments.text("CONFIG");
  const config::Value file = config::load_yaml(path);
  file.allow_keys(tournament_keys());
  const Game& game = named_game(file.at("game"));

  fs::path folder = arguments.has("--out") ? arguments.value("--out")->path() : "";
  if (!folder.empty()) league::refuse_league_folder(folder);
  std::optional<Run> run;
  if (!folder.empty() && !arguments.has("--estimate"))
    run.emplace(folder, arguments.has("--resume"), console::reporter());
  Defaults earlier_choices{read_seed(arguments)};
  if (run && run->stored()) {
    earlier_choices.seed = run->stored()->seed;
    if (run->stored()->game->id() == game.id()) earlier_choices.rank_by = run->stored()->rank_by;
  }
  TournamentConfig config = read_tournament(file, game, earlier_choices);
  Tournament& tournament = config.tournament;
  if (!tournament.has_own_title) tournament.title = path.stem().string();
  if (arguments.has("--count-rounds")) {
    console::print(std::to_string(tournament.rounds) + '\n');
    return 0;
  }
  if (const auto earlier = file.find("seeding"))
    league::seed_by_run(*earlier, tournament, jobs, console::reporter());
  config.keep_best_seeds();
  tournament.shard = read_shard(arguments);
  if (arguments.has("--estimate")) {
    draw_tables(tournament);
    print_cost(tournament, jobs, format);
    return 0;
  }
  const fs::path after = arguments.has("--after") ? arguments.value("--after")->path() : "";
  if (!after.empty() && !tournament.is_in_rounds())
    throw InputError("--after is for the later rounds of `format: swiss`, `ladder` or `knockout`");
  if (arguments.has("--shard") && config.seed_was_drawn) {
    throw InputError(
        path.string() +
        ": --shard needs a fixed seed, so that all shards play one tournament; add `seed: N` or --seed N");
  }
  if (run) run->require_settings_of(tournament);
  console::reporter().warn_of_each(config.warnings);
  if (tournament.has_bots()) console::reporter().warn_of_each(protections.warnings());

  bool stored = false;
  try {
    BotFactory factory(protections);
    prepare_entrants(tournament, factory, jobs, console::reporter());
    if (!run) run.emplace(folder = new_run_folder(path.stem().string()), false, console::reporter());
    make_run_folder(folder);
    keep_uploads(tournament, uploads_folder(folder));
    run->begin(tournament, protections, jobs, after);
    stored = true;
    if (!arguments.has("--out")) console::note("The run is stored in " + text::printable(folder.string()));
    if (config.seed_was_drawn && format == Format::csv)
      console::note(fmt::format("The seed is {}.", tournament.seed));
    run->play(tournament, factory.sandbox, jobs);
    print_standings({run->database(), tournament, run->results(tournament), folder, jobs},
                    console::output(format));
  } catch (const Interrupted&) {
    throw Interrupted(how_to_resume(arguments, folder));
  } catch (const MachineError& error) {
    if (!stored) throw;
    throw MachineError(fmt::format("{}\n{}", error.what(), how_to_resume(arguments, folder)));
  }
  return 0;
}

}  // namespace

Command run_command() {
  return {"run",
          "Play a tournament from a YAML file",
          {"arena run class.yaml --out runs/class", "arena run class.yaml --out runs/class --resume"},
          {{"CONFIG", "", "The tournament's YAML file", Option::Need::required},
           {"--out", "DIR", "Where to store the run (default: a new folder in runs/)"},
           {"--resume", "", "Play only what the run in --out is missing"},
           shard_option,
           {"--after", "DIR", "For a shard of a later round: the merged run of the rounds before"},
           {"--estimate", "", "Print how long the whole run can take, and play nothing"},
           {"--count-rounds", "", "Print how many rounds there are, and play nothing"},
           seed_option,
           jobs_option,
           format_option,
           sandbox_option},
          run_tournament};
}

}  // namespace arena::cli
