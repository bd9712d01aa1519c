#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "cli/common_options.hpp"
#include "league/history.hpp"
#include "output/report/page.hpp"

namespace arena::cli {
namespace {

int write_report(const Arguments& arguments) {
  const fs::path folder = league::latest_run(arguments.value("DIR")->path());
  const fs::path file = folder / "report.html";
  read_game_option(arguments);
  write_file(file, page::report_html(folder, arguments.has("--anonymize"), read_jobs(arguments)));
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
