#include <sys/stat.h>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "grading/class_job.hpp"
#include "grading/grade_json.hpp"
#include "grading/grade_sheets.hpp"

namespace arena::cli {
namespace {

GradingRequest read_grading_request(const Arguments& arguments) {
  const auto path_of = [&](const char* flag) {
    const auto value = arguments.value(flag);
    return value ? std::optional(value->path()) : std::nullopt;
  };
  GradingRequest request{.rubric = arguments.text("RUBRIC"),
                         .submissions = arguments.text("SUBMISSIONS"),
                         .out = path_of("--out"),
                         .gradebook = path_of("--gradebook"),
                         .adjustments = path_of("--adjustments"),
                         .groups = path_of("--groups"),
                         .only = arguments.all("--only"),
                         .individual_grades = arguments.has("--individual-grades"),
                         .reveal = arguments.has("--reveal"),
                         .protections = read_protections(arguments),
                         .jobs = read_jobs(arguments)};
  request.exposure = read_exposure(arguments, request.protections);
  if (const auto layout = arguments.value("--layout"))
    request.layout = layout_names[layout->choice(layout_names)];
  if (arguments.has("--column")) request.column = arguments.text("--column");
  for (const std::string& path : arguments.all("--compare-with")) request.compare_with.emplace_back(path);
  return request;
}

int grade_download(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const Format format = read_format(arguments);
  const GradingRequest request = read_grading_request(arguments);
  ClassJob job(request, console::reporter());
  try {
    const std::vector<Grade> rows = job.grade();
    // Printing comes first: on a full disk, it is all that can be had.
    if (format == Format::table) console::print(grades_table(rows, console::has_colour()));
    if (format == Format::json) console::print(grades_json(job.rubric(), request.protections, rows));
    if (format == Format::csv) console::print(grades_csv(job.rubric(), rows));
    return job.publish() ? 0 : 3;
  } catch (const Interrupted&) {
    throw Interrupted("The students who were finished are kept. To go on:\n  " + command_line(arguments));
  }
}

}  // namespace

Command grade_command() {
  return {
      "grade",
      "Grade a class, from the course platform's download",
      {"arena grade rubric.yaml submissions.zip --out grades --gradebook canvas.csv"},
      {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
       {"SUBMISSIONS", "", "A folder or archive: plain, Canvas, Moodle, Blackboard or Gradescope",
        Option::Need::required},
       {"--layout", "NAME", text::joined(layout_names) + " (default: guessed)"},
       {"--out", "DIR", "Where the results go (default: a folder in grades/)"},
       {"--gradebook", "FILE", "A Canvas export or Moodle worksheet, filled in as DIR/gradebook.csv"},
       {"--column", "NAME", "The gradebook's assignment, if it has several"},
       {"--adjustments", "FILE", "Extensions, overrides and manual points (default: DIR/adjustments.yaml)"},
       {"--groups", "FILE", "Canvas's export of the assignment's groups"},
       {"--individual-grades", "", "Canvas is set to grade each member of a group by themselves"},
       {"--compare-with", "FOLDER", "More sources for DIR/similarity.csv, such as last year's; repeatable"},
       {"--only", "ID", "Regrade this student, and keep the others' results"},
       {"--reveal", "", "Show after_due_date and after_published tests in the feedback"},
       exposure_option,
       jobs_option,
       format_option,
       sandbox_option},
      grade_download};
}

}  // namespace arena::cli
