#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/text/words.hpp"
#include "grading/score_rule.hpp"

namespace arena {
namespace {

using Length = ScoreRule::Length;

// Under `repeat` the sets share a process, in which a bot may change its play without any chance. So games
// are taken as known only once they have come again unchanged, and an opponent has had so many.
constexpr std::int64_t games_that_show_no_learning = 10;

// The games of one bot, of which it plays only those whose end is not known.
class ScoreTrial {
 public:
  ScoreTrial(const Field& field, const ScoreRule& rule, bool may_skip_repeats, TestRun& bot)
      : field_(field),
        games_(field.tournament()),
        setups_(static_cast<std::int64_t>(games_.rules->setup_count())),
        games_per_trial_(rule.games_per_trial(field)),
        rule_(rule),
        may_skip_repeats_(may_skip_repeats),
        bot_(bot),
        visit_(field, bot, rule.measure),
        meetings_(field.lineups()),
        test_(rule.make_test(field)) {}

  Finding judge() {
    for (Duration longest_set{};;) {
      const Duration before = bot_.time_used();
      if (!play_on()) return visit_.void_finding().value();
      if (is_cut_short_ || is_exact() || has_played_enough()) break;
      longest_set = std::max(longest_set, bot_.time_used() - before);
      is_cut_short_ = !bot_.can_afford(2 * longest_set);
      if (is_cut_short_) break;
    }
    if (is_cut_short_) {
      doubt_ = fmt::format("its budget was spent after {}, too few to rule out luck",
                           text::counted(tally_.games(), "game"));
    }
    return finding();
  }

 private:
  struct Ending {
    Tally tally;
    double points = 0;
  };
  struct Known {
    std::uint64_t course = 0;
    Ending result{};
    std::int64_t times = 0;
  };
  struct Meeting {
    EvidenceCounter evidence;
    std::map<std::uint64_t, Known> by_setup;
    std::int64_t played = 0;
    bool is_predictable = true;
  };

  // One set, or all that `repeat` asks for. False if an opponent has spoilt it.
  bool play_on() {
    const std::int64_t first = tally_.games();
    if (first > 0) visit_.start_afresh();
    std::vector<Ending> results;
    try {
      for (std::int64_t index = first; index < first + field_.games(); ++index) {
        bot_.reached(fmt::format("game {} of {}", index + 1, first + field_.games()));
        results.push_back(result_of(index));
        if (visit_.void_finding()) return false;
      }
    } catch (const OverBudget&) {
      // The budget fails a bot only in the games that the rubric asks for. But no bot may stall its way out
      // of a loss.
      if (first == 0) throw;
      unfinished_ = field_.games() - std::ssize(results);
      results.resize(static_cast<std::size_t>(field_.games()),
                     {{.losses = 1}, games_.game->traits().worst_score});
      is_cut_short_ = true;
    }
    double trial = 0;
    for (std::int64_t index = first; const auto& [tally, points] : results) {
      tally_ += tally;
      if (first == 0 && index % games_.games_per_pairing() < setups_) one_set_ += tally;
      trial += rule_.measure == RankBy::points ? points : tally.score();
      if ((index + 1) % games_per_trial_ == 0) {
        const auto setup = static_cast<std::int64_t>(field_.lineup_in(index)) * setups_ + index % setups_;
        test_->add(static_cast<std::size_t>(setup / games_per_trial_),
                   std::exchange(trial, 0) / games_per_trial_);
      }
      ++index;
    }
    return true;
  }

  Ending result_of(std::int64_t index) {
    const std::size_t opponent = field_.lineup_in(index);
    Meeting& meeting = meetings_[opponent];
    const Setup setup = field_.setup(index);
    has_drawn_setups_ = has_drawn_setups_ || setup != games_.plain_setup(index);
    Known& known = meeting.by_setup[EvidenceCounter::hash_of(setup)];
    if (is_sure(meeting, known)) return known.result;

    const auto [record, was_predictable] = visit_.play(index, setup);
    const std::uint64_t course = EvidenceCounter::course_of(record);
    if (!was_predictable || (known.times > 0 && known.course != course)) meeting.is_predictable = false;
    known = {course, {record.tally(0), record.scores[0]}, known.times + 1};
    ++meeting.played;
    const Setup compared = field_.compared_setup(index);
    meeting.evidence.add(compared, record);
    different_.emplace(opponent, EvidenceCounter::hash_of(compared), course);
    return known.result;
  }

  bool is_sure(const Meeting& meeting, const Known& known) const {
    if (!meeting.is_predictable) return false;
    if (games_.repeat == 1) return known.times > 0;
    return may_skip_repeats_ && known.times >= 2 && meeting.played >= games_that_show_no_learning;
  }

  bool has_variation() const {
    return field_.redraws_setups() || (games_.random_moves > 0 && has_drawn_setups_) ||
           std::ranges::any_of(meetings_,
                               [](const Meeting& meeting) { return meeting.evidence.has_variation(); });
  }

  bool is_exact() const {
    if (has_variation()) return false;
    if (!has_drawn_setups_ && std::ranges::all_of(meetings_, &Meeting::is_predictable)) return true;
    // Where a fault costs much, a rare one takes longer to rule out.
    const bool may_hide_a_fault =
        rule_.measure == RankBy::points && rule_.length == Length::until_it_can_tell && !test_->reaches();
    return tally_.games() > one_set_.games() && !may_hide_a_fault &&
           std::cmp_greater_equal(tally_.games(), SequentialTest::fewest_games);
  }

