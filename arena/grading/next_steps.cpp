#include "grading/next_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"

namespace arena {

void tell_who_needs_attention(const std::vector<Grade>& grades, const fs::path& adjustments,
                              Reporter& reporter) {
  constexpr std::size_t most_listed = 20;
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const Grade& grade : grades) {
    for (const auto& [cause, words] : grade.attention)
      by_cause[cause].push_back(
          text::printable("  " + grade.who() + ": " + words.substr(0, words.find('\n'))));
  }
  // What the whole class has must not push the rest out.
  std::multimap<std::size_t, std::vector<std::string>> by_count;
  for (const auto& [cause, its_lines] : by_cause) by_count.emplace(its_lines.size(), its_lines);
  std::vector<std::string> lines;
  for (const auto& [count, its_lines] : by_count)
    lines.insert(lines.end(), its_lines.begin(), its_lines.end());
  if (lines.empty()) return;
  reporter.note(text::printable("For your attention; decisions go in " + adjustments.string() + ':'));
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), most_listed)))
    reporter.note(line);
  if (lines.size() > most_listed)
    reporter.note(fmt::format("  and {} more, which `arena report` lists", lines.size() - most_listed));
}

void tell_how_to_upload(const Gradebook& gradebook, const Rubric& rubric, const fs::path& out, bool takes_zip,
                        const std::string& last_worksheet, Reporter& reporter) {
  const bool is_moodle = gradebook.platform() == "moodle";
  std::string order = (out / "gradebook.csv").string();
  if (takes_zip) order += " first, and then " + (out / "feedback.zip").string();
  if (takes_zip && is_moodle) order += "; in the other order, Moodle skips the grades";
  reporter.note(text::printable(
      fmt::format("Filled in {} of the gradebook. Upload {}", text::in_quotes(gradebook.column()), order)));
  if (rubric.deadline.penalty > 0) {
    reporter.note(
        fmt::format("The marks have their late penalties. Turn off {}'s own for this assignment, or they are "
                    "taken twice.",
                    is_moodle ? "Moodle" : "Canvas"));
  }
  if (!last_worksheet.empty() && gradebook.edition() == last_worksheet) {
    reporter.warn(
        "this worksheet was used for an earlier grading. If you have uploaded grades or feedback since you "
        "downloaded it, Moodle will skip these grades: download a new worksheet, and grade again");
  }
}

}  // namespace arena
