#include "cli/class_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "grading/grading_folder.hpp"
#include "platforms/groups.hpp"
#include "platforms/starter.hpp"

namespace arena::cli {
namespace {

void share_by_groups_file(const Arguments& arguments, const Decisions& decisions, Download& download) {
  std::set<std::string> yielded;
  for (const auto& [id, decision] : decisions.by_key) {
    if (!decision.same_as.empty()) yielded.insert(id);
  }
  if (download.layout == "moodle")
    throw InputError(
        "--groups is for Canvas; Moodle's worksheet names the groups, so give that with --gradebook");
  if (!share_within_groups(read_groups(arguments.text("--groups")), yielded, download))
    console::warn(arguments.text("--groups") +
                  ": no member of these groups has a submission in this download");
}

// Without --out, each download has a folder of its own.
void look_for_unread_decisions(const Arguments& arguments, const fs::path& out, const Rubric& rubric) {
  std::error_code absent;
  if (fs::exists(out / "adjustments.yml", absent))
    throw InputError((out / "adjustments.yml").string() +
                     ": rename this adjustments.yaml, so that it is read");
  if (arguments.has("--out")) return;
  for (const fs::directory_entry& other : fs::directory_iterator(out.parent_path(), absent)) {
    if (other.path().filename().string().starts_with(rubric.files[0].stem().string() + '-') &&
        fs::exists(other.path() / "adjustments.yaml", absent)) {
      console::warn(fmt::format(
          "the decisions in {0}/adjustments.yaml are not read; to go on with that grading, add --out {0}",
          text::shell_word(other.path().string())));
    }
  }
}

}  // namespace

// A file that was named once must not be forgotten in silence.
Decisions read_adjustments(const Arguments& arguments, const fs::path& out, const Rubric& rubric,
                           Ledger& ledger) {
  const fs::path usual = out / "adjustments.yaml";
  const fs::path file = arguments.has("--adjustments") ? arguments.value("--adjustments")->path() : usual;
  std::error_code absent;
  const bool exists = arguments.has("--adjustments") || fs::exists(fs::symlink_status(file, absent));
  const std::string earlier = std::exchange(
      ledger.adjustments_file, arguments.has("--adjustments") ? fs::absolute(file).string() : "");
  if (!earlier.empty() && !arguments.has("--adjustments") && fs::file_size(usual, absent) != 0 &&
      !fs::equivalent(usual, earlier, absent)) {
    throw InputError(
        fmt::format("the last grading into {} had --adjustments {}; give that again, or {}", out.string(),
                    text::shell_word(earlier),
                    exists ? "--adjustments " + text::shell_word(usual.string()) + " to use that instead"
                           : "an empty " + usual.string() + " to go on without"));
  }
  if (fs::exists(usual, absent) && !fs::equivalent(usual, file, absent))
    console::warn(usual.string() + " is not read, since --adjustments names another file");
  if (!exists) look_for_unread_decisions(arguments, out, rubric);
  return exists ? read_decisions(file, rubric) : Decisions{file};
}

Download read_class(const Arguments& arguments, const Rubric& rubric,
                    const std::optional<Gradebook>& gradebook, const Decisions& decisions,
                    const Ledger& ledger, const fs::path& out) {
  const auto layout = arguments.value("--layout");
  Download download =
      read_download(arguments.text("SUBMISSIONS"), layout ? layout_names[layout->choice(layout_names)] : "");
  for (Submission& submission : download.submissions) {
    use_entry(submission, rubric.entry);
    if (rubric.languages.size() > 1) pass_over_starter(*rubric.game, submission);
  }
  if (gradebook) gradebook->share_among_members(download);
  if (arguments.has("--groups")) share_by_groups_file(arguments, decisions, download);
  console::warn(download.warnings);
  Roll roll{.graded_before = graded_ids(out)};
  if (gradebook) {
    const RosterMatch match = gradebook->match(download.submissions);
    roll.without_submission = match.without_submission;
    roll.gradebook_ids = match.ids;
    if (match.ids.empty()) {
      console::warn(match.warnings);
      throw InputError(
          fmt::format("{}: no submission matches a row of this gradebook, so nothing was graded. Check that "
                      "both files are "
                      "from one assignment, or leave out --gradebook.{}",
                      arguments.text("--gradebook"), layout ? "" : "\nAlso, " + layout_advice(download)));
    }
  }
  settle_submissions(decisions, roll, ledger, download);
  return download;
}

std::set<std::string> read_only_ids(const Arguments& arguments, const Download& download) {
  if (!arguments.has("--only")) return {};
  std::vector<std::string> ids;
  ids.reserve(download.submissions.size());
  for (const Submission& submission : download.submissions) ids.push_back(submission.id);
  std::set<std::string> only;
  for (const std::string& id : arguments.given.at("--only")) {
    const auto named = std::ranges::find(download.submissions, id, &Submission::id);
    if (named == download.submissions.end()) {
      throw InputError(fmt::format("--only: no submission has the id {}; {}", text::in_quotes(id),
                                   text::suggestion(id, ids)));
    }
    for (const Submission& other : download.submissions) {
      if (team_of(other.id, other.provenance) == team_of(id, named->provenance)) only.insert(other.id);
    }
  }
  return only;
}

}  // namespace arena::cli
