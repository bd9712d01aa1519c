#include "grading/class_grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/system/parallel.hpp"
#include "base/text/progress.hpp"
#include "base/text/words.hpp"
#include "grading/class_rank.hpp"
#include "grading/marking.hpp"
#include "platforms/starter.hpp"

namespace arena {
namespace {

// Runs the step, and gives the reason if the arena failed in it.
template <class Step>
std::optional<std::string> failure_of(Step step) {
  try {
    step();
    return std::nullopt;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  }
}

void copy_tests(const Grade& from, Grade& to) {
  std::tie(to.status, to.reason, to.tests, to.compiler, to.advice) =
      std::tie(from.status, from.reason, from.tests, from.compiler, from.advice);
  to.build_notes = from.build_notes;
  for (const std::string& note : from.build_notes) add_note(to.notes, note);
}

// Only Moodle's worksheet tells how late an upload was, and it may not be given every time.
void keep_lateness(const Grade& earlier, Grade& row) {
  const Provenance& known = earlier.provenance;
  Provenance& given = row.provenance;
  if (row.late || !given.odd_status.empty() || given.layout != "moodle" ||
      known.upload_hash != given.upload_hash)
    return;
  std::tie(row.late, given.late_by, given.time, given.odd_status) =
      std::tie(earlier.late, known.late_by, known.time, known.odd_status);
}

const std::string& work_of(const Grade& row) {
  return row.submission_hash.empty() ? row.provenance.upload_hash : row.submission_hash;
}

bool is_work_of(const Grade& row, const Submission& submission) {
  if (submission.sources) return row.submission_hash == submission.sources->hash();
  // The record may know only the beginning of an upload's hash, or none of it.
  return row.submission_hash.empty() &&
         submission.provenance.upload_hash.starts_with(row.provenance.upload_hash);
}

// One student, in the course of a grading.
struct Candidate {
  const Submission* submission;
  const Classmate* known;
  std::optional<Grade> row;
  std::string basis;
  std::optional<Bot> bot;  // if it plays in the tournament of the class
  std::string code;
  bool is_anothers = false;  // another shard's, and here only as an opponent
  bool is_kept = false;
  bool is_played = false;
  bool is_outdated = false;
  bool has_final_mark = false;  // from an earlier grading, which a failure in this one leaves as it is
  std::string failure;

  // Null unless the row is for the submission's.
  const Sources* sources() const {
    const std::optional<Sources>& given = submission->sources;
    return row && given && given->hash() == row->submission_hash ? &*given : nullptr;
  }
};

class ClassGrader {
 public:
  ClassGrader(const ClassPlay& job, const std::vector<Submission>& submissions)
      : job_(job), compilers_(compilers_for(job.rubric, job.factory)) {
    std::map<std::string, std::size_t> places;
    for (const Submission& submission : submissions) {
      const auto [place, fresh] =
          places.emplace(team_of(submission.id, submission.provenance), teams_.size());
      if (fresh) teams_.emplace_back();
      teams_[place->second].push_back(students_.size());
      students_.push_back({&submission, job.record.find(submission.id)});
      // Dealt like cards.
      students_.back().is_anothers =
          job.shard && static_cast<int>(place->second) % job.shard->count != job.shard->index - 1;
    }
    for (const fs::path& folder : job.shard_folders) {
      for (const GradingRecord shard(folder); const auto& [id, one] : shard.classmates()) {
        if (one.work && one.work->status != Status::arena_error) from_shards_[{id, one.basis}] = *one.work;
      }
    }
  }

  PlayedClass run() {
    {
      Progress progress(job_.reporter, "Grading", std::ssize(students_));
      parallel_for_with_waits(
          teams_.size(), job_.jobs,
          [&](std::size_t team, const GiveUpPlace& on_sleep) {
            std::optional<Played> teams_work;
            for (const std::size_t member : teams_[team]) {
              Candidate& student = students_[member];
              if (const auto failure = failure_of([&] { take(student, teams_work, on_sleep); }))
                fail(student, *failure);
              progress.advance();
            }
          },
          [&] { progress.draw(); });
    }
    tell_of_kept_rows();
    if (job_.rubric.has_ranking()) rank();
    PlayedClass graded;
    for (Candidate& student : students_) {
      graded.arena_failed = graded.arena_failed || !student.failure.empty();
      if (!student.row || (student.is_anothers && student.failure.empty())) continue;
      if (!student.failure.empty() && student.row->status != Status::arena_error)
        job_.reporter.warn(fmt::format("the mark of {} stands, but {}", student.row->id, student.failure));
      graded.students.push_back({*student.row, student.basis, student.sources()});
    }
    return graded;
  }

 private:
  std::string basis_of(const Grade& row) const {
    Digest digest;
    digest.add(job_.rubric.fingerprint);
    for (const auto& [language, compiler] : compilers_) digest.add(compiler);
    digest.add(installation::version()).add(job_.factory.sandbox.protections().json());
    return digest.add(work_of(row)).hex();
  }

  void fail(Candidate& student, const std::string& reason) const {
    student.failure = reason;
    student.bot.reset();
    if (student.has_final_mark) return;
    if (!student.row) student.row = blank_grade(job_.rubric, *student.submission);
    blame_arena(*student.row, reason);
  }

