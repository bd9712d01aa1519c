#include "grading/class_grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <tuple>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/installation.hpp"
#include "base/system/parallel.hpp"
#include "base/terminal/console.hpp"
#include "base/terminal/progress.hpp"
#include "base/text/words.hpp"
#include "grading/class_rank.hpp"
#include "grading/marking.hpp"
#include "grading/people.hpp"
#include "platforms/groups.hpp"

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

void copy_doubts(const Grade& from, Grade& to) {
  if (from.tests.size() != to.tests.size()) return;
  for (std::size_t place = 0; place < to.tests.size(); ++place)
    to.tests[place].doubt = from.tests[place].doubt;
}

// One student, in the course of a grading.
struct Candidate {
  const Submission* submission;
  std::optional<Grade> row;
  std::optional<Bot> bot;  // if it plays in the tournament of the class
  std::string code;
  bool is_kept = false;
  bool is_outdated = false;
  bool has_final_mark = false;  // from an earlier grading, which a failure in this one leaves as it is
  std::string failure;
};

class ClassGrader {
 public:
  ClassGrader(const ClassJob& job, const std::vector<Submission>& submissions) : job_(job) {
    std::map<std::string, std::size_t> places;
    for (const Submission& submission : submissions) {
      const auto [place, fresh] =
          places.emplace(team_of(submission.id, submission.provenance), teams_.size());
      if (fresh) teams_.emplace_back();
      teams_[place->second].push_back(students_.size());
      students_.push_back({&submission});
    }
    // Without a compiler, each student's own build says so.
    for (const Runtime* language : job.rubric.languages) {
      job.factory.builder(*language).expect_sources(teams_.size());
      failure_of([&] { compilers_[language->key] = job.factory.builder(*language).version(); });
    }
  }

  GradedClass run() {
    prepare_rubric();
    {
      Progress progress("Grading", std::ssize(students_));
      parallel_for_with_waits(
          teams_.size(), job_.jobs,
          [&](std::size_t team, const GiveUpPlace& on_sleep) {
            std::optional<SavedGrade> teams_grade;
            for (const std::size_t member : teams_[team]) {
              Candidate& student = students_[member];
              if (const auto failure = failure_of([&] { take(student, teams_grade, on_sleep); }))
                fail(student, *failure);
              progress.advance();
            }
          },
          [&] { progress.draw(); });
    }
    tell_of_kept_rows();
    if (job_.rubric.has_ranking()) rank();
    GradedClass graded;
    for (Candidate& student : students_) {
      graded.arena_failed = graded.arena_failed || !student.failure.empty();
      if (!student.row) continue;
      if (!student.failure.empty() && student.row->status != Status::arena_error)
        console::warn(fmt::format("the mark of {} stands, but {}", student.row->id, student.failure));
      graded.grades.push_back(*std::move(student.row));
    }
    return graded;
  }

 private:
  // A bad opponent is the rubric's fault. A failure of the machine becomes every student's row.
  void prepare_rubric() {
    try {
      prepare_opponents(job_.rubric, job_.factory, job_.jobs);
    } catch (const MachineError& error) {
      rubric_failure_ = error.what();
    }
  }

  // Of the sources' hash, or else of the reason for review.
  std::string basis_of(const std::string& work) const {
    Digest digest;
    digest.add(job_.rubric.fingerprint);
    for (const auto& [language, compiler] : compilers_) digest.add(compiler);
    digest.add(installation::version()).add(job_.factory.sandbox.protections().json());
    return digest.add(work).hex();
  }

  static std::string work_of(const Grade& row) {
    return row.submission_hash.empty() ? row.reason : row.submission_hash;
  }

  void fail(Candidate& student, const std::string& reason) const {
    student.failure = reason;
    student.bot.reset();
    if (student.has_final_mark) return;
    if (!student.row) student.row = blank_grade(job_.rubric, *student.submission);
    blame_arena(*student.row, reason);
  }

