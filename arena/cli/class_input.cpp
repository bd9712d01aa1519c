#include "cli/class_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/system/errors.hpp"
#include "base/terminal/console.hpp"
#include "base/text/escape.hpp"
#include "grading/people.hpp"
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

// Without --out, each download has a folder of its own. These are the others of this assignment.
std::vector<EarlierGrading> other_gradings(const Arguments& arguments, const fs::path& out,
                                           const Rubric& rubric) {
  std::vector<EarlierGrading> others;
  if (arguments.has("--out")) return others;
  const std::string name = out.filename().string();
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(out.parent_path(), absent)) {
    const std::string other = entry.path().filename().string();
    if (other == name || other.size() != name.size() ||
        !other.starts_with(rubric.files[0].stem().string() + '-'))
      continue;
    EarlierGrading earlier = read_earlier_grading(entry);
    if (earlier.title.empty() || earlier.title == rubric.title ||
        earlier.cases.settings == rubric.cases.settings)
      others.push_back(std::move(earlier));
  }
  return others;
}

void refuse_unread_decisions(const Arguments& arguments, const fs::path& out, const Rubric& rubric) {
  std::error_code absent;
  if (fs::exists(out / "adjustments.yml", absent))
    throw InputError((out / "adjustments.yml").string() +
                     ": rename this adjustments.yaml, so that it is read");
  for (const EarlierGrading& other : other_gradings(arguments, out, rubric)) {
    const fs::path usual = other.folder / "adjustments.yaml";
    const bool has_usual = fs::exists(usual, absent) && !fs::is_empty(usual, absent);
    if (!has_usual && other.ledger.adjustments_file.empty()) continue;
    throw InputError(fmt::format(
        "{} holds decisions for this assignment, which a new folder would lose. To go on with that grading, "
        "add --out {}; for another class, give --out a new folder",
        has_usual ? usual.string() : other.ledger.adjustments_file, text::shell_word(other.folder.string())));
  }
}

}  // namespace

// A file that was named once must not be forgotten in silence.
Decisions read_adjustments(const Arguments& arguments, const Rubric& rubric, EarlierGrading& grading) {
  const fs::path& out = grading.folder;
  const fs::path usual = out / "adjustments.yaml";
  const fs::path file = arguments.has("--adjustments") ? arguments.value("--adjustments")->path() : usual;
  std::error_code absent;
  const bool exists = arguments.has("--adjustments") || fs::exists(fs::symlink_status(file, absent));
  const std::string earlier = std::exchange(
      grading.ledger.adjustments_file, arguments.has("--adjustments") ? fs::absolute(file).string() : "");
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
  if (!exists) refuse_unread_decisions(arguments, out, rubric);
  return exists ? read_decisions(file, rubric) : Decisions{file};
}

Download read_class(const Arguments& arguments, const Rubric& rubric,
                    const std::optional<Gradebook>& gradebook, const Decisions& decisions,
                    EarlierGrading& earlier) {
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
  if (download.layout == "moodle" && !gradebook)
    require_groups_again(earlier, "their worksheet with --gradebook");
  if (download.layout == "canvas" && !arguments.has("--groups"))
    require_groups_again(earlier, "--groups again");
  Roll roll;
  const RosterMatch match = gradebook ? gradebook->match(download.submissions) : RosterMatch{};
  if (gradebook) {
    roll.without_submission = match.without_submission;
    roll.gradebook_ids = match.ids;
    if (match.ids.empty()) {
      console::warn(match.warnings);
      throw InputError(
          fmt::format("{}: no submission matches a row of this gradebook, so nothing was graded. Check that "
                      "both files are from one assignment, or leave out --gradebook.{}",
                      arguments.text("--gradebook"), layout ? "" : "\nAlso, " + layout_advice(download)));
    }
  }
  for (const EarlierGrading& other : other_gradings(arguments, earlier.folder, rubric))
    require_same_people(other, {download, match}, decisions);
  if (const std::int64_t followed = follow_people(earlier, {download, match}, decisions)) {
    if (arguments.has("--only"))
      throw InputError(
          "--only: students' ids have changed since the last grading; grade the whole class, without --only");
    console::note(fmt::format("Followed to a new id: {}.", text::counted(followed, "student")));
  }
  settle_submissions(decisions, roll, earlier, download);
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
