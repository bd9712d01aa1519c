#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/league_job.hpp"

namespace arena::cli {
namespace {

int play_edition(const Arguments& arguments) {
  const Format format = read_format(arguments);
  league::LeagueRequest request{.config = arguments.text("CONFIG"),
                                .out = arguments.value("--out")->path(),
                                .seed = read_seed(arguments),
                                .protections = read_protections(arguments),
                                .jobs = read_jobs(arguments)};
  request.exposure = read_exposure(arguments, request.protections);
  league::LeagueJob job(request, console::reporter());
  try {
    print_standings(job.play(), console::output(format));
  } catch (const Interrupted&) {
    throw Interrupted("What was finished is kept. To go on:\n  " + command_line(arguments));
  }
  console::note(fmt::format("Publish {}; each student's own page is in {}", (request.out / "public").string(),
                            (request.out / "private").string()));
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
