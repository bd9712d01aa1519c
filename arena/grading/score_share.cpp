#include "grading/score_share.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/text/words.hpp"
#include "tournament/evidence.hpp"
#include "tournament/ratings/sequential.hpp"

namespace arena {
namespace {

using Length = ShareRule::Length;

constexpr std::int64_t usual_margin = whole_share / 10;
constexpr std::int64_t least_margin = whole_share / 100;
constexpr std::int64_t most_games_for_credit = 2000;

// Under `repeat` the sets share a process, in which a bot may change its play without any chance. So games
// are taken as known only once they have come again unchanged, and an opponent has had so many.
constexpr std::int64_t games_that_show_no_learning = 10;

double fraction(std::int64_t share) { return static_cast<double>(share) / whole_share; }

// An opening that the rules draw is no different from one of random moves.
int games_per_trial(const Field& field) {
  const Tournament& games = field.tournament();
  return field.redraws_setups() && games.mirror_of(0) == 1 ? 2 : static_cast<int>(games.games_per_trial());
}

std::int64_t in_whole_sets(double games, const Field& field) {
  return std::max<std::int64_t>(1, std::llround(std::ceil(games / static_cast<double>(field.games())))) *
         field.games();
}

// The games of one bot, of which it plays only those whose end is not known.
class ShareTrial {
 public:
  ShareTrial(const Field& field, const ShareRule& rule, bool may_skip_repeats, TestRun& bot)
      : field_(field),
        games_(field.tournament()),
        setups_(static_cast<std::int64_t>(games_.rules->setup_count())),
        games_per_trial_(games_per_trial(field)),
        rule_(rule),
        may_skip_repeats_(may_skip_repeats),
        bot_(bot),
        visit_(field, bot),
        meetings_(field.size()),
        test_(field.size() * static_cast<std::size_t>(setups_ / games_per_trial_), fraction(rule.margin)) {}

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
  struct Known {
    std::uint64_t course = 0;
    Result result = Result::tie;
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
    std::vector<Result> results;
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
      results.resize(static_cast<std::size_t>(field_.games()), Result::second_wins);
      is_cut_short_ = true;
    }
    Tally trial;
    for (std::int64_t index = first; const Result result : results) {
      for (Tally* tally : {&tally_, &trial}) tally->count(result, 0);
      if (first == 0 && index % games_.games_per_pairing() < setups_) one_set_.count(result, 0);
      if (trial.games() == games_per_trial_) {
        const auto setup = static_cast<std::int64_t>(field_.opponent_in(index)) * setups_ + index % setups_;
        test_.add(static_cast<std::size_t>(setup / games_per_trial_),
                  std::exchange(trial, {}).score() / games_per_trial_);
      }
      ++index;
    }
    return true;
  }

  Result result_of(std::int64_t index) {
    const std::size_t opponent = field_.opponent_in(index);
    Meeting& meeting = meetings_[opponent];
    const Setup setup = field_.setup(index);
    has_drawn_setups_ = has_drawn_setups_ || setup != games_.plain_setup(index);
    Known& known = meeting.by_setup[EvidenceCounter::hash_of(setup)];
    if (is_sure(meeting, known)) return known.result;

    const auto [record, was_predictable] = visit_.play(index, setup);
    const std::uint64_t course = EvidenceCounter::course_of(record);
    if (!was_predictable || (known.times > 0 && known.course != course)) meeting.is_predictable = false;
    known = {course, record.result, known.times + 1};
    ++meeting.played;
    const Setup compared = field_.compared_setup(index);
    meeting.evidence.add(compared, record);
    different_.emplace(opponent, EvidenceCounter::hash_of(compared), course);
    return record.result;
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
    return tally_.games() > one_set_.games() &&
           std::cmp_greater_equal(tally_.games(), SequentialTest::fewest_games);
  }

  bool has_the_share() const { return tally_.half_points() >= half_points_for(rule_.share, tally_.games()); }

  bool has_played_enough() {
    if (rule_.length == Length::fixed) return true;
    if (rule_.length == Length::until_it_can_tell) {
      // While the games may yet turn out to have no chance in them, the margin must not decide.
      const std::optional<bool> reaches = test_.reaches(fraction(rule_.share));
      return reaches && (has_variation() || reaches == has_the_share());
    }
    const double luck = test_.luck_of_credit(fraction(rule_.share));
    if (luck < SequentialTest::most_luck) return true;
    if (tally_.games() < most_games_for_credit) return false;
    doubt_ = fmt::format("after {}, luck still moves its mark by about {:.0f}% of its points",
                         text::counted(tally_.games(), "game"), 100 * luck);
    return true;
  }