  void take(Candidate& student, std::optional<SavedGrade>& teams_grade, const GiveUpPlace& on_sleep) {
    const Submission& submission = *student.submission;
    const bool is_passed_over = job_.only.empty() ? submission.provenance.is_absent && !submission.sources &&
                                                        submission.review_reason.empty()
                                                  : !job_.only.contains(submission.id);
    if (!is_passed_over || !pass_over(student)) grade(student, teams_grade, on_sleep);
    if (!job_.rubric.has_ranking() || !student.row) return;
    const Grade& row = *student.row;
    if (row.status != Status::graded || !row.reason.empty() || student.bot) return;
    const std::optional<Sources>& given = submission.sources;
    prepare(student, given && given->hash() == row.submission_hash ? *given : job_.folder.kept_sources(row));
    if (student.bot->fault)
      throw MachineError("the bot, which had built before, " + student.bot->fault->cause);
  }

  void prepare(Candidate& student, const Sources& sources) const {
    student.bot = job_.factory.prepare(sources);
    student.code = hash_of_code(sources);
  }

  // A team's work is played once, for its first member.
  void grade(Candidate& student, std::optional<SavedGrade>& teams_grade, const GiveUpPlace& on_sleep) {
    if (rubric_failure_) throw MachineError(*rubric_failure_);
    const Submission& submission = *student.submission;
    Grade& row = student.row.emplace(blank_grade(job_.rubric, submission));
    const std::string basis = basis_of(work_of(row));
    const SavedGrade* stored = job_.folder.earlier.find_saved(submission.id);
    std::optional<SavedGrade> saved = stored != nullptr ? std::optional(*stored) : std::nullopt;
    student.is_kept = saved && saved->basis == basis && !job_.only.contains(submission.id) &&
                      reweigh(job_.rubric, saved->grade);
    // Only Moodle's worksheet tells how late an upload was, and it may not be given every time.
    if (saved && !row.late && row.provenance.odd_status.empty() && row.provenance.layout == "moodle" &&
        saved->grade.provenance.upload_hash == row.provenance.upload_hash) {
      const Provenance& known = saved->grade.provenance;
      std::tie(row.late, row.provenance.late_by, row.provenance.time, row.provenance.odd_status) =
          std::tie(saved->grade.late, known.late_by, known.time, known.odd_status);
    }
    const bool is_shared = teams_grade && teams_grade->basis == basis;
    if (is_shared || student.is_kept) {
      const Grade& known = is_shared ? teams_grade->grade : saved->grade;
      std::tie(row.status, row.reason, row.tests, row.compiler, row.advice) =
          std::tie(known.status, known.reason, known.tests, known.compiler, known.advice);
    } else if (submission.sources) {
      prepare(student, *submission.sources);
      row.compiler = compilers_.at(student.bot->program.runtime->key);
      mark(job_.rubric, job_.factory, *student.bot, as_handed_in(*submission.sources), row, 1, on_sleep);
      if (student.bot->fault) student.bot.reset();
    }
    teams_grade = {basis, row};
    // The mark is right even if it cannot be stored.
    student.failure = failure_of([&] {
                        job_.folder.save({basis, row});
                        if (submission.sources) job_.folder.keep_sources(submission.id, *submission.sources);
                      }).value_or("");
  }

