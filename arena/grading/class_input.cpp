#include "grading/class_input.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "grading/adjustments/site_decisions.hpp"
#include "grading/people.hpp"
#include "platforms/groups.hpp"
#include "platforms/starter.hpp"

namespace arena {
namespace {

void share_by_groups_file(const fs::path& file, const Decisions& decisions, Download& download,
                          Reporter& reporter) {
  std::set<std::string> yielded;
  for (const auto& [id, decision] : decisions.by_key) {
    if (!decision.same_as.empty()) yielded.insert(id);
  }
  if (download.layout == site_layout)
    throw InputError("--groups is for Canvas; a site has the groups of its roster");
  if (download.layout == "moodle")
    throw InputError(
        "--groups is for Canvas; Moodle's worksheet names the groups, so give that with --gradebook");
  if (!share_within_groups(read_groups(file), yielded, download))
    reporter.warn(file.string() + ": no member of these groups has a submission in this download");
}

void refuse_unread_decisions(const fs::path& out, const OtherGradings& others) {
  if (is_there(out / "adjustments.yml"))
    throw InputError((out / "adjustments.yml").string() +
                     ": rename this adjustments.yaml, so that it is read");
  for (const GradingRecord& other : others) {
    const fs::path usual = other.folder() / adjustments_name;
    const bool has_usual = config::is_filled_in(usual);
    if (!has_usual && other.last.adjustments_file.empty()) continue;
    throw InputError(fmt::format(
        "{} holds decisions for this assignment, which a new folder would lose. To go on with that grading, "
        "add --out {}; for another class, give --out a new folder",
        has_usual ? usual.string() : other.last.adjustments_file, text::shell_word(other.folder().string())));
  }
}

}  // namespace

// The same rubric and download give the same folder, so the same command goes on where it stopped.
fs::path grading_folder_path(const GradingRequest& request) {
  const auto real = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  const fs::path submissions = real(request.submissions);
  if (request.out) {
    const fs::path uploads = holds_site(submissions) ? site_uploads(submissions) : submissions;
    if (is_within(real(*request.out), uploads) || real(*request.out) == submissions)
      throw InputError(
          "--out lies inside the submissions, where it would be taken for a student; choose another folder");
    return *request.out;
  }
  const std::string both = Digest().add(real(request.rubric).string()).add(submissions.string()).hex();
  const fs::path folder = fs::path("grades") / (request.rubric.stem().string() + '-' + both.substr(0, 6));
  return is_within(real(folder), submissions) ? submissions.parent_path() / folder : folder;
}

std::optional<Gradebook> read_gradebook(const GradingRequest& request, const fs::path& folder) {
  if (!request.gradebook && request.column) throw InputError("--column needs --gradebook FILE");
  if (!request.gradebook) return std::nullopt;
  if (std::error_code absent; fs::equivalent(*request.gradebook, folder / "gradebook.csv", absent)) {
    throw InputError(fmt::format(
        "--gradebook: {} is what the grading writes; give the platform's export, from another place",
        (folder / "gradebook.csv").string()));
  }
  return Gradebook::read(*request.gradebook, request.column);
}

OtherGradings other_gradings(const GradingRequest& request, const fs::path& out, const Rubric& rubric,
                             Reporter& reporter) {
  OtherGradings others;
  if (request.out) return others;
  const std::string name = out.filename().string();
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(out.parent_path(), absent)) {
    const std::string other = entry.path().filename().string();
    if (other == name || other.size() != name.size() ||
        !other.starts_with(request.rubric.stem().string() + '-'))
      continue;
    if (access((entry.path() / ".").c_str(), X_OK) != 0 && errno == EACCES) {
      reporter.warn(entry.path().string() +
                    " is closed to you, so this grading does not know of its decisions");
      continue;
    }
    const GradingRecord& found = others.emplace_back(entry.path());
    if (!found.title.empty() && found.title != rubric.title && found.cases.settings != rubric.cases.settings)
      others.pop_back();
  }
  return others;
}