  Finding finding() const {
    const std::int64_t needed = half_points_for(rule_.share, tally_.games());
    Finding found{std::min(tally_.half_points(), needed), needed};
    const bool is_decided_with_margin =
        rule_.length == Length::until_it_can_tell && has_variation() && !is_cut_short_;
    if (is_decided_with_margin && test_.is_nearer_to(fraction(rule_.share))) found.passed = needed;
    found.summary = summary(found.passed == needed) + visit_.forfeit_note();
    found.figure = {100 * tally_.score() / static_cast<double>(tally_.games())};
    found.doubt = doubt_;
    if (found.passed < needed) found.failure = visit_.first_fault ? visit_.first_fault : visit_.first_loss;
    return found;
  }

  std::string summary(bool has_passed) const {
    const bool only_repeats =
        !is_cut_short_ && (is_exact() || (!has_variation() && tally_.games() > one_set_.games()));
    const Tally& shown = only_repeats ? one_set_ : tally_;
    // Rounded down, so that a share which is too low never reads as the one that is needed.
    const double percent =
        std::floor(500.0 * static_cast<double>(shown.half_points()) / static_cast<double>(shown.games())) /
        10;
    std::string words =
        fmt::format("Scored {:.1f} of {} ({}) against {}. That is {:g}%, and {} is needed.", shown.score(),
                    shown.games(), shown.record(), field_.describe(), percent, format_share(rule_.share));
    if (has_passed && !has_the_share()) words += " That is near enough, as the rest may be bad luck.";
    if (is_cut_short_) words += "\nThe bot's budget of time ran out, so no more games were played.";
    if (unfinished_ > 0)
      words += fmt::format(" The record counts {} as lost.", text::counted(unfinished_, "unfinished game"));
    if (only_repeats)
      return words + fmt::format("\nThat is {} in all. More would only repeat them, so each counts once.",
                                 text::counted(shown.games(), "different game"));
    const auto [low, high] = test_.interval();
    return words +
           fmt::format(
               "\nThey include {}. Over very many games, the bot would likely score {:.0f}% to {:.0f}%.",
               text::counted(std::ssize(different_), "different game"), 100 * low, 100 * high);
  }

  const Field& field_;
  const Tournament& games_;
  std::int64_t setups_;
  int games_per_trial_;
  const ShareRule& rule_;
  bool may_skip_repeats_;
  TestRun& bot_;
  Visit visit_;
  std::vector<Meeting> meetings_;  // by opponent
  SequentialTest test_;
  Tally tally_, one_set_;  // a known game counts each time that it comes up, so that all have equal weight
  std::set<std::tuple<std::size_t, std::uint64_t, std::uint64_t>> different_;
  bool has_drawn_setups_ = false;
  bool is_cut_short_ = false;  // by the budget
  std::int64_t unfinished_ = 0;
  std::string doubt_;
};

}  // namespace

std::int64_t ShareRule::fewest_games(const Field& field) const {
  if (length == Length::fixed) return field.games();
  const double trials = length == Length::until_it_can_tell
                            ? SequentialTest::trials_for_a_winner(fraction(share), fraction(margin))
                            : SequentialTest::fewest_trials_for_credit;
  return in_whole_sets(trials * games_per_trial(field), field);
}

std::int64_t ShareRule::games_for_a_close_call(const Field& field) const {
  if (length == Length::fixed) return field.games();
  // Such a test takes about three quarters of a fixed one's games at its worst.
  if (length == Length::until_it_can_tell)
    return std::max(
        fewest_games(field),
        in_whole_sets(0.75 * SequentialTest::fixed_trials(fraction(share), fraction(margin)), field));
  return in_whole_sets(
      std::min<double>(SequentialTest::trials_for_credit(fraction(share)), most_games_for_credit), field);
}

void read_score_share(const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  ShareRule rule{read_share(settings.test, "share"), usual_margin};
  if (!settings.test.find("repeat"))
    rule.length = test.proportional ? Length::until_the_mark_is_steady : Length::until_it_can_tell;
  if (const auto margin = settings.test.find("margin")) {
    rule.margin = read_share(settings.test, "margin");
    if (rule.margin < least_margin)
      margin->fail(R"("margin" must be at least 1%, or the games would hardly end)");
    if (rule.length != Length::until_it_can_tell)
      margin->fail(R"("margin" is for a test that is passed or failed, and has no "repeat")");
  }
  if (rubric.cases.plays_one_set) rule.length = Length::fixed;
  test.share_rule = std::make_shared<ShareRule>(rule);
  test.field =
      std::make_shared<Field>(settings, settings.test.at("opponents"), rubric, rule.length != Length::fixed);
  test.check = [field = test.field, rule, plays_one_set = rubric.cases.plays_one_set](TestRun& bot) {
    return ShareTrial(*field, rule, !plays_one_set, bot).judge();
  };
}

}  // namespace arena
