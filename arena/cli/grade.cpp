#include "cli/grade.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "grading/class_job.hpp"
#include "grading/grade_json.hpp"
#include "grading/grade_sheets.hpp"

namespace arena::cli {
namespace {

// The merge may be run from another folder, and has these four of its own.
ShardOptions options_for_merge(const Arguments& arguments) {
  ShardOptions options = arguments.given;
  for (const char* own : {"--shard", "--out", "--jobs", "--format"}) options.erase(own);
  for (const char* key :
       {"RUBRIC", "SUBMISSIONS", "--gradebook", "--adjustments", "--groups", "--compare-with"}) {
    if (!options.contains(key)) continue;
    for (std::string& path : options.at(key)) path = fs::current_path() / path;
  }
  return options;
}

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
  if (!arguments.has("--shard")) return request;
  request.shard = read_shard(arguments);
  if (!request.out) throw InputError("--shard needs --out DIR: a folder for this shard alone");
  if (!request.only.empty()) throw InputError("--only cannot go with --shard; use it on the merged folder");
  if (const fs::path usual = *request.out / adjustments_name; is_there(usual)) {
    throw InputError(
        usual.string() +
        ": the merge would not read this. Move it to the merged folder, or elsewhere for --adjustments.");
  }
  request.options = options_for_merge(arguments);
  return request;
}

// A shard has no marks to show.
void print_shard(const PlayedClass& played, Shard shard, Format format) {
  std::vector<std::string> ids;
  for (const Played& student : played.students) {
    if (student.row.status != Status::arena_error) ids.push_back(student.row.id);
  }
  std::string out = "id\n";
  for (const std::string& id : ids) out += text::csv_cell(id) + '\n';
  if (format == Format::json)
    out = text::json_line({{"schema", 1}, {"shard", shard.index}, {"shards", shard.count}, {"ids", ids}}) +
          '\n';
  if (format == Format::table) {
    out = fmt::format("Shard {}/{} has the results of {}. `arena merge` of all the shards gives the marks.\n",
                      shard.index, shard.count, text::counted(std::ssize(ids), "student"));
  }
  console::print(out);
}

int grade_download(const Arguments& arguments, const std::vector<GradingShard>& merged) {
  umask(S_IRWXG | S_IRWXO);
  const Format format = read_format(arguments);
  GradingRequest request = read_grading_request(arguments);
  request.merged = merged;
  ClassJob job(request, console::reporter());
  try {
    if (request.shard) {
      // Even if the arena has failed for a student, the others must get to the merge.
      print_shard(job.grade_shard(), *request.shard, format);
      return 0;
    }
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

int merge_gradings(const Arguments& arguments, const std::vector<fs::path>& folders) {
  const std::vector<GradingShard> shards = read_all_shards(folders);
  Arguments whole = arguments;
  whole.given.insert(shards[0].options.begin(), shards[0].options.end());
  for (const char* key : {"RUBRIC", "SUBMISSIONS"}) {
    if (std::error_code absent; fs::exists(whole.text(key), absent)) continue;
    throw InputError(
        fmt::format("cannot merge: {} was graded from {}, which the merge reads too, but it is not there",
                    folders[0].string(), whole.text(key)));
  }
  return grade_download(whole, shards);
}

Command grade_command() {
  return {
      "grade",
      "Grade a class, from the course platform's download",
      {"arena grade rubric.yaml submissions.zip --out grades --gradebook canvas.csv"},
      {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
       {"SUBMISSIONS", "", "A folder or archive: plain, a site's, Canvas, Moodle, Blackboard or Gradescope",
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
       shard_option,
       exposure_option,
       jobs_option,
       format_option,
       sandbox_option},
      [](const Arguments& arguments) { return grade_download(arguments, {}); }};
}

}  // namespace arena::cli
