#include <fmt/core.h>

#include <algorithm>

#include "base/terminal/console.hpp"
#include "base/text/words.hpp"
#include "grading/adjustments/adjustments.hpp"

namespace arena {
namespace {

using DecisionList = std::vector<const Decision*>;

// No clock is further than this from that of any other zone.
constexpr Duration zone_doubt = std::chrono::hours(26);

class RowAdjuster {
 public:
  // `own` has the nearest decision first. `teammates` may say more about the work that they share.
  RowAdjuster(const Rubric& rubric, Ledger& ledger, Grade& row, DecisionList own, DecisionList teammates)
      : rubric_(rubric),
        ledger_(ledger),
        row_(row),
        own_(std::move(own)),
        teammates_(std::move(teammates)),
        upload_(row.status == Status::missing ? "none" : row.provenance.upload_hash.substr(0, 8)) {}

  void run() {
    const Grade::Unadjusted before{row_.status, row_.reason, row_.late};
    tell_of_work();
    give_manual_points();
    if (row_.status != Status::missing) charge_for_delay();
    conclude(before);
    for (const Decision* decision : own_) {
      if (!decision->score && !decision->reason.empty()) add("reason", 0, "Reason: " + decision->reason);
      if (!decision->comment.empty()) add("comment", 0, decision->comment);
    }
    if (row_.status != before.status || row_.reason != before.reason || row_.late != before.late)
      row_.unadjusted = before;
    if (!upload_.empty()) ledger_.note_upload(row_.id, upload_);
  }

 private:
  template <class Has>
  const Decision* own_with(Has has) const {
    const auto found =
        std::ranges::find_if(own_, [&](const Decision* one) { return bool(std::invoke(has, *one)); });
    return found == own_.end() ? nullptr : *found;
  }

  // The student's own, or else what their teammates agree on. `fact` gives an optional.
  template <class Fact>
  const Decision* shared_with(Fact fact) const {
    if (const Decision* own = own_with(fact)) return own;
    const Decision* found = nullptr;
    for (const Decision* theirs : teammates_) {
      if (!std::invoke(fact, *theirs)) continue;
      if (found != nullptr && std::invoke(fact, *found) != std::invoke(fact, *theirs)) return nullptr;
      found = theirs;
    }
    return found;
  }

  void add(const std::string& kind, Points points, const std::string& reason) {
    row_.adjustments.push_back({kind, points, reason});
  }

  void ask(const std::string& question, const std::string& answer) {
    questions_.push_back(question);
    requests_.push_back(fmt::format("{}; add {}", question, answer));
  }

  // Flags a decision that was made before this upload came. `presumed` is what a new one is taken to be for.
  void check_age(const Decision& decision, const std::string& matter, const std::string& said,
                 const std::string& presumed = "") {
    std::string made_for = ledger_.upload_behind(row_.id, matter, said);
    if (made_for.empty()) made_for = presumed.empty() ? upload_ : presumed;
    if (decision.for_submission == upload_) made_for = upload_;
    if (upload_.empty()) return;
    ledger_.note(row_.id, matter, said, made_for);
    if (made_for == upload_ || row_.status == Status::missing) return;
    row_.attention.push_back(
        fmt::format("`{}: {}` at {} was decided before this submission came, and still counts; change it, or "
                    "confirm it with for_submission: \"{}\"",
                    matter, said, decision.key.where(), upload_));
  }

  void tell_of_work() {
    if (const std::string& teammate = row_.provenance.same_as; !teammate.empty()) {
      add("same_as", 0, "Graded on the work that " + teammate + " handed in");
      ledger_.note(row_.id, "same_as", teammate, upload_);
    }
    const Decision* use = shared_with(
        [](const Decision& one) { return one.use.empty() ? std::nullopt : std::optional(one.use); });
    if (!row_.provenance.file_meant.empty())
      add("use", 0, row_.provenance.file_meant + " is taken as the bot");
    if (use == nullptr) return;
    if (use->use == row_.provenance.file_meant) {
      check_age(*use, "use", use->use);
    } else {
      row_.attention.push_back(fmt::format("`use: {}` at {} has no effect on the submission that is graded",
                                           use->use, use->key.where()));
    }
  }

  void give_manual_points() {
    std::vector<std::string> lacking;
    for (TestResult& test : row_.tests) {
      if (!test.is_manual) continue;
      const Decision* given = shared_with([&](const Decision& one) {
        return one.points.contains(test.name) ? std::optional(one.points.at(test.name)) : std::nullopt;
      });
      test.awaits_points = given == nullptr;
      test.score = given == nullptr ? 0 : given->points.at(test.name);
      test.passed = given != nullptr && test.score == test.max_score;
      if (given != nullptr) check_age(*given, test.name + " in points", format_points(test.score));
      if (given == nullptr) lacking.push_back(text::in_quotes(test.name));
    }
    if (lacking.empty()) return;
    ask("no points have been given for " + text::joined(lacking),
        "points: {" + text::joined(lacking, ": N, ") + ": N}");
  }

  // Moodle's own word comes before its clock, whose zone it does not name.
  std::optional<Duration> platforms_delay() {
    const std::optional<Duration> by_clock = rubric_.deadline.delay_of(row_.provenance.time);
    if (!row_.late) return by_clock;
    if (*row_.late) return row_.provenance.late_by;
    if (by_clock > zone_doubt) {
      row_.attention.push_back(
          fmt::format("the worksheet calls the work on time, but dates it {} after `due`; to charge for "
                      "that, add late_by",
                      text::spelled_duration(by_clock.value_or(Duration{}))));
    }
    return Duration{};
  }

