#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "grading/adjustments/adjustments.hpp"

namespace arena {
namespace {

using DecisionList = std::vector<const Decision*>;

constexpr auto no_upload = "none";

// No clock is further than this from that of any other zone.
constexpr Duration zone_doubt = std::chrono::hours(26);

std::string short_upload(bool has_work, const std::string& hash) {
  return has_work ? hash.substr(0, 8) : no_upload;
}

// An entry of the adjustments, and how it is quoted.
struct Decree {
  const Decision& decision;
  Matter matter;
  std::string value;
  std::string shown = value;

  bool is_from_site() const { return decision.from_site.contains({matter.key, matter.test}); }
  std::string words() const {
    return (matter.test.empty() ? "" : matter.test + " in ") + matter.key + ": " + shown;
  }
};

class RowAdjuster {
 public:
  // `own` has the nearest decision first. `teammates` may say more about the work that they share.
  RowAdjuster(const Rubric& rubric, const Grading& last, Classmate& classmate, Grade& row, DecisionList own,
              DecisionList teammates)
      : rubric_(rubric),
        last_(last),
        classmate_(classmate),
        row_(row),
        own_(std::move(own)),
        teammates_(std::move(teammates)),
        upload_(short_upload(row.status != Status::missing, row.provenance.upload_hash)) {}

