#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/class_input.hpp"
#include "cli/common_options.hpp"
#include "grading/class_grading.hpp"
#include "grading/grade_sheets.hpp"
#include "grading/history.hpp"
#include "grading/returned_feedback.hpp"
#include "grading/similarity_hints.hpp"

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

std::optional<Gradebook> read_gradebook(const Arguments& arguments, const fs::path& target) {
  const auto file = arguments.value("--gradebook");
  if (!file && arguments.has("--column")) throw InputError("--column needs --gradebook FILE");
  if (!file) return std::nullopt;
  if (std::error_code absent; fs::equivalent(arguments.text("--gradebook"), target, absent))
    file->fail(target.string() +
               " is what the grading writes; give the platform's export, from another place");
  return Gradebook::read(arguments.text("--gradebook"), arguments.has("--column")
                                                            ? std::optional(arguments.text("--column"))
                                                            : std::nullopt);
}

// Gives whether any grade went in.
bool fill_gradebook(const Gradebook& gradebook, const std::map<std::string, std::string>& ids,
                    const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                    const fs::path& target) {
  std::vector<GradebookEntry> entries;
  for (const Grade& grade : grades) {
    const std::optional<Points> score = grade.score();
    if (!score || !ids.contains(grade.id)) continue;
    entries.push_back({ids.at(grade.id), as_number(*score), as_number(grade.max_score),
                       feedback_text(rubric.title, student_copy(grade, reveal))});
  }
  const FilledGradebook filled = gradebook.fill(entries);
  console::warn(filled.warnings);
  write_file(target, filled.bytes);
  if (!filled.has_new_grades) console::warn("no grade went into " + target.string());
  return filled.has_new_grades;
}

void tell_how_to_upload(const Gradebook& gradebook, const Rubric& rubric, const fs::path& out, bool takes_zip,
                        bool was_used) {
  const bool is_moodle = gradebook.platform() == "moodle";
  std::string order = (out / "gradebook.csv").string();
  if (takes_zip) order += " first, and then " + (out / "feedback.zip").string();
  if (takes_zip && is_moodle) order += "; in the other order, Moodle skips the grades";
  console::note(text::printable(
      fmt::format("Filled in {} of the gradebook. Upload {}", text::in_quotes(gradebook.column()), order)));
  if (rubric.deadline.penalty > 0) {
    console::note(
        fmt::format("The marks have their late penalties. Turn off {}'s own for this assignment, or they are "
                    "taken twice.",
                    is_moodle ? "Moodle" : "Canvas"));
  }
  if (was_used) {
    console::warn(
        "this worksheet was used for an earlier grading. If you have uploaded grades or feedback since you "
        "downloaded it, Moodle will skip these grades: download a new worksheet, and grade again");
  }
}

// Whoever has turned a test visible or hidden does not expect other marks.
void tell_of_kept_cases(const Rubric& rubric) {
  std::vector<bool> are_hidden;
  for (const RubricTest& test : rubric.tests) {
    if (!test.is_manual()) are_hidden.push_back(test.visibility != Visibility::visible);
  }
  if (are_hidden != rubric.cases.uses_hidden_seed)
    console::note(
        "The tests keep their cases from the earlier grading. Another --out would give them new ones, by "
        "their visibility.");
}

void tell_who_needs_attention(const std::vector<Grade>& grades, const fs::path& adjustments) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> lines;
  for (const Grade& grade : grades) {
    for (const std::string& matter : grade.attention)
      lines.push_back(text::printable("  " + grade.who() + ": " + matter.substr(0, matter.find('\n'))));
  }
  if (lines.empty()) return;
  console::note(text::printable("For your attention; decisions go in " + adjustments.string() + ':'));
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), most_listed)))
    console::note(line);
  if (lines.size() > most_listed)
    console::note(fmt::format("  and {} more, which `arena report` lists", lines.size() - most_listed));
}