  // A share is counted exactly, as one that is just reached must pass.
  std::int64_t needed() const {
    return rule_.measure == RankBy::points
               ? whole_share
               : half_points_for(std::llround(rule_.wanted * whole_share), tally_.games());
  }
  std::int64_t earned() const {
    if (rule_.measure == RankBy::wins) return std::min(tally_.half_points(), needed());
    const double credit = std::clamp((test_->mean() - rule_.from) / (rule_.wanted - rule_.from), 0.0, 1.0);
    // Rounded up, as the mark is rounded down, but never to full credit.
    return credit > 1 - 1e-12 ? whole_share
                              : std::min<std::int64_t>(whole_share - 1,
                                                       std::llround(std::ceil(credit * whole_share - 1e-6)));
  }
  bool has_enough() const { return earned() == needed(); }

  bool has_played_enough() {
    if (rule_.length == Length::fixed) return true;
    if (rule_.length == Length::until_it_can_tell) {
      // While the games may yet turn out to have no chance in them, the margin must not decide.
      const std::optional<bool> reaches = test_->reaches();
      return reaches && (has_variation() || reaches == has_enough());
    }
    const double luck = test_->luck_of_credit(rule_.from, rule_.wanted);
    if (luck < SequentialTest::most_luck) return true;
    if (tally_.games() < most_games_for_credit) return false;
    doubt_ = fmt::format("after {}, luck still moves its mark by about {:.0f}% of its points",
                         text::counted(tally_.games(), "game"), 100 * luck);
    return true;
  }

  Finding finding() const {
    Finding found{earned(), needed()};
    const bool is_decided_with_margin =
        rule_.length == Length::until_it_can_tell && has_variation() && !is_cut_short_;
    if (is_decided_with_margin && test_->is_nearer_to_wanted()) found.passed = found.total;
    found.summary = summary(found.passed == found.total) + visit_.forfeit_note();
    found.figure = {rule_.measure == RankBy::points
                        ? test_->mean()
                        : 100 * tally_.score() / static_cast<double>(tally_.games())};
    found.doubt = doubt_;
    if (found.passed < found.total)
      found.failure = visit_.first_fault ? visit_.first_fault : visit_.poor_game;
    return found;
  }

  // These round down, so that a figure which is too low never reads as the one that is needed.
  std::string share_in_words(const Tally& shown) const {
    const double percent =
        std::floor(500.0 * static_cast<double>(shown.half_points()) / static_cast<double>(shown.games())) /
        10;
    return fmt::format("Scored {:.1f} of {} ({}){}. That is {:g}%, and {} is needed.", shown.score(),
                       shown.games(), shown.record(), field_.against(), percent,
                       format_share(std::llround(rule_.wanted * whole_share)));
  }
  std::string mean_in_words(std::int64_t games) const {
    return fmt::format("Scored {} on average in {}{}, and {} is needed.",
                       text::decimal(std::floor(100 * test_->mean() + 1e-6) / 100),
                       text::counted(games, "game"), field_.against(), text::decimal(rule_.wanted));
  }

  std::string summary(bool has_passed) const {
    const bool only_repeats =
        !is_cut_short_ && (is_exact() || (!has_variation() && tally_.games() > one_set_.games()));
    const Tally& shown = only_repeats ? one_set_ : tally_;
    std::string words =
        rule_.measure == RankBy::points ? mean_in_words(shown.games()) : share_in_words(shown);
    if (has_passed && !has_enough()) words += " That is near enough, as the rest may be bad luck.";
    if (is_cut_short_) words += "\nThe bot's budget of time ran out, so no more games were played.";
    if (unfinished_ > 0)
      words += fmt::format(" The record counts {} as lost.", text::counted(unfinished_, "unfinished game"));
    if (only_repeats)
      return words + fmt::format("\nThat is {} in all. More would only repeat them, so each counts once.",
                                 text::counted(shown.games(), "different game"));
    if (rule_.measure == RankBy::points && test_->trials() < 10) return words;
    const auto [low, high] = test_->interval();
    const auto figure = [&](double mean) {
      return rule_.measure == RankBy::points
                 ? text::decimal(std::max(mean, games_.game->traits().worst_score))
                 : fmt::format("{:.0f}%", 100 * mean);
    };
    return words +
           fmt::format("\nThey include {}. Over very many games, the bot would likely score {} to {}.",
                       text::counted(std::ssize(different_), "different game"), figure(low), figure(high));
  }

  const Field& field_;
  const Tournament& games_;
  std::int64_t setups_;
  int games_per_trial_;
  const ScoreRule& rule_;
  bool may_skip_repeats_;
  TestRun& bot_;
  Visit visit_;
  std::vector<Meeting> meetings_;  // by lineup
  std::unique_ptr<ThresholdTest> test_;
  Tally tally_, one_set_;  // a known game counts each time that it comes up, so that all have equal weight
  std::set<std::tuple<std::size_t, std::uint64_t, std::uint64_t>> different_;
  bool has_drawn_setups_ = false;
  bool is_cut_short_ = false;  // by the budget
  std::int64_t unfinished_ = 0;
  std::string doubt_;
};

}  // namespace

Finding judge_scores(const Field& field, const ScoreRule& rule, bool may_skip_repeats, TestRun& bot) {
  return ScoreTrial(field, rule, may_skip_repeats, bot).judge();
}

}  // namespace arena
