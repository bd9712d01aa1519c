#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "league/folder.hpp"
#include "output/report/page.hpp"
#include "tournament/store/run_file.hpp"

namespace arena::cli {
namespace {

int write_report(const Arguments& arguments) {
  const fs::path folder = league::latest_run(arguments.value("DIR")->path());
  const fs::path file = report_file(folder);
  read_game_option(arguments);
  const bool is_anonymous = arguments.has("--anonymize");
  std::optional<Database> run;
  if (holds_run(folder) || league::is_edition(folder)) run = league::open_run_or_edition(folder, false);
  const std::string html = page::report_html(folder, run, is_anonymous, read_jobs(arguments));
  run.reset();  // one that is still playing waits for its readers
  if (std::error_code absent; fs::exists(file, absent) && !page::is_a_page(read_file(file, 1024 * mebibyte)))
    throw InputError(file.string() +
                     ": this is not a report of the arena's, and was left as it is; move it away");
  make_run_folder(folder);
  write_file(file, html, is_anonymous ? 0666 : for_owner_only);
  console::print(text::printable(file.string()) + '\n');
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write DIR/report.html, a page of results that works offline",
          {"arena report runs/class", "arena report runs/class --anonymize"},
          {{"DIR", "", "A folder that run, match, merge, league or grade wrote", Option::Need::required},
           {"--anonymize", "", "Leave out all that could identify a student, for showing to a class"},
           stored_game_option,
           jobs_option},
          write_report};
}

}  // namespace arena::cli