  void take(Candidate& student, std::optional<Played>& teams_work, const GiveUpPlace& on_sleep) {
    if (student.is_anothers) return take_as_opponent(student);
    const Submission& submission = *student.submission;
    const bool is_passed_over = job_.only.empty() ? submission.provenance.is_absent && !submission.sources &&
                                                        submission.review_reason.empty()
                                                  : !job_.only.contains(submission.id);
    if (!is_passed_over || !pass_over(student)) grade(student, teams_work, on_sleep);
    if (!job_.rubric.has_ranking() || !student.row) return;
    const Grade& row = *student.row;
    if (row.status != Status::graded || !row.reason.empty() || student.bot) return;
    const std::optional<Sources> sources =
        student.sources() != nullptr ? submission.sources : job_.record.sources(row.submission_hash);
    if (!sources) throw InputError("the files that were graded are lost");
    prepare(student, *sources);
    if (student.bot->fault)
      throw MachineError("the bot, which had built before, " + student.bot->fault->cause);
  }

  void take_as_opponent(Candidate& student) const {
    if (!job_.rubric.has_ranking() || !student.submission->sources) return;
    student.row = blank_grade(job_.rubric, *student.submission);
    prepare(student, *student.submission->sources);
    if (why_unplayable(job_.rubric, job_.factory, *student.bot, {})) student.bot.reset();
  }

  std::optional<Grade> result_from_shard(const Candidate& student) const {
    const auto found = from_shards_.find({student.submission->id, student.basis});
    if (found == from_shards_.end()) return std::nullopt;
    Grade row = found->second;
    return row.rubric_hash == job_.rubric.sha256 || reweigh(job_.rubric, row) ? std::optional(row)
                                                                              : std::nullopt;
  }

  void prepare(Candidate& student, const Sources& sources) const {
    student.bot = job_.factory.prepare(sources);
    student.code = hash_of_code(sources);
  }

  // A team's work is played once, for its first member.
  void grade(Candidate& student, std::optional<Played>& teams_work, const GiveUpPlace& on_sleep) {
    if (job_.rubric_failure) throw MachineError(*job_.rubric_failure);
    const Submission& submission = *student.submission;
    const Classmate& known = *student.known;
    Grade& row = student.row.emplace(blank_grade(job_.rubric, submission));
    student.basis = basis_of(row);
    std::optional<Grade> earlier = known.work;
    student.is_kept = earlier && earlier->status != Status::arena_error && known.basis == student.basis &&
                      !job_.only.contains(submission.id) && reweigh(job_.rubric, *earlier);
    if (earlier) keep_lateness(*earlier, row);
    if (submission.sources) {
      if (teams_work && teams_work->basis == student.basis) {
        copy_tests(teams_work->row, row);
      } else if (earlier && student.is_kept) {
        copy_tests(*earlier, row);
      } else if (const std::optional<Grade> from_shard = result_from_shard(student)) {
        copy_tests(*from_shard, row);
      } else {
        student.is_played = true;
        prepare(student, *submission.sources);
        // It has none if a package is missing, which loading the bot then tells.
        if (const auto compiler = compilers_.find(student.bot->program.runtime->key);
            compiler != compilers_.end())
          row.compiler = compiler->second;
        mark(job_.rubric, job_.factory, *student.bot,
             as_handed_in(job_.rubric, *submission.sources, submission.provenance.layout), row, 1,
             {on_sleep});
        if (student.bot->fault) student.bot.reset();
      }
    }
    teams_work = {row, student.basis};
    // The mark is right even if it cannot be stored.
    if (!student.is_kept)
      student.failure =
          failure_of([&] { job_.record.keep_work(row, student.basis, student.sources()); }).value_or("");
  }

  // Gives a student whom --only does not name the row that the record has. False if they need a new one.
  bool pass_over(Candidate& student) const {
    const Submission& submission = *student.submission;
    const Classmate& known = *student.known;
    const bool is_absent = !submission.sources && submission.review_reason.empty();
    const bool was_graded = known.work && known.work->status != Status::arena_error;
    const bool is_same_work = was_graded && (is_absent || is_work_of(*known.work, submission));
    if (!is_absent && !is_same_work) {
      // A rank needs the whole class, and another group's row is not this student's.
      if (was_graded ? known.work->provenance.team != submission.provenance.team : job_.rubric.has_ranking())
        return false;
      if (!was_graded)
        job_.reporter.warn(submission.id + " has not been graded yet, and --only does not name them");
    }
    if (!known.work) {
      if (known.is_listed) student.row = missing_grade(job_.rubric, known.student);
      return true;
    }
    Grade& row = student.row.emplace(*known.work);
    if (is_same_work && (submission.late || !row.late))
      std::tie(row.late, row.provenance) = std::tie(submission.late, submission.provenance);
    row.provenance.is_absent = submission.provenance.is_absent;
    if (is_same_work) row.name = submission.name;
    student.basis = known.basis;
    student.has_final_mark = was_graded && known.is_work_published;
    student.is_kept = was_graded;
    student.is_outdated = was_graded && (!is_same_work || row.rubric_hash != job_.rubric.sha256 ||
                                         known.basis != basis_of(row));
    return true;
  }

