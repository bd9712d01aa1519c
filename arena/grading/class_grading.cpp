#include "grading/class_grading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/class_rank.hpp"
#include "grading/marking.hpp"
#include "system/errors.hpp"
#include "system/hashing.hpp"
#include "system/installation.hpp"
#include "system/parallel.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "text/words.hpp"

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

class ClassGrader {
 public:
  ClassGrader(const ClassJob& job, const std::vector<Submission>& submissions)
      : job_(job), submissions_(submissions), rows_(submissions.size()), bots_(submissions.size()) {
    // Without a compiler, each student's own build says so.
    failure_of([&] { compiler_ = compiler_version(find_compiler()); });
  }

  std::vector<Grade> run() {
    prepare_rubric();
    {
      Progress progress("Grading", std::ssize(submissions_));
      parallel_for(
          submissions_.size(), job_.jobs,
          [&](std::size_t index) {
            rows_[index] = blank_grade(job_.rubric, submissions_[index]);
            if (const auto failure = failure_of([&] { grade(index); })) blame_arena(*rows_[index], *failure);
            progress.advance();
          },
          [&] { progress.draw(); });
    }
    if (kept_ > 0)
      console::note(fmt::format("Kept the earlier results of {}.", text::counted(kept_, "student")));
    if (outdated_ > 0) {
      console::warn(
          fmt::format("{} had been graded with another rubric, submission or compiler; run without --only to "
                      "regrade them",
                      text::counted(outdated_, "student")));
    }
    if (has_ranking()) rank();
    std::vector<Grade> grades;
    for (std::optional<Grade>& row : rows_) {
      if (row) grades.push_back(*std::move(row));
    }
    return grades;
  }

 private:
  // A bad opponent is the rubric's fault. A failure of the machine becomes every student's row.
  void prepare_rubric() {
    try {
      prepare_opponents(job_.rubric, job_.workshop, job_.jobs);
    } catch (const MachineError& error) {
      rubric_failure_ = error.what();
    }
  }

  bool has_ranking() const {
    return std::any_of(job_.rubric.tests.begin(), job_.rubric.tests.end(),
                       [](auto& test) { return test.ranking.has_value(); });
  }

  void grade(std::size_t index) {
    if (rubric_failure_) throw MachineError(*rubric_failure_);
    const Submission& submission = submissions_[index];
    const bool asked_for = job_.only.contains(submission.id);
    const bool passed_over = !job_.only.empty() && !asked_for;
    std::optional<Grade>& row = rows_[index];
    Digest digest;
    digest.add(job_.rubric.fingerprint)
        .add(compiler_)
        .add(installation::version())
        .add(job_.workshop.sandbox.protections().json());
    const std::string basis =
        digest.add(submission.sources ? submission.sources->hash() : submission.review_reason).hex();

    const std::optional<SavedGrade> saved = asked_for ? std::nullopt : job_.folder.saved(submission.id);
    if (saved && (saved->basis == basis || passed_over)) {
      ++kept_;
      outdated_ += saved->basis == basis ? 0 : 1;
      row = saved->grade;
      row->name = submission.name;
      row->late = submission.late;
    } else if (passed_over) {
      row.reset();
      return;
    } else {
      if (submission.sources) {
        row->compiler = compiler_;
        bots_[index] = job_.workshop.prepare(*submission.sources);
        mark(job_.rubric, job_.workshop, *bots_[index], local_name(*submission.sources), *row);
        job_.folder.keep_sources(submission.id, *submission.sources);
      }
      job_.folder.save({basis, *row});
    }
    const bool plays = submission.sources && row->status == Status::graded && row->reason.empty();
    if (plays && has_ranking() && !bots_[index]) bots_[index] = job_.workshop.prepare(*submission.sources);
  }

  void rank() {
    std::vector<Contender> contenders;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      if (!bots_[index] || bots_[index]->fault || rows_[index]->status != Status::graded) continue;
      contenders.push_back({&*rows_[index], *bots_[index]});
    }
    std::optional<std::string> failure;
    // A rank among part of the class would be a wrong grade.
    if (std::any_of(rows_.begin(), rows_.end(),
                    [](auto& row) { return !row || row->status == Status::arena_error; })) {
      failure = "some classmates are not graded yet";
    } else {
      failure = failure_of(
          [&] { rank_class(job_.rubric, contenders, job_.workshop.sandbox, job_.folder.path(), job_.jobs); });
    }
    for (const Contender& contender : contenders) {
      if (failure) blame_arena(*contender.grade, "the class could not be ranked: " + *failure);
    }
  }

  const ClassJob& job_;
  const std::vector<Submission>& submissions_;
  std::vector<std::optional<Grade>> rows_;
  std::vector<std::optional<Bot>> bots_;
  std::string compiler_;
  std::optional<std::string> rubric_failure_;
  std::atomic<std::int64_t> kept_{0}, outdated_{0};
};

}  // namespace

std::vector<Grade> grade_class(const ClassJob& job, const std::vector<Submission>& submissions) {
  return ClassGrader(job, submissions).run();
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
          .rubric_hash = rubric.sha256};
}

void blame_arena(Grade& grade, const std::string& reason) {
  grade.status = Status::arena_error;
  grade.reason = reason;
  grade.tests.clear();
}

void insist_on_protection(const Protections& protections, bool allowed) {
  if (!protections.wanted || allowed || (protections.protects_files() && protections.seccomp)) return;
  throw InputError(fmt::format(
      "Grading is refused here: {}\nAdd --allow-unprotected to go on all the same. `arena doctor` tells "
      "more.",
      protections.seccomp
          ? "without Landlock, a submission could read the rubric, its classmates' work and your other "
            "files. "
            "Grade as root in a container, or on a kernel with Landlock."
          : "without seccomp, a submission could use the network and signal your other programs."));
}

}  // namespace arena