  // Gives a student whom --only does not name the row that the folder has. False if they need a new one.
  bool pass_over(Candidate& student) const {
    const Submission& submission = *student.submission;
    const Grade given = blank_grade(job_.rubric, submission);
    const bool is_absent = work_of(given).empty();
    const SavedGrade* saved = job_.folder.earlier.find_saved(submission.id);
    const auto published = job_.folder.earlier.published.find(submission.id);
    std::optional<Grade> row;
    if (published != job_.folder.earlier.published.end()) row = without_adjustments(published->second);
    // Only the published row has the rank, but after an interruption the saved one is newer.
    bool is_final = row && row->status != Status::arena_error && row->status != Status::missing;
    if (saved != nullptr && !(is_final && work_of(*row) == work_of(saved->grade) &&
                              row->rubric_hash == saved->grade.rubric_hash)) {
      row = saved->grade;
      is_final = false;
    }
    const bool was_graded = row && (saved != nullptr || is_final);
    const bool is_same_work = was_graded && (is_absent || work_of(*row) == work_of(given));
    const Provenance earlier = saved != nullptr ? saved->grade.provenance : Provenance{};
    if (!is_absent && !is_same_work) {
      // A rank needs the whole class, and another group's row is not this student's.
      if (was_graded ? earlier.team != submission.provenance.team : job_.rubric.has_ranking()) return false;
      if (!was_graded)
        console::warn(submission.id + " has not been graded yet, and --only does not name them");
    }
    if (!row) return true;
    if (saved != nullptr) copy_doubts(saved->grade, *row);
    // Version 1.0 recorded no layout, and wrote false where it did not know.
    if (earlier.layout.empty() && row->late == false) row->late.reset();
    const bool has_news = is_same_work && (submission.late || !row->late);
    if (has_news) row->late = submission.late;
    row->provenance = has_news ? submission.provenance : earlier;
    row->provenance.is_absent = submission.provenance.is_absent;
    if (is_same_work) row->name = submission.name;
    student.row = row;
    student.has_final_mark = is_final;
    student.is_kept = was_graded;
    student.is_outdated = was_graded && (!is_same_work || row->rubric_hash != job_.rubric.sha256 ||
                                         (saved != nullptr && saved->basis != basis_of(work_of(*row))));
    return true;
  }

  void tell_of_kept_rows() const {
    if (const auto kept = std::ranges::count_if(students_, &Candidate::is_kept))
      console::note(fmt::format("Kept the earlier results of {}.", text::counted(kept, "student")));
    if (const auto outdated = std::ranges::count_if(students_, &Candidate::is_outdated)) {
      console::warn(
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
      killed = rank_class(job_.rubric, contenders, job_.factory.sandbox, job_.folder.path(), job_.jobs);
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
      console::warn(fmt::format("the class is ranked without {}, so ranks may change when they take part",
                                text::joined(left_out)));
    }
  }

  const ClassJob& job_;
  std::vector<Candidate> students_;
  std::vector<std::vector<std::size_t>> teams_;   // places among the students
  std::map<std::string, std::string> compilers_;  // by language
  std::optional<std::string> rubric_failure_;
};

bool has_row(const std::vector<Grade>& grades, const std::string& id) {
  return std::ranges::find(grades, id, &Grade::id) != grades.end();
}

// Also matches the rows that it adds, which an adjustment may give a score.
void add_roster(RosterMatch& match, const Rubric& rubric, std::vector<Grade>& grades) {
  const std::string note = "Not in the gradebook.";
  console::warn(match.warnings);
  for (Grade& grade : grades) {
    std::erase(grade.notes, note);
    if (match.ids.contains(grade.id)) continue;
    grade.notes.push_back(note);
    grade.attention.emplace_back("no row of the gradebook is theirs for certain, so the mark is not in it");
  }
  for (const RosterEntry& student : match.without_submission) {
    console::warn(
        fmt::format("{} ({}) is in the gradebook, but has no submission", student.name, student.id));
    // A classmate's id from another platform may be the same number.
    grades.push_back({(has_row(grades, student.id) ? "gradebook-" : "") + student.id, student.name,
                      Status::missing, "on the roster, but with no submission", rubric.total()});
    match.ids[grades.back().id] = student.id;
  }
}

// One to whom a person gave a score stays also when no gradebook has them.
void keep_missing_rows(const ClassJob& job, bool keeps_all, GradedClass& graded) {
  for (const auto& [id, published] : job.folder.earlier.published) {
    Grade row = without_adjustments(published);
    const bool has_handed_in = std::ranges::count(std::views::values(graded.match.ids), id) > 0;
    if (row.status != Status::missing || has_row(graded.grades, id) || has_handed_in ||
        job.decisions.withdraws(id) || !(keeps_all || published.score()))
      continue;
    row.late.reset();
    row.max_score = job.rubric.total();
    graded.grades.push_back(row);
  }
}

void require_rows_to_keep(const ClassJob& job, const RosterMatch& match) {
  for (const auto& [id, row] : job.folder.earlier.published) {
    if (job.rubric.has_ranking() && row.earned() && row.rubric_hash != job.rubric.sha256)
      throw InputError(
          "--only: the others' ranks are from another rubric; grade the whole class, without --only");
  }
  for (const std::string& id : job.only) {
    if (job.decisions.withdraws(id))
      throw InputError("--only: " + text::in_quotes(id) + " is withdrawn in " + job.decisions.file.string());
    if (!match.rivals.contains(id)) continue;
    throw InputError(
        fmt::format("--only: {0} and {1} are one student in the gradebook; name the new work {1}, so that it "
                    "replaces the old",
                    text::in_quotes(id), text::in_quotes(match.rivals.at(id))));
  }
}

// Makes the download the class: with those whom it lacks, and without those who have left.
RosterMatch call_roll(const ClassJob& job, Download& download, const std::optional<Gradebook>& gradebook) {
  std::vector<Submission>& students = download.submissions;
  const auto matched = [&] { return gradebook ? gradebook->match(students) : RosterMatch{}; };
  const RosterMatch of_present = matched();
  for (Submission& absent : absentees(job.folder, {download, of_present}, job.decisions, !job.only.empty()))
    put_submission(students, std::move(absent));
  const RosterMatch of_all = matched();
  std::erase_if(students, [&](const Submission& student) {
    const auto rival = of_all.rivals.find(student.id);
    const bool has_new_id = student.provenance.is_absent && rival != of_all.rivals.end() &&
                            of_present.ids.contains(rival->second);
    const bool has_left =
        job.decisions.withdraws(student.id) || job.decisions.withdraws(group_key(student.provenance.team)) ||
        (of_all.ids.contains(student.id) && job.decisions.withdraws(of_all.ids.at(student.id)));
    if (has_left) job.folder.earlier.ledger.note(student.id, "withdrawn", "true", "any upload");
    return has_new_id || has_left;
  });
  RosterMatch match = matched();
  std::erase_if(match.without_submission, [&](const RosterEntry& student) {
    return job.decisions.withdraws(student.id) ||
           std::ranges::count(std::views::values(of_all.ids), student.id) > 0;
  });
  return match;
}

}  // namespace