// A file that was named once must not be forgotten in silence.
Decisions read_adjustments(const GradingRequest& request, const Rubric& rubric, const GradingRecord& record,
                           const OtherGradings& others, Reporter& reporter) {
  const fs::path& out = record.folder();
  const fs::path usual = out / adjustments_name;
  const fs::path file = request.adjustments.value_or(usual);
  std::error_code absent;
  const bool exists = request.adjustments || is_there(file);
  const std::string& earlier = record.last.adjustments_file;
  if (!earlier.empty() && !request.adjustments && !config::is_blank_file(usual) &&
      !fs::equivalent(usual, earlier, absent)) {
    throw InputError(
        fmt::format("the last grading into {} had --adjustments {}; give that again, or {}", out.string(),
                    text::shell_word(earlier),
                    exists ? "--adjustments " + text::shell_word(usual.string()) + " to use that instead"
                           : "an empty " + usual.string() + " to go on without"));
  }
  if (!exists) refuse_unread_decisions(out, others);
  Decisions decisions{file};
  if (exists) decisions.by_key = read_decisions(config::load_yaml(file), scale_of(rubric));
  if (!fs::equivalent(usual, file, absent) && config::is_filled_in(usual))
    reporter.warn(usual.string() + " is not read, since --adjustments names another file");
  if (holds_site(request.submissions)) {
    add_sites_decisions(SiteFolder(request.submissions), rubric, record, decisions);
    return decisions;
  }
  for (const auto& [key, decision] : decisions.by_key) {
    if (decision.upload)
      decision.written.at("upload").fail("`upload` is for the folder of a site, which keeps every upload");
  }
  return decisions;
}

Download read_class(const GradingRequest& request, const Rubric& rubric,
                    const std::optional<Gradebook>& gradebook, const Decisions& decisions,
                    GradingRecord& record, const OtherGradings& others, Reporter& reporter) {
  Download download = holds_site(request.submissions)
                          ? read_sites_class(SiteFolder(request.submissions), rubric, decisions)
                          : read_download(request.submissions, request.layout, rubric.loading_limits().files);
  for (Submission& submission : download.submissions) {
    use_entry(submission, rubric.entry);
    if (rubric.languages.size() > 1) pass_over_starter(*rubric.game, submission);
  }
  if (gradebook) gradebook->share_among_members(download);
  if (request.groups) share_by_groups_file(*request.groups, decisions, download, reporter);
  reporter.warn_of_each(download.warnings);
  if (download.layout == "moodle" && !gradebook)
    require_groups_again(record, "their worksheet with --gradebook");
  if (download.layout == "canvas" && !request.groups) require_groups_again(record, "--groups again");
  Roll roll;
  const RosterMatch match = gradebook ? gradebook->match(download.submissions) : RosterMatch{};
  if (request.gradebook) {
    roll.without_submission = match.without_submission;
    roll.gradebook_ids = match.ids;
    if (match.ids.empty()) {
      reporter.warn_of_each(match.warnings);
      throw InputError(fmt::format(
          "{}: no submission matches a row of this gradebook, so nothing was graded. Check that both files "
          "are from one assignment, or leave out --gradebook.{}",
          request.gradebook->string(),
          request.layout.empty() && download.layout != site_layout ? "\nAlso, " + layout_advice(download)
                                                                   : ""));
    }
  }
  for (const GradingRecord& other : others) require_same_people(other, {download, match}, decisions);
  if (const std::int64_t followed = follow_people(record, {download, match}, decisions)) {
    if (!request.only.empty())
      throw InputError(
          "--only: students' ids have changed since the last grading; grade the whole class, without --only");
    reporter.note(fmt::format("Followed to a new id: {}.", text::counted(followed, "student")));
  }
  settle_submissions(decisions, roll, record, download, reporter);
  return download;
}

std::set<std::string> read_only_ids(const GradingRequest& request, const Download& download) {
  std::vector<std::string> ids(download.submissions.size());
  std::ranges::transform(download.submissions, ids.begin(), &Submission::id);
  std::set<std::string> only;
  for (const std::string& id : request.only) {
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

}  // namespace arena