  void charge_for_delay() {
    const Decision* stated = shared_with(&Decision::late_by);
    const std::optional<Duration> delay = stated != nullptr ? stated->late_by : platforms_delay();
    if (stated != nullptr) check_age(*stated, "late_by", text::spelled_duration(delay.value_or(Duration{})));
    const Decision* granted = own_with(&Decision::extension);
    const Duration extension = granted != nullptr ? granted->extension.value_or(Duration{}) : Duration{};
    if (granted != nullptr) add("extension", 0, "An extension of " + text::spelled_duration(extension));
    if (delay) row_.late = *delay > extension;

    const Deadline& deadline = rubric_.deadline;
    const bool is_charged = deadline.penalty > 0 && row_.late == true && row_.earned();
    if (is_charged && !delay && (deadline.per || granted != nullptr))
      return ask("the work came late, and it is not known by how much", "late_by, as in late_by: 26h");
    std::string words = !delay                 ? "Late"
                        : *delay == Duration{} ? "On time"
                                               : "Late by " + text::spelled_duration(*delay);
    if (delay > Duration{} && granted != nullptr)
      words += row_.late == true ? ", " + text::spelled_duration(delay.value_or(extension) - extension) +
                                       " past the extension"
                                 : ", within the extension";
    if (!is_charged) {
      if (stated != nullptr || (granted != nullptr && delay > Duration{})) add("late", 0, words);
      return;
    }
    const std::int64_t share = deadline.share_lost(delay ? *delay - extension : Duration(1));
    const Points penalty = row_.max_score * share / whole_share;
    const Points earned = row_.earned().value_or(0);
    add("late", -std::min(penalty, earned),
        fmt::format("{}: {} of {} points{}", words, format_share(share), format_points(row_.max_score),
                    penalty > earned ? ", as far as they were earned" : ""));
  }

  void conclude(const Grade::Unadjusted& before) {
    if (const Decision* set = own_with(&Decision::score)) {
      const Points score = set->score.value_or(0);
      const Points otherwise = row_.score().value_or(0);
      // Whoever set it had seen the last grading, and not an upload that came since.
      const std::string last = ledger_.last_upload(row_.id);
      check_age(*set, "score", format_points(score) + ", reason: " + set->reason, last == "none" ? "" : last);
      add("score", score - otherwise,
          fmt::format("The score is set to {}: {}", format_points(score), set->reason));
      if (!row_.score()) {
        row_.unadjusted = before;
        row_.status = Status::graded;
        row_.reason.clear();
      }
    } else if (!questions_.empty()) {
      row_.status = Status::needs_review;
      row_.reason = text::joined(questions_, "; ");
      row_.attention.insert(row_.attention.end(), requests_.begin(), requests_.end());
    } else if (row_.status == Status::needs_review) {
      row_.attention.push_back(row_.reason + "; add use: FILE, same_as: ID, or a score with its reason");
    }
  }

  const Rubric& rubric_;
  Ledger& ledger_;
  Grade& row_;
  DecisionList own_, teammates_;
  std::string upload_;  // empty in a row that an earlier version stored
  std::vector<std::string> questions_, requests_;
};

DecisionList decisions_under(const Decisions& decisions, const std::vector<std::string>& keys) {
  DecisionList found;
  for (const std::string& key : keys) {
    const Decision* decision = decisions.find(key);
    if (decision != nullptr && std::ranges::count(found, decision) == 0) found.push_back(decision);
  }
  return found;
}

void warn_of_unknown_times(const Rubric& rubric, const std::vector<Grade>& grades) {
  const auto is_unknown = [](const Grade& row) { return row.earned() && !row.late; };
  const auto unknown = std::ranges::count_if(grades, is_unknown);
  if (rubric.deadline.penalty == 0 || unknown == 0) return;
  const Provenance& example = std::ranges::find_if(grades, is_unknown)->provenance;
  console::warn(fmt::format("nothing tells whether {} handed in on time, so no penalty is taken; {}",
                            text::counted(unknown, "student"),
                            example.layout == "moodle"
                                ? "Moodle says so in the worksheet, which --gradebook takes"
                            : example.time ? "give the rubric a `due`"
                                           : "late_by in the adjustments says who was late"));
}

}  // namespace

void adjust_grades(const Decisions& decisions, const Rubric& rubric, Ledger& ledger,
                   std::vector<Grade>& grades) {
  std::map<std::string, std::vector<std::string>> teams;
  for (const Grade& row : grades) teams[team_of(row.id, row.provenance)].push_back(row.id);
  std::set<const Decision*> applied;
  for (Grade& row : grades) {
    const DecisionList own =
        decisions_under(decisions, {row.id, row.provenance.same_as, group_key(row.provenance.team)});
    applied.insert(own.begin(), own.end());
    RowAdjuster(rubric, ledger, row, own, decisions_under(decisions, teams[team_of(row.id, row.provenance)]))
        .run();
    if (!row.provenance.team.empty()) ledger.note_upload(group_key(row.provenance.team), "");
  }
  for (const auto& [key, decision] : decisions.by_key) {
    if (!applied.contains(&decision))
      console::warn(fmt::format("{}: {} has no row in this grading, so this waits", decision.key.where(),
                                text::in_quotes(key)));
  }
  warn_of_unknown_times(rubric, grades);
}

}  // namespace arena