GradedClass grade_class(const ClassJob& job, Download& download, const std::optional<Gradebook>& gradebook) {
  const RosterMatch match = call_roll(job, download, gradebook);
  if (!job.only.empty()) require_rows_to_keep(job, match);
  for (Submission& submission : download.submissions) refuse_other_languages(job.rubric, submission);
  job.folder.begin(job.rubric.cases);
  GradedClass graded = ClassGrader(job, download.submissions).run();
  graded.match = match;
  if (gradebook) add_roster(graded.match, job.rubric, graded.grades);
  keep_missing_rows(job, !gradebook && !job.only.empty(), graded);
  return graded;
}

void refuse_other_languages(const Rubric& rubric, Submission& submission) {
  // A stored row with no sources is known by its reason, so under a rubric for C++ alone that keeps its
  // words.
  if (std::string& reason = submission.review_reason;
      !submission.provenance.is_absent && reason.starts_with(no_source_reason)) {
    reason = rubric.languages.contains(&python_runtime) ? reason + "; " + rubric.accepted_languages()
                                                        : text::replaced(reason, " or Python file (.py)", "");
  }
  if (!submission.sources || rubric.languages.contains(&runtime_of(*submission.sources))) return;
  submission.review_reason = fmt::format("the bot is in {}, but {}", runtime_of(*submission.sources).name,
                                         rubric.accepted_languages());
  submission.sources.reset();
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

void blame_arena(Grade& grade, const std::string& reason) {
  grade.status = Status::arena_error;
  grade.reason = reason;
  grade.tests.clear();
}

}  // namespace arena