  void run() {
    const Grade::Unadjusted before{row_.status, row_.reason, row_.late};
    tell_of_work();
    tell_of_doubts();
    give_manual_points();
    if (row_.status != Status::missing) charge_for_delay();
    conclude(before);
    for (const Decision* decision : own_) {
      if (!decision->score && !decision->reason.empty()) add("reason", 0, "Reason: " + decision->reason);
      if (!decision->comment.empty()) add("comment", 0, decision->comment);
    }
    if (row_.status != before.status || row_.reason != before.reason || row_.late != before.late)
      row_.unadjusted = before;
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

  void ask(const char* cause, const std::string& question, const std::string& answer) {
    questions_.push_back(question);
    requests_.push_back({cause, fmt::format("{}; add {}", question, answer)});
  }

  // Flags a decision that was made for another upload. One that is new is taken to be for `presumed`.
  void check_age(const Decree& decree, const std::string& presumed, const std::string& upload) {
    if (upload.empty()) return;
    std::string made_for = classmate_.basis_of(decree.matter, decree.value);
    if (made_for.empty()) made_for = presumed.empty() ? upload : presumed;
    if (decree.is_from_site()) made_for = decree.decision.site_saw_another_upload ? no_upload : upload;
    if (decree.decision.for_submission.starts_with(upload)) made_for = upload;
    classmate_.note(decree.matter, decree.value, made_for);
    if (made_for == upload || upload == no_upload) return;
    if (!decree.is_from_site()) return flag(decree, "was decided before this submission came", upload);
    row_.attention.push_back(
        {"A decision may be out of date", fmt::format("`{}` was recorded on the site for another upload, and "
                                                      "still counts; change it there, or save it again",
                                                      decree.words())});
  }

  // Whoever decided had seen the last grading, and not an upload that came since.
  void check_age(const Decree& decree) {
    const std::optional<Mark>& seen = classmate_.mark;
    const bool is_about_it = seen && (seen->has_work || decree.matter.key == "score");
    check_age(decree, is_about_it ? short_upload(seen->has_work, seen->upload_hash) : "", upload_);
  }

  // Flags points that were given on another scale. New ones are taken to be on the last grading's, if they
  // fit.
  void check_scale(const Decision& decision, const Matter& matter, Points given, Points most) {
    const Decree decree{decision, matter, format_points(given)};
    const std::string confirmation = upload_ + '-' + rubric_.sha256.substr(0, 4);
    std::string out_of = classmate_.basis_of(matter, decree.value);
    if (const auto last = last_.full_marks.find(matter.test);
        out_of.empty() && last != last_.full_marks.end() && given <= last->second)
      out_of = format_points(last->second);
    if (out_of.empty() || decision.for_submission == confirmation) out_of = format_points(most);
    classmate_.note(matter, decree.value, out_of);
    if (out_of == format_points(most)) return;
    flag(decree, fmt::format("was out of {} and is now out of {}", out_of, format_points(most)),
         confirmation);
  }

  void flag(const Decree& decree, const std::string& doubt, const std::string& confirmation) {
    row_.attention.push_back(
        {"A decision may be out of date",
         fmt::format(R"(`{}` at {} {}, and still counts; change it, or confirm it with for_submission: "{}")",
                     decree.words(), decree.is_from_site() ? "the site" : decree.decision.key.where(), doubt,
                     confirmation)});
  }

  void tell_of_work() {
    if (const std::string& teammate = row_.provenance.same_as; !teammate.empty()) {
      add("same_as", 0, "Graded on the work that " + teammate + " handed in");
      const std::string& own = row_.provenance.own_upload_hash;
      if (const Decision* joined = own_with([](const Decision& one) { return !one.same_as.empty(); }))
        check_age({*joined, {"same_as"}, teammate}, "", short_upload(!own.empty(), own));
    }
    const Decision* use = shared_with(
        [](const Decision& one) { return one.use.empty() ? std::nullopt : std::optional(one.use); });
    if (!row_.provenance.file_meant.empty())
      add("use", 0, row_.provenance.file_meant + " is taken as the bot");
    if (use == nullptr) return;
    if (use->use == row_.provenance.file_meant) {
      check_age({*use, {"use"}, use->use}, "", upload_);
    } else {
      row_.attention.push_back({"A decision may be out of date",
                                fmt::format("`use: {}` at {} has no effect on the submission that is graded",
                                            use->use, use->key.where())});
    }
  }

  void tell_of_doubts() {
    if (row_.provenance.is_absent) {
      row_.attention.push_back(
          {"Not in the last download",
           "the download lacks them, so their earlier upload counts; if they have left the class, add "
           "withdrawn: true"});
    }
    if (own_with(&Decision::site_chose_for_other_group) != nullptr) {
      row_.attention.push_back({"A decision may be out of date",
                                "their group has changed since an upload was chosen on the site; see there "
                                "which one counts, and save it again"});
    }
    if (const std::string& status = row_.provenance.odd_status; !status.empty())
      point_out("the work is graded, though its status on Moodle is " + text::in_quotes(status));
    for (const TestResult& test : row_.tests) {
      if (test.is_void()) {
        questions_.push_back(no_mark_reason(test));
        requests_.push_back(
            {"A test gave no mark", fmt::format("{}; mend the cause, or add a score with its reason: {}",
                                                no_mark_reason(test), test.doubt)});
      } else if (!test.doubt.empty()) {
        point_out(fmt::format("in {}, {}", text::in_quotes(test.name), test.doubt));
      }
    }
  }

  // For what needs no decision but a look.
  void point_out(const std::string& matter) {
    if (own_with([&](const Decision& one) { return one.for_submission.starts_with(upload_); }) != nullptr)
      return;
    row_.attention.push_back(
        {"A mark is in doubt",
         fmt::format(R"({}; to accept that, add for_submission: "{}")", matter, upload_)});
  }

  void give_manual_points() {
    std::vector<std::string> lacking;
    std::set<std::string> lenders;
    for (TestResult& test : row_.tests) {
      if (!test.is_manual) continue;
      const Decision* given = shared_with([&](const Decision& one) {
        return one.points.contains(test.name) ? std::optional(one.points.at(test.name)) : std::nullopt;
      });
      test.awaits_points = given == nullptr;
      test.score = given == nullptr ? 0 : given->points.at(test.name);
      test.passed = given != nullptr && test.score == test.max_score;
      if (given == nullptr) {
        lacking.push_back(text::in_quotes(test.name));
        continue;
      }
      check_age({*given, {"points", test.name}, format_points(test.score)});
      check_scale(*given, {"points", test.name, true}, test.score, test.max_score);
      if (std::ranges::count(own_, given) == 0) lenders.insert(given->key.text());
    }
    for (const std::string& teammate : lenders)
      add("same_as", 0, "With the manual points that were given to " + teammate);
    if (lacking.empty()) return;
    ask("Points to give by hand", "no points have been given for " + text::joined(lacking),
        "points: {" + text::joined(lacking, ": N, ") + ": N}");
  }

  // Moodle's own word comes before its clock, whose zone it does not name.
  std::optional<Delay> platforms_delay() {
    const std::optional<Delay> by_clock = rubric_.deadline.delay_of(row_.provenance.time);
    if (!row_.late) return by_clock;
    if (const std::optional<Duration>& stated = row_.provenance.late_by; *row_.late)
      return stated ? std::optional(rubric_.deadline.delay_by_moodle(*stated)) : std::nullopt;
    if (by_clock && by_clock->least > zone_doubt) {
      row_.attention.push_back(
          {"The lateness is unclear",
           fmt::format("the worksheet calls the work on time, but dates it {} after `due`; to charge for "
                       "that, add late_by",
                       text::spelled_duration(by_clock->stated))});
    }
    return Delay{};
  }

  std::string delay_words(const Delay& delay, std::optional<Duration> extension) const {
    if (delay.stated == Duration{}) return "On time";
    const auto share = [&](Duration late) {
      return rubric_.deadline.share_lost(late - extension.value_or(Duration{}));
    };
    const std::string over = share(delay.least) > share(delay.stated) ? "over " : "";
    std::string words = "Late by " + over + text::spelled_duration(delay.stated);
    if (!extension) return words;
    if (delay.least <= *extension) return words + ", within the extension";
    if (delay.stated <= *extension) return words + ", past the extension";
    return words + ", " + over + text::spelled_duration(delay.stated - *extension) + " past the extension";
  }

  void charge_for_delay() {
    const Decision* stated = shared_with(&Decision::late_by);
    const std::optional<Delay> delay =
        stated != nullptr ? Delay{stated->late_by.value_or(Duration{})} : platforms_delay();
    if (stated != nullptr) {
      const auto late_by = std::chrono::ceil<std::chrono::seconds>(stated->late_by.value_or(Duration{}));
      check_age({*stated, {"late_by"}, text::format_duration(late_by), text::spelled_duration(late_by)});
    }
    const Decision* granted = own_with(&Decision::extension);
    const Duration extension = granted != nullptr ? granted->extension.value_or(Duration{}) : Duration{};
    if (granted != nullptr) add("extension", 0, "An extension of " + text::spelled_duration(extension));
    if (delay) row_.late = std::max(delay->stated, delay->least) > extension;

    const Deadline& deadline = rubric_.deadline;
    if (delay && row_.earned() &&
        deadline.share_lost(delay->least - extension) != deadline.share_lost(delay->most - extension)) {
      return ask("The lateness is unclear",
                 fmt::format("the penalty depends on whether the work came {} or {} after the deadline",
                             text::spelled_duration(delay->least), text::spelled_duration(delay->most)),
                 row_.provenance.late_by
                     ? "late_by"
                     : "late_by, or give the rubric a `timezone`: the clocks may have changed");
    }
    const bool is_charged = deadline.penalty > 0 && row_.late == true && row_.earned();
    if (is_charged && !delay && (deadline.per || granted != nullptr))
      return ask("The lateness is unclear", "the work came late, and it is not known by how much",
                 "late_by, as in late_by: 26h");
    const std::string words =
        delay ? delay_words(*delay, granted != nullptr ? granted->extension : std::nullopt) : "Late";
    if (!is_charged) {
      if (stated != nullptr || (granted != nullptr && delay && delay->stated > Duration{}))
        add("late", 0, words);
      return;
    }
    const std::int64_t share = deadline.share_lost(delay ? delay->least - extension : Duration(1));
    const Points penalty = row_.max_score * share / whole_share;
    row_.adjustments.push_back(
        {"late", -std::min(penalty, row_.earned().value_or(0)),
         fmt::format("{}: {} of {} points", words, format_share(share), format_points(row_.max_score)),
         penalty});
  }

  void conclude(const Grade::Unadjusted& before) {
    if (const Decision* set = own_with(&Decision::score)) {
      const Points score = set->score.value_or(0);
      const Points otherwise = row_.score().value_or(0);
      check_age({*set,
                 {"score"},
                 score_value(format_points(score), set->reason),
                 format_points(score) + ", reason: " + set->reason});
      check_scale(*set, {"score", "", true}, score, row_.max_score);
      add("score", score - otherwise,
          fmt::format("The score is set to {}: {}", format_points(score), set->reason));
      if (!row_.score()) {
        row_.unadjusted = before;
        row_.status = Status::graded;
        row_.reason.clear();
      }
    } else if (!questions_.empty()) {
      // Its reason is about to be replaced.
      if (!row_.reason.empty() && (row_.status == Status::graded || row_.status == Status::build_error))
        row_.attention.push_back(
            {row_.status == Status::graded ? "Did not load" : "Did not build", row_.reason});
      row_.status = Status::needs_review;
      row_.reason = text::joined(questions_, "; ");
      row_.attention.insert(row_.attention.end(), requests_.begin(), requests_.end());
    } else if (row_.status == Status::needs_review) {
      row_.attention.push_back(
          {"The bot is unclear", row_.reason + "; add use: FILE, same_as: ID, or a score with its reason"});
    }
  }

  const Rubric& rubric_;
  const Grading& last_;
  Classmate& classmate_;
  Grade& row_;
  DecisionList own_, teammates_;
  std::string upload_;  // empty if it is not known
  std::vector<std::string> questions_;
  std::vector<Concern> requests_;
};

DecisionList decisions_under(const Decisions& decisions, const std::vector<std::string>& keys) {
  DecisionList found;
  for (const std::string& key : keys) {
    const Decision* decision = decisions.find(key);
    if (decision != nullptr && std::ranges::count(found, decision) == 0) found.push_back(decision);
  }
  return found;
}

void warn_of_unknown_times(const Rubric& rubric, const std::vector<Grade>& grades, Reporter& reporter) {
  const auto is_unknown = [](const Grade& row) { return row.earned() && !row.late; };
  const auto unknown = std::ranges::count_if(grades, is_unknown);
  if (rubric.deadline.penalty == 0 || unknown == 0) return;
  const Provenance& example = std::ranges::find_if(grades, is_unknown)->provenance;
  reporter.warn(fmt::format("nothing tells whether {} handed in on time, so no penalty is taken; {}",
                            text::counted(unknown, "student"),
                            example.layout == "moodle"
                                ? "Moodle says so in the worksheet, which --gradebook takes"
                            : example.time ? "give the rubric a `due`"
                                           : "late_by in the adjustments says who was late"));
}

}  // namespace

void adjust_grades(const Decisions& decisions, const Rubric& rubric, const RosterMatch& match,
                   GradingRecord& record, std::vector<Grade>& grades, Reporter& reporter) {
  // Until a student hands something in, their id is the gradebook's, which may not be the download's.
  std::map<std::string, std::string> former_ids = match.ids;
  std::map<std::string, std::vector<std::string>> teams;
  for (const Grade& row : grades) {
    teams[team_of(row.id, row.provenance)].push_back(row.id);
    std::erase_if(former_ids, [&](const auto& ids) { return ids.second == row.id; });
  }
  std::set<const Decision*> applied;
  for (Grade& row : grades) {
    DecisionList own =
        decisions_under(decisions, {row.id, former_ids[row.id], group_key(row.provenance.team)});
    applied.insert(own.begin(), own.end());
    Decision about_the_work;
    if (const Decision* theirs = decisions.find(row.provenance.same_as)) {
      about_the_work = *theirs;
      about_the_work.score.reset();
      about_the_work.reason = about_the_work.comment = "";
      own.push_back(&about_the_work);
    }
    RowAdjuster(rubric, record.last, record.enrol({row.id, row.name, row.provenance.email}), row, own,
                decisions_under(decisions, teams[team_of(row.id, row.provenance)]))
        .run();
  }
  for (const auto& [key, decision] : decisions.by_key) {
    if (!applied.contains(&decision) && !decision.is_withdrawn)
      reporter.warn(fmt::format("{}: {} has no row in this grading, so this waits", decision.key.where(),
                                text::in_quotes(key)));
  }
  warn_of_unknown_times(rubric, grades, reporter);
}

}  // namespace arena
