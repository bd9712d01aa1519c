#include "grading/class_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/config/yaml.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "grading/grade_json.hpp"
#include "grading/grade_sheets.hpp"
#include "grading/next_steps.hpp"
#include "grading/returned_feedback.hpp"
#include "grading/roll.hpp"
#include "grading/similarity_hints.hpp"
#include "grading/store/exports.hpp"
#include "grading/store/history.hpp"

namespace arena {
namespace {

// Whoever has turned a test visible or hidden does not expect other marks.
bool keeps_other_cases(const Rubric& rubric) {
  std::vector<bool> are_hidden;
  for (const RubricTest& test : rubric.tests) {
    if (!test.is_manual()) are_hidden.push_back(test.visibility != Visibility::visible);
  }
  return are_hidden != rubric.cases.uses_hidden_seed;
}

std::string hash_of_class(const Download& download) {
  Digest digest;
  for (const Submission& one : download.submissions)
    digest.add(one.id).add(team_of(one.id, one.provenance)).add(one.sources ? one.sources->hash() : "");
  return digest.hex();
}

// Otherwise the merge would quietly play the whole class itself.
void require_facts(const GradingShard& shard, const ShardFacts& facts, const fs::path& out) {
  const std::string fact = fact_that_differs(shard, facts);
  if (fact.empty()) return;
  throw InputError(fmt::format("cannot merge: {} has another {} than a grading into {} has here and now",
                               shard.folder.string(), fact, out.string()));
}

std::string feedback_name(const std::string& id) { return "feedback/" + text::file_name_for(id) + ".txt"; }

Marks marks_by_person(const GradingRecord& record, const std::vector<Grade>& grades) {
  Marks marks;
  for (const Grade& row : grades) marks[record.classmates().at(row.id).person] = mark_of(row);
  return marks;
}

// The beginnings of the sources of an upload in which no bot could be chosen.
std::vector<SourceFile> candidates_in(const Submission& submission) {
  constexpr std::size_t most_files = 8;
  constexpr std::size_t most_bytes = 8 * kibibyte;
  std::vector<SourceFile> files;
  if (submission.sources || !submission.upload) return files;
  for (const SourceFile& file : *submission.upload) {
    if (!is_source_name(file.name) || files.size() == most_files) continue;
    const std::string code = text::decode(file.contents());
    files.push_back({file.name, code.substr(0, most_bytes) + (code.size() > most_bytes ? "…" : "")});
  }
  return files;
}

// A team is compared once, under the first id of those who handed the work in.
std::vector<similarity::Work> classmates_works(const GradingRecord& record, const PlayedClass& played,
                                               const std::vector<Grade>& grades, Reporter& reporter) {
  std::map<std::string, const Sources*> at_hand;
  for (const Played& student : played.students) {
    if (student.sources != nullptr) at_hand[student.row.submission_hash] = student.sources;
  }
  std::vector<similarity::Work> works;
  std::set<std::string> teams;
  for (const Grade& row : grades) {
    if (row.submission_hash.empty() || row.status == Status::arena_error ||
        std::ranges::count(grades, row.provenance.same_as, &Grade::id) > 0 ||
        !teams.insert(team_of(row.id, row.provenance)).second)
      continue;
    if (at_hand.contains(row.submission_hash)) {
      works.push_back({row.id, at_hand.at(row.submission_hash)->files});
    } else if (auto sources = record.sources(row.submission_hash)) {
      works.push_back({row.id, std::move(sources->files)});
    } else {
      reporter.warn(row.id + " is left out of similarity.csv: the files that were graded are lost");
    }
  }
  return works;
}

// It would tell the next grading to go on without the file that this one names.
void remove_empty_adjustments(const fs::path& out, const fs::path& named) {
  const fs::path usual = out / adjustments_name;
  std::error_code absent;
  if (!fs::equivalent(usual, named, absent) && config::is_blank_file(usual)) fs::remove(usual);
}

}  // namespace

ClassJob::ClassJob(GradingRequest request, Reporter& reporter)
    : request_(std::move(request)),
      reporter_(reporter),
      out_(grading_folder_path(request_)),
      gradebook_(read_gradebook(request_, out_)),
      folder_(out_, request_.shard),
      record_(out_),
      rubric_(read_rubric_to_grade(request_.rubric, record_.cases)) {
  for (const std::string& note : rubric_.notes) reporter.note(note);
  const OtherGradings others = other_gradings(request_, out_, rubric_, reporter);
  decisions_ = read_adjustments(request_, rubric_, record_, others, reporter);
  download_ = read_class(request_, rubric_, gradebook_, decisions_, record_, others, reporter);
  only_ = read_only_ids(request_, download_);
  for (const fs::path& path : request_.compare_with)
    std::ranges::move(read_works(path), std::back_inserter(other_works_));
  for (const auto& warnings : {request_.protections.warnings(), rubric_.warnings, record_.warnings})
    reporter.warn_of_each(warnings);
}

std::vector<fs::path> ClassJob::secrets() const {
  std::vector<fs::path> paths = rubric_.files;
  paths.insert(paths.end(), {request_.submissions, out_});
  for (const auto& file : {request_.gradebook, request_.adjustments, request_.groups}) {
    if (file) paths.push_back(*file);
  }
  std::ranges::copy(request_.compare_with, std::back_inserter(paths));
  for (const GradingShard& shard : request_.merged) paths.push_back(shard.folder);
  return with_secrets_of(*rubric_.game, paths);
}

ShardFacts ClassJob::facts_of_games(const BotFactory& factory) const {
  Digest compilers;
  for (const auto& [language, compiler] : compilers_for(rubric_, factory)) compilers.add(compiler);
  return {{"version of the arena", std::string(installation::version())},
          {"rubric", rubric_.cases.settings},
          {"secret for the hidden tests (see the rubric's .secret file)", sha256(rubric_.cases.secret)},
          {"game, opponent or choice of cases", rubric_.fingerprint},
          {"number of games (a folder from before version 1.3 keeps its own)",
           rubric_.cases.plays_one_set ? "one set" : "any"},
          {"compiler or Python", compilers.hex()},
          {"sandbox (see `arena doctor`)", request_.protections.json()}};
}

void ClassJob::play() {
  BotFactory factory(request_.protections, secrets(), request_.exposure);
  if (keeps_other_cases(rubric_))
    reporter_.note(
        "The tests keep their cases from the earlier grading. Another --out would give them new ones, by "
        "their visibility.");
  match_ = call_roll(record_, decisions_, !only_.empty(), gradebook_, download_);
  if (!only_.empty()) require_rows_to_keep(record_, rubric_, decisions_, only_, match_);
  // Only the merge knows whose earlier upload still counts.
  if (request_.shard)
    std::erase_if(download_.submissions, [](const Submission& one) { return one.provenance.is_absent; });
  for (Submission& submission : download_.submissions) refuse_other_languages(rubric_, submission);

  // A bad opponent is the rubric's fault, and refused. A failure of the machine becomes every student's row.
  std::optional<std::string> rubric_failure;
  try {
    prepare_opponents(rubric_, factory, request_.jobs, reporter_);
  } catch (const MachineError& error) {
    if (request_.shard || !request_.merged.empty()) throw;
    rubric_failure = error.what();
  }

  std::vector<fs::path> shard_folders(request_.merged.size());
  std::ranges::transform(request_.merged, shard_folders.begin(), &GradingShard::folder);
  if (!request_.merged.empty()) require_facts(request_.merged[0], facts_of_games(factory), out_);

  folder_.make();
  if (request_.shard) {
    shard_ = {out_, *request_.shard, request_.options, facts_of_games(factory)};
    shard_.facts.emplace_back("class, or other submissions", hash_of_class(download_));
    write_grading_shard(shard_);
  }
  record_.begin(rubric_.title, rubric_.cases);
  played_ = play_class({rubric_, rubric_failure, factory, record_, only_, request_.jobs, reporter_,
                        request_.shard, shard_folders},
                       download_.submissions);
}

// The merge tries again whoever the arena has failed here.
PlayedClass ClassJob::grade_shard() {
  play();
  shard_.is_finished = true;
  write_grading_shard(shard_);
  for (const Played& student : played_.students) {
    if (student.row.status == Status::arena_error)
      reporter_.warn(fmt::format("the arena failed for {}: {}", student.row.id, student.row.reason));
  }
  return played_;
}

std::vector<Grade> ClassJob::grade() {
  play();
  for (const Played& student : played_.students) grades_.push_back(student.row);
  add_sites_roster(download_, gradebook_, rubric_, decisions_, match_, grades_);
  if (gradebook_) add_roster(match_, rubric_, grades_, reporter_);
  keep_missing_rows(record_, rubric_, decisions_, match_, !gradebook_ && !only_.empty(), grades_);
  adjust_grades(decisions_, rubric_, match_, record_, grades_, reporter_);
  if (gradebook_ && gradebook_->platform() == "canvas" && !request_.individual_grades)
    held_back_ = hold_back_groups(match_, grades_);
  for (Grade& row : grades_) {
    if (match_.full_names.contains(row.id)) row.name = match_.full_names.at(row.id);
    const auto own = std::ranges::find(download_.submissions, row.id, &Submission::id);
    if (row.status == Status::needs_review && own != download_.submissions.end())
      row.candidates = candidates_in(*own);
  }
  std::vector<Grade> asked = grades_;
  std::erase_if(asked, [&](const Grade& row) { return !only_.empty() && !only_.contains(row.id); });
  return asked;
}

FilledGradebook ClassJob::fill_gradebook() const {
  if (!gradebook_) return {};
  std::vector<GradebookEntry> entries;
  for (const Grade& row : grades_) {
    const std::optional<Points> score = row.score();
    if (!score || !match_.ids.contains(row.id) || held_back_.contains(row.id)) continue;
    entries.push_back({match_.ids.at(row.id), as_number(*score), as_number(row.max_score),
                       feedback_text(rubric_.title, student_copy(row, request_.reveal)),
                       text::printable(rubric_.title)});
  }
  FilledGradebook filled = gradebook_->fill(entries);
  if (!filled.has_new_grades)
    filled.warnings.push_back("no grade went into " + (out_ / "gradebook.csv").string());
  return filled;
}

Grading ClassJob::describe_grading(const std::string& grades_json, const std::string& gradebook) const {
  const Grading& last = record_.last;
  const std::string worksheet = gradebook_ ? gradebook_->edition() : "";
  Grading grading{
      .number = last.number + 1,
      .time = text::format_moment(now_in_utc()),
      .grades = record_.record().keep(grades_json),
      .gradebook = gradebook_ ? record_.record().keep(gradebook) : "",
      .worksheet = worksheet.empty() ? last.worksheet : worksheet,
      .adjustments_file = request_.adjustments ? fs::absolute(*request_.adjustments).string() : "",
      .full_marks = {{"", rubric_.total()}}};
  for (const RubricTest& test : rubric_.tests) {
    if (test.is_manual()) grading.full_marks[test.name] = test.points;
  }
  return grading;
}

void ClassJob::export_rows(Staging& staging) const {
  staging.add("grades.csv", grades_csv(rubric_, grades_));
  staging.add("junit.xml", grades_junit(rubric_, grades_));
  std::set<std::string> unlisted = all_ids(record_.record());
  for (const Grade& row : grades_) {
    unlisted.erase(row.id);
    staging.add(feedback_name(row.id), feedback_text(rubric_.title, student_copy(row, request_.reveal)));
  }
  // It would be sent to whoever has that id now.
  for (const std::string& id : unlisted) staging.remove(feedback_name(id));
  std::vector<similarity::Work> works = classmates_works(record_, played_, grades_, reporter_);
  const SimilarityFiles similar = similarity_files(*rubric_.game, grades_, std::move(works), other_works_);
  staging.add("similarity.csv", similar.csv);
  staging.add("similarity.json", similar.json);
}

// Also after a grading that was stored, and cut off before it had moved the file.
void ClassJob::set_old_gradebook_aside(const Grading& grading, Staging& staging) const {
  if (!fs::is_regular_file(out_ / "gradebook.csv")) return;
  const std::string bytes = read_file(out_ / "gradebook.csv", 1024 * mebibyte);
  bool was_filled = false;
  bool is_outdated = false;
  for (const std::string hash = sha256(bytes); const Grading& earlier : record_.gradings()) {
    is_outdated = earlier.gradebook != hash && (is_outdated || (was_filled && earlier.has_changes));
    was_filled = was_filled || earlier.gradebook == hash;
  }
  if (!is_outdated && !grading.has_changes) return;
  const std::string aside = new_history_name(record_, "gradebook", ".csv");
  staging.move("gradebook.csv", aside);
  reporter_.note("gradebook.csv had the earlier marks, and is now " + aside +
                 "; give --gradebook to fill it in again.");
}

bool ClassJob::publish() {
  const std::string json = grades_json(rubric_, request_.protections, grades_);
  const FilledGradebook filled = fill_gradebook();
  const FeedbackZip zip =
      feedback_zip(rubric_, grades_, request_.reveal, gradebook_ ? gradebook_->platform() : "", match_);

  const Transaction transaction(record_.record().database());
  record_.store_people();
  for (const Played& student : played_.students) {
    if (student.row.status != Status::missing) record_.add_work(student.row, student.basis, student.sources);
  }
  const std::vector<Change> changes =
      changes_between(record_.marks_of(record_.last.number), marks_by_person(record_, grades_));
  Grading grading = describe_grading(json, filled.bytes);
  grading.has_changes = !changes.empty();
  if (grading.has_changes && !record_.last.grades.empty())
    grading.earlier_grades = new_history_name(record_, "grades", ".json");
  record_.add_grading(grading, grades_);

  Staging staging(out_);
  staging.add("grades.json", json);
  staging.add("feedback.zip", zip.bytes);
  export_rows(staging);
  export_history(record_, staging);
  export_sources(record_, staging);
  if (gradebook_) {
    staging.add("gradebook.csv", filled.bytes);
  } else {
    set_old_gradebook_aside(grading, staging);
  }
  if (request_.adjustments) remove_empty_adjustments(out_, *request_.adjustments);
  transaction.commit();
  const std::vector<std::string> unwritten = staging.put_in_place();

  if (const std::string account = account_of(changes); !account.empty()) reporter_.note(account);
  for (const auto& warnings : {unwritten, zip.warnings}) reporter_.warn_of_each(warnings);
  reporter_.note(text::printable("Grades and feedback are in " + out_.string()));
  reporter_.warn_of_each(filled.warnings);
  tell_who_needs_attention(grades_, decisions_.file, reporter_);
  if (played_.arena_failed && std::ranges::count(grades_, Status::arena_error, &Grade::status) > 0)
    reporter_.note(
        "The arena failed for the students marked arena_error. The same command tries them again.");
  if (gradebook_ && filled.has_new_grades)
    tell_how_to_upload(*gradebook_, rubric_, out_, zip.platform == gradebook_->platform(),
                       record_.last.worksheet, reporter_);
  return !played_.arena_failed && unwritten.empty();
}

}  // namespace arena
