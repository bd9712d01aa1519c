#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "course/gradebook.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_sheets.hpp"
#include "system/errors.hpp"
#include "system/hashing.hpp"
#include "terminal/console.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace arena::cli {
namespace {

// The same rubric and download give the same folder, so the same command goes on where it stopped.
fs::path grading_folder_path(const Arguments& arguments, const fs::path& rubric, const fs::path& download) {
  const fs::path submissions = fs::weakly_canonical(fs::absolute(download));
  const auto is_among_submissions = [&](const fs::path& path) {
    return is_within(fs::weakly_canonical(fs::absolute(path)), submissions);
  };
  if (const auto out = arguments.value("--out")) {
    if (is_among_submissions(out->path()))
      throw InputError(
          "--out lies inside the submissions, where it would be taken for a student; choose another folder");
    return out->path();
  }
  const std::string both =
      Digest().add(fs::weakly_canonical(fs::absolute(rubric)).string()).add(submissions.string()).hex();
  const fs::path folder = fs::path("grades") / (rubric.stem().string() + '-' + both.substr(0, 6));
  return is_among_submissions(folder) ? submissions.parent_path() / folder : folder;
}

std::set<std::string> read_only_ids(const Arguments& arguments, const Download& download) {
  if (!arguments.has("--only")) return {};
  std::vector<std::string> ids;
  for (const Submission& submission : download.submissions) ids.push_back(submission.id);
  for (const std::string& id : arguments.given.at("--only")) {
    if (std::count(ids.begin(), ids.end(), id) > 0) continue;
    throw InputError(fmt::format("--only: no submission has the id {}; {}", text::in_quotes(id),
                                 text::suggestion(id, ids)));
  }
  return {arguments.given.at("--only").begin(), arguments.given.at("--only").end()};
}

void add_roster(const Gradebook& gradebook, const Rubric& rubric, const Download& download,
                std::vector<Grade>& grades) {
  std::vector<std::string> ids;
  for (const Submission& submission : download.submissions) ids.push_back(submission.id);
  const RosterMismatch mismatch = gradebook.mismatch(ids);
  for (const RosterEntry& student : mismatch.without_submission) {
    console::warn(
        fmt::format("{} ({}) is in the gradebook, but has no submission", student.name, student.id));
    grades.push_back(
        {student.id, student.name, Status::missing, "on the roster, but with no submission", rubric.total()});
  }
  for (Grade& grade : grades) {
    if (std::count(mismatch.not_on_roster.begin(), mismatch.not_on_roster.end(), grade.id) == 0) continue;
    console::warn(fmt::format("{} ({}) has a submission, but is not in the gradebook", grade.name, grade.id));
    grade.notes.emplace_back("Not in the gradebook.");
  }
}

void fill_gradebook(const Gradebook& gradebook, const Rubric& rubric, const std::vector<Grade>& grades,
                    bool reveal, const fs::path& target) {
  std::vector<GradebookEntry> entries;
  for (const Grade& grade : grades) {
    if (grade.status == Status::missing) continue;
    entries.push_back({grade.id, std::nullopt, as_number(grade.max_score),
                       feedback_text(rubric.title, student_copy(grade, reveal))});
    if (grade.score()) entries.back().score = as_number(*grade.score());
  }
  console::warn(gradebook.warnings(entries));
  write_file(target, gradebook.filled(entries));
  console::note(text::printable(fmt::format("Filled in {} of the gradebook. Upload {}",
                                            text::in_quotes(gradebook.column()), target.string())));
}

void warn_of_exposure(const Sandbox& sandbox, const std::vector<fs::path>& secrets) {
  for (const fs::path& path : std::set(secrets.begin(), secrets.end())) {
    if (!sandbox.is_exposed(path)) continue;
    console::warn(fmt::format("submissions could read {}; make it private with: chmod -R go-rwx {}",
                              path.string(), text::shell_word(path.string())));
  }
}

int grade_download(const Arguments& arguments) {
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const fs::path submissions = arguments.text("SUBMISSIONS");
  Rubric rubric = read_rubric(arguments.text("RUBRIC"));
  std::optional<Gradebook> gradebook;
  if (arguments.has("--column") && !arguments.has("--gradebook"))
    throw InputError("--column needs --gradebook FILE");
  if (arguments.has("--gradebook")) {
    gradebook =
        Gradebook::read(arguments.text("--gradebook"),
                        arguments.has("--column") ? std::optional(arguments.text("--column")) : std::nullopt);
  }
  const Protections protections = read_protections(arguments);
  insist_on_protection(protections, arguments.has("--allow-unprotected"));
  const Download download = read_download(submissions);
  const std::set<std::string> only = read_only_ids(arguments, download);
  const fs::path out = grading_folder_path(arguments, rubric.files[0], submissions);
  for (const auto& warnings : {protections.warnings(), rubric.warnings, download.warnings})
    console::warn(warnings);

  std::vector<fs::path> secrets = rubric.files;
  secrets.insert(secrets.end(), {submissions, out});
  if (gradebook) secrets.emplace_back(arguments.text("--gradebook"));
  Workshop workshop(protections, secrets);
  warn_of_exposure(workshop.sandbox, secrets);
  const GradingFolder folder(out);
  std::vector<Grade> grades;
  try {
    grades = grade_class({rubric, workshop, folder, only, jobs}, download.submissions);
  } catch (const Interrupted&) {
    throw Interrupted("The students who were finished are kept. To go on:\n  " + command_line(arguments));
  }
  if (gradebook) add_roster(*gradebook, rubric, download, grades);
  const bool arena_failed = std::any_of(grades.begin(), grades.end(),
                                        [](auto& grade) { return grade.status == Status::arena_error; });

  // Printing comes first: on a full disk, it is all that can be had.
  std::vector<Grade> shown = grades;
  std::erase_if(shown, [&](const Grade& grade) { return !only.empty() && !only.contains(grade.id); });
  if (format == Format::table) console::print(grades_table(shown));
  if (format == Format::json) console::print(grades_json(rubric, protections, shown));
  if (format == Format::csv) console::print(grades_csv(rubric, shown));
  folder.write_results(rubric, protections, grades, arguments.has("--reveal"));
  console::note(text::printable(fmt::format("Grades and feedback are in {}", out.string())));
  if (gradebook) fill_gradebook(*gradebook, rubric, grades, arguments.has("--reveal"), out / "gradebook.csv");
  if (arena_failed)
    console::note("The arena failed for the students marked arena_error. The same command tries them again.");
  return arena_failed ? 3 : 0;
}

}  // namespace

Command grade_command() {
  return {"grade",
          "Grade a class, from the course platform's download",
          {"arena grade rubric.yaml submissions.zip --out grades --gradebook canvas.csv"},
          {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
           {"SUBMISSIONS", "", "A folder or archive: plain, Canvas, Moodle, Blackboard or Gradescope",
            Option::Need::required},
           {"--out", "DIR", "Where the results go (default: a folder in grades/)"},
           {"--gradebook", "FILE", "A Canvas export or Moodle worksheet, filled in as DIR/gradebook.csv"},
           {"--column", "NAME", "The gradebook's assignment, if it has several"},
           {"--only", "ID", "Regrade this student, and keep the others' results"},
           {"--reveal", "", "Show after_due_date and after_published tests in the feedback"},
           {"--allow-unprotected", "", "Go on where the sandbox cannot protect your files"},
           jobs_option,
           format_option,
           sandbox_option},
          grade_download};
}

}  // namespace arena::cli