  void tell_of_kept_rows() const {
    if (const auto kept = std::ranges::count_if(students_, &Candidate::is_kept))
      job_.reporter.note(fmt::format("Kept the earlier results of {}.", text::counted(kept, "student")));
    if (const auto played = std::ranges::count_if(students_, &Candidate::is_played);
        played > 0 && !job_.shard_folders.empty())
      job_.reporter.note(
          fmt::format("Played the tests of {} whose work no shard has.", text::counted(played, "student")));
    if (const auto outdated = std::ranges::count_if(students_, &Candidate::is_outdated)) {
      job_.reporter.warn(
          fmt::format("{} had been graded with another rubric, submission, compiler, sandbox or version of "
                      "the arena; grade the whole class without --only to regrade them",
                      text::counted(outdated, "student")));
    }
  }

  // A group plays once, under the id of its first member.
  void rank() {
    std::vector<Contender> contenders;
    std::map<std::string, const Grade*> leaders;
    std::vector<std::pair<Grade*, const Grade*>> followers;
    std::vector<std::string> left_out;
    for (Candidate& student : students_) {
      if (!student.row) continue;
      Grade& row = *student.row;
      if (!student.bot) {
        if (row.status == Status::arena_error || (student.has_final_mark && !student.failure.empty()))
          left_out.push_back(row.id);
        continue;
      }
      const auto [leader, is_first] =
          leaders.emplace(row.submission_hash + team_of(row.id, student.submission->provenance), &row);
      if (is_first) {
        contenders.push_back({&row, *student.bot, student.code});
      } else {
        followers.emplace_back(&row, leader->second);
      }
    }
    RankFailures killed;
    const auto failure = failure_of([&] {
      killed = rank_class({job_.rubric, job_.factory.sandbox, job_.record.folder(), job_.jobs, job_.reporter,
                           job_.shard, job_.shard_folders},
                          contenders);
    });
    if (failure) {
      for (Candidate& student : students_) {
        if (student.bot) fail(student, "the class could not be ranked: " + *failure);
      }
      return;
    }
    for (const auto& [follower, leader] : followers) follower->tests = leader->tests;
    for (Candidate& student : students_) {
      if (!student.bot || !killed.contains(student.bot->program.file)) continue;
      fail(student, killed.at(student.bot->program.file));
      left_out.push_back(student.row->id);
    }
    if (!left_out.empty() && !contenders.empty()) {
      job_.reporter.warn(fmt::format(
          "the class is ranked without {}, so ranks may change when they take part", text::joined(left_out)));
    }
  }

  const ClassPlay& job_;
  std::map<std::string, std::string> compilers_;  // by language
  std::vector<Candidate> students_;
  std::vector<std::vector<std::size_t>> teams_;                       // places among the students
  std::map<std::pair<std::string, std::string>, Grade> from_shards_;  // by id and basis
};

}  // namespace

PlayedClass play_class(const ClassPlay& play, const std::vector<Submission>& submissions) {
  return ClassGrader(play, submissions).run();
}

// Without a compiler, each student's own build says so.
std::map<std::string, std::string> compilers_for(const Rubric& rubric, const BotFactory& factory) {
  std::map<std::string, std::string> compilers;
  for (const Runtime* language : rubric.languages)
    failure_of([&] {
      compilers[language->key] = factory.builder(*language).version(rubric.loading_limits().packages);
    });
  return compilers;
}

void refuse_other_languages(const Rubric& rubric, Submission& submission) {
  if (submission.lacks_source) submission.review_reason += "; " + rubric.accepted_languages();
  if (!submission.sources || rubric.accepts(runtime_of(*submission.sources))) return;
  submission.review_reason = fmt::format("the bot is in {}, but {}", runtime_of(*submission.sources).name,
                                         rubric.accepted_languages());
  submission.sources.reset();
}

Submission read_upload(const Rubric& rubric, const fs::path& path) {
  Submission upload = read_submission(path, rubric.loading_limits().files);
  use_entry(upload, rubric.entry);
  if (rubric.languages.size() > 1) pass_over_starter(*rubric.game, upload);
  refuse_other_languages(rubric, upload);
  return upload;
}

Grade blank_grade(const Rubric& rubric, const Submission& submission) {
  return {.id = submission.id,
          .name = submission.name,
          .status = submission.sources ? Status::graded : Status::needs_review,
          .reason = submission.review_reason,
          .max_score = rubric.total(),
          .late = submission.late,
          .notes = submission.notes,
          .submission_hash = submission.sources ? submission.sources->hash() : "",
          .rubric_hash = rubric.sha256,
          .provenance = submission.provenance};
}

Grade missing_grade(const Rubric& rubric, const Student& student) {
  return {student.id, student.name, Status::missing, "on the roster, but with no submission", rubric.total()};
}

void blame_arena(Grade& grade, const std::string& reason) {
  grade.status = Status::arena_error;
  grade.reason = reason;
  grade.tests.clear();
}

}  // namespace arena
