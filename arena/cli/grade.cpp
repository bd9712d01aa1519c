#include <fmt/core.h>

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

// Whoever has turned a test visible or hidden does not expect other marks.
void keep_earlier_cases(Rubric& rubric, const GradingFolder& folder) {
  if (const Cases earlier = folder.cases();
      earlier.settings == rubric.cases.settings && earlier != rubric.cases) {
    rubric = read_rubric(fs::path(rubric.files[0]), nullptr, earlier);
    console::note(
        "Tests whose visibility has changed keep their cases. Another --out would give them new ones.");
  }
  folder.keep_cases(rubric.cases);
}

void tell_who_needs_attention(const std::vector<Grade>& grades, const fs::path& adjustments) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> lines;
  for (const Grade& grade : grades) {
    for (const std::string& matter : grade.attention)
      lines.push_back(text::printable("  " + grade.who() + ": " + matter));
  }
  if (lines.empty()) return;
  console::note(text::printable("For your attention; decisions go in " + adjustments.string() + ':'));
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), most_listed)))
    console::note(line);
  if (lines.size() > most_listed)
    console::note(fmt::format("  and {} more, which `arena report` lists", lines.size() - most_listed));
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
  const fs::path out = grading_folder_path(arguments, rubric.files[0], submissions);
  Ledger ledger(out);
  const Decisions decisions = read_adjustments(arguments, out, rubric, ledger);
  Download download = read_class(arguments, rubric, gradebook, decisions, ledger, out);
  const std::set<std::string> only = read_only_ids(arguments, download);
  std::vector<similarity::Work> other_works;
  for (const std::string& path : arguments.all("--compare-with"))
    std::ranges::move(read_works(path), std::back_inserter(other_works));
  for (const auto& warnings : {protections.warnings(), rubric.warnings}) console::warn(warnings);

  std::vector<fs::path> secrets = rubric.files;
  secrets.insert(secrets.end(), {submissions, out});
  for (const char* flag : {"--gradebook", "--adjustments", "--groups", "--compare-with"})
    std::ranges::copy(arguments.all(flag), std::back_inserter(secrets));
  BotFactory factory(protections, secrets);
  warn_of_exposure(factory.sandbox, secrets);
  const GradingFolder folder(out);
  if (download.layout == "moodle" && !gradebook)
    folder.refuse_if_of_groups("their worksheet with --gradebook");
  if (download.layout == "canvas" && !arguments.has("--groups")) folder.refuse_if_of_groups("--groups again");
  keep_earlier_cases(rubric, folder);
  GradedClass graded;
  try {
    graded = grade_class({rubric, factory, folder, only, jobs}, download, gradebook);
  } catch (const Interrupted&) {
    throw Interrupted("The students who were finished are kept. To go on:\n  " + command_line(arguments));
  }
  adjust_grades(decisions, rubric, graded.match, ledger, graded.grades);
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
  ledger.write();
  console::warn(unwritten);
  const FeedbackZip zip =
      feedback_zip(rubric, grades, reveal, gradebook ? gradebook->platform() : "", graded.match);
  write_file(out / "feedback.zip", zip.bytes);
  console::warn(zip.warnings);
  console::note(text::printable(fmt::format("Grades and feedback are in {}", out.string())));
  if (gradebook) fill_gradebook(*gradebook, graded.match, rubric, grades, reveal, out / "gradebook.csv");
  write_similarity(folder, *rubric.game, grades, std::move(other_works));
  tell_who_needs_attention(grades, decisions.file);
  if (graded.arena_failed && std::ranges::count(grades, Status::arena_error, &Grade::status) > 0)
    console::note("The arena failed for the students marked arena_error. The same command tries them again.");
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
       {"--compare-with", "FOLDER", "More sources for DIR/similarity.csv, such as last year's; repeatable"},
       {"--only", "ID", "Regrade this student, and keep the others' results"},
       {"--reveal", "", "Show after_due_date and after_published tests in the feedback"},
       {"--allow-unprotected", "", "Go on where the sandbox cannot protect your files"},
       jobs_option,
       format_option,
       sandbox_option},
      grade_download};
}

}  // namespace arena::cli
