#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/common_options.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_sheets.hpp"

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

// With the students' teammates, who share their mark.
std::set<std::string> read_only_ids(const Arguments& arguments, const Download& download) {
  if (!arguments.has("--only")) return {};
  std::vector<std::string> ids;
  for (const Submission& submission : download.submissions) ids.push_back(submission.id);
  std::set<std::string> only;
  for (const std::string& id : arguments.given.at("--only")) {
    const auto named = std::ranges::find(download.submissions, id, &Submission::id);
    if (named == download.submissions.end()) {
      throw InputError(fmt::format("--only: no submission has the id {}; {}", text::in_quotes(id),
                                   text::suggestion(id, ids)));
    }
    const std::string& team = named->provenance.team;
    for (const Submission& other : download.submissions) {
      if (other.id == id || (!team.empty() && other.provenance.team == team)) only.insert(other.id);
    }
  }
  return only;
}

Download read_class(const Arguments& arguments, const std::optional<Gradebook>& gradebook) {
  const auto layout = arguments.value("--layout");
  Download download =
      read_download(arguments.text("SUBMISSIONS"), layout ? layout_names[layout->choice(layout_names)] : "");
  if (gradebook) gradebook->share_among_members(download);
  console::warn(download.warnings);
  if (!gradebook) return download;
  const RosterMatch match = gradebook->match(download.submissions);
  if (!match.ids.empty()) return download;
  console::warn(match.warnings);
  throw InputError(
      fmt::format("{}: no submission matches a row of this gradebook, so nothing was graded. Check that both "
                  "files are from "
                  "one assignment, or leave out --gradebook.{}",
                  arguments.text("--gradebook"), layout ? "" : "\nAlso, " + layout_advice(download)));
}

void fill_gradebook(const Gradebook& gradebook, const RosterMatch& match, const Rubric& rubric,
                    const std::vector<Grade>& grades, bool reveal, const fs::path& target) {
  std::vector<GradebookEntry> entries;
  for (const Grade& grade : grades) {
    if (!match.ids.contains(grade.id)) continue;
    entries.push_back({match.ids.at(grade.id), std::nullopt, as_number(grade.max_score),
                       feedback_text(rubric.title, student_copy(grade, reveal))});
    if (grade.score()) entries.back().score = as_number(*grade.score());
  }
  const FilledGradebook filled = gradebook.fill(entries);
  console::warn(filled.warnings);
  write_file(target, filled.bytes);
  if (!filled.has_new_grades) {
    console::warn("no grade went into " + target.string());
  } else {
    console::note(text::printable(fmt::format("Filled in {} of the gradebook. Upload {}",
                                              text::in_quotes(gradebook.column()), target.string())));
  }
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
  require_protection(protections, arguments.has("--allow-unprotected"));
  Download download = read_class(arguments, gradebook);
  const std::set<std::string> only = read_only_ids(arguments, download);
  const fs::path out = grading_folder_path(arguments, rubric.files[0], submissions);
  for (const auto& warnings : {protections.warnings(), rubric.warnings}) console::warn(warnings);

  std::vector<fs::path> secrets = rubric.files;
  secrets.insert(secrets.end(), {submissions, out});
  if (gradebook) secrets.emplace_back(arguments.text("--gradebook"));
  BotFactory factory(protections, secrets);
  warn_of_exposure(factory.sandbox, secrets);
  const GradingFolder folder(out);
  GradedClass graded;
  try {
    graded = grade_class({rubric, factory, folder, only, jobs}, download, gradebook);
  } catch (const Interrupted&) {
    throw Interrupted("The students who were finished are kept. To go on:\n  " + command_line(arguments));
  }
  const std::vector<Grade>& grades = graded.grades;

  // Printing comes first: on a full disk, it is all that can be had.
  std::vector<Grade> shown = grades;
  std::erase_if(shown, [&](const Grade& grade) { return !only.empty() && !only.contains(grade.id); });
  if (format == Format::table) console::print(grades_table(shown));
  if (format == Format::json) console::print(grades_json(rubric, protections, shown));
  if (format == Format::csv) console::print(grades_csv(rubric, shown));
  folder.tell_of_changes(download.submissions, grades, gradebook.has_value());
  const std::vector<std::string> unwritten =
      folder.write_results(rubric, protections, grades, arguments.has("--reveal"));
  console::warn(unwritten);
  console::note(text::printable(fmt::format("Grades and feedback are in {}", out.string())));
  if (gradebook)
    fill_gradebook(*gradebook, graded.match, rubric, grades, arguments.has("--reveal"),
                   out / "gradebook.csv");
  if (graded.arena_failed && std::ranges::count(grades, Status::arena_error, &Grade::status) > 0)
    console::note("The arena failed for the students marked arena_error. The same command tries them again.");
  return graded.arena_failed || !unwritten.empty() ? 3 : 0;
}

}  // namespace

Command grade_command() {
  return {"grade",
          "Grade a class, from the course platform's download",
          {"arena grade rubric.yaml submissions.zip --out grades --gradebook canvas.csv"},
          {{"RUBRIC", "", "The rubric's YAML file", Option::Need::required},
           {"SUBMISSIONS", "", "A folder or archive: plain, Canvas, Moodle, Blackboard or Gradescope",
            Option::Need::required},
           {"--layout", "NAME", text::joined(layout_names) + " (default: guessed)"},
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
