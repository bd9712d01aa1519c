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
  std::vector<Concern> lines;
  std::map<std::string, int> counts;
  for (const Grade& grade : grades) {
    for (const auto& [cause, words] : grade.attention) {
      lines.push_back(
          {cause, text::printable("  " + grade.who() + ": " + words.substr(0, words.find('\n')))});
      ++counts[cause];
    }
  }
  // What the whole class has must not push the rest out.
  std::ranges::stable_sort(lines, {}, [&](const Concern& line) { return counts[line.cause]; });
  if (lines.empty()) return;
  reporter.note(text::printable("For your attention; decisions go in " + adjustments.string() + ':'));
  for (const Concern& line : std::span(lines).first(std::min(lines.size(), most_listed)))
    reporter.note(line.words);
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