int grade_download(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const Format format = read_format(arguments);
  const int jobs = read_jobs(arguments);
  const Protections protections = read_protections(arguments);
  const Exposure exposure = read_exposure(arguments, protections);
  const fs::path submissions = arguments.text("SUBMISSIONS");
  const fs::path out = grading_folder_path(arguments, arguments.text("RUBRIC"), submissions);
  const std::optional<Gradebook> gradebook = read_gradebook(arguments, out / "gradebook.csv");
  GradingFolder folder(out);
  Ledger& ledger = folder.earlier.ledger;
  Rubric rubric = read_rubric_to_grade(arguments.text("RUBRIC"), folder.earlier.cases);
  const Decisions decisions = read_adjustments(arguments, rubric, folder.earlier);
  Download download = read_class(arguments, rubric, gradebook, decisions, folder.earlier);
  const std::set<std::string> only = read_only_ids(arguments, download);
  std::vector<similarity::Work> other_works;
  for (const std::string& path : arguments.all("--compare-with"))
    std::ranges::move(read_works(path), std::back_inserter(other_works));
  for (const auto& warnings : {protections.warnings(), rubric.warnings}) console::warn(warnings);

  std::vector<fs::path> secrets = rubric.files;
  secrets.insert(secrets.end(), {submissions, out});
  for (const char* flag : {"--gradebook", "--adjustments", "--groups", "--compare-with"})
    std::ranges::copy(arguments.all(flag), std::back_inserter(secrets));
  BotFactory factory(protections, with_secrets_of(*rubric.game, secrets), exposure);
  tell_of_kept_cases(rubric);
  GradedClass graded;
  try {
    graded = grade_class({rubric, factory, folder, decisions, only, jobs}, download, gradebook);
  } catch (const Interrupted&) {
    throw Interrupted("The students who were finished are kept. To go on:\n  " + command_line(arguments));
  }
  adjust_grades(decisions, rubric, graded.match, ledger, graded.grades);
  std::map<std::string, std::string> gradebook_ids = graded.match.ids;
  if (gradebook && gradebook->platform() == "canvas" && !arguments.has("--individual-grades")) {
    for (const std::string& id : hold_back_groups(graded.match, graded.grades)) gradebook_ids.erase(id);
  }
  const std::string worksheet = gradebook ? gradebook->edition() : "";
  const bool was_used = !worksheet.empty() && std::exchange(ledger.worksheet, worksheet) == worksheet;
  const std::vector<Grade>& grades = graded.grades;
  const bool reveal = arguments.has("--reveal");

  // Printing comes first: on a full disk, it is all that can be had.
  std::vector<Grade> shown = grades;
  std::erase_if(shown, [&](const Grade& grade) { return !only.empty() && !only.contains(grade.id); });
  if (format == Format::table) console::print(grades_table(shown));
  if (format == Format::json) console::print(grades_json(rubric, protections, shown));
  if (format == Format::csv) console::print(grades_csv(rubric, shown));
  record_changes(folder, grades, gradebook.has_value());
  const std::vector<std::string> unwritten = folder.write_results(rubric, protections, grades, reveal);
  console::warn(unwritten);
  const FeedbackZip zip =
      feedback_zip(rubric, grades, reveal, gradebook ? gradebook->platform() : "", graded.match);
  write_file(out / "feedback.zip", zip.bytes);
  console::warn(zip.warnings);
  console::note(text::printable(fmt::format("Grades and feedback are in {}", out.string())));
  const bool is_filled =
      gradebook && fill_gradebook(*gradebook, gradebook_ids, rubric, grades, reveal, out / "gradebook.csv");
  write_similarity(folder, *rubric.game, grades, std::move(other_works));
  tell_who_needs_attention(grades, decisions.file);
  if (graded.arena_failed && std::ranges::count(grades, Status::arena_error, &Grade::status) > 0)
    console::note("The arena failed for the students marked arena_error. The same command tries them again.");
  if (is_filled) tell_how_to_upload(*gradebook, rubric, out, zip.platform == gradebook->platform(), was_used);
  return graded.arena_failed || !unwritten.empty() ? 3 : 0;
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
