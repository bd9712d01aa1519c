#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "referee/case.hpp"
#include "referee/forecast.hpp"

namespace arena {

struct Failure {
  std::string explanation;     // printable lines
  std::optional<Case> replay;  // unless one game cannot show it
  bool is_bots_error = false;  // a fault or a mistake, rather than a game lost to a better plan
  bool is_fault = false, is_timeout = false;
  std::uint32_t habits = 0;            // that the explanation tells of
  std::optional<GameRecord> record{};  // of that case, as it went
};

// How well a bot did, as a percentage or in points, not capped by what the test needs.
struct Figure {
  double value = 0;
  bool is_lower_better = false;
};

// What a check found. Credit is `passed` out of `total`.
struct Finding {
  std::int64_t passed = 0;
  std::int64_t total = 0;
  std::string summary;
  std::optional<Failure> failure;  // the smallest failing case
  std::optional<Figure> figure{};  // unless it is the share of the cases that passed
  std::string coverage{};          // exactly what was tried, unless the check had to skip some of it
  std::string doubt{};             // what the staff should look at; never shown to the student
  bool is_void = false;            // through a mistake of the staff's, so that there is no mark
};

// All that a check sees of the bot that it examines, which sits on side 0. Playing throws once a budget that
// the rubric sets is spent; checks let that pass.
class BotUnderTest {
 public:
  virtual ~BotUnderTest() = default;

  // One real game, with a fresh Player, and the opponent on every other side. Foresight, if there is any,
  // makes it quicker and changes nothing about it, unless its fault `may_be_later`.
  virtual GameRecord play(const Setup& setup, std::uint64_t seed, Seat& opponent,
                          const Foresight& foresight) = 0;

  // The next game gets a new process, as a pairing's first does.
  virtual void restart() {}

  // The game's setup, its moves up to the bot's first mistake or fault, and that mistake or fault.
  virtual Failure explain(const Setup& setup, const GameRecord& record, std::uint64_t seed) = 0;

  // Whether credit is all or nothing, so that the first failure settles it.
  virtual bool may_stop_early() const = 0;

  // Whether the default budget is spent, so that the check must leave out what it is about to play. Ask only
  // about games beyond the least sample. Once it is true it stays so.
  virtual bool must_skip() = 0;

  // How far the check has got, for the report if the budget runs out: "pile 17 of 100".
  virtual void reached(std::string place) = 0;

  // Gives play(), or what it gave under this key for any of the bot's tests. Each test pays for its games.
  template <class Play>
  const auto& once(const std::string& key, Play play) {
    using Found = decltype(play());
    return *static_cast<const Found*>(remember(key, [&] { return std::make_shared<Found>(play()); }));
  }

  // Does these parts of the work side by side, so that later calls of once() find their games played.
  virtual void work_ahead(std::size_t parts, const std::function<void(std::size_t, BotUnderTest&)>& work) = 0;

 private:
  virtual const void* remember(const std::string& key,
                               const std::function<std::shared_ptr<void>()>& play) = 0;
};

// "Right in 198 of 200 games.", or where the check stopped if it covered fewer than all.
std::string count_summary(const Finding& finding, std::int64_t covered, std::string_view noun);

// However slow a bot is, a check tries so many of its cases, or all.
constexpr std::int64_t least_sample = 20;

// Gives a check its cases in order: each one until it must skip, and then one from each equal stretch.
class CaseWalk {
 public:
  struct Step {
    std::int64_t index = 0;
    std::int64_t weight = 1;  // how many cases it stands for
  };

  CaseWalk(BotUnderTest& bot, std::int64_t total, std::string noun)
      : bot_(bot), total_(total), noun_(std::move(noun)) {}

  // Nothing after the last case, or once a failure has settled the finding.
  std::optional<Step> next(const Finding& finding);

  std::int64_t covered() const { return covered_; }  // tried, or stood for
  std::string summary(const Finding& finding) const { return count_summary(finding, covered_, noun_); }

 private:
  BotUnderTest& bot_;
  std::int64_t total_;
  std::string noun_;
  std::int64_t covered_ = 0;
};

using Check = std::function<Finding(BotUnderTest&)>;

struct CheckSettings {
  config::Value test;   // the test's own keys
  config::Value rules;  // the test's `rules`, or else the rubric's
  std::uint64_t seed = 0;
  Limits limits{};
  int random_moves = 0;  // for the checks that play whole games against bots
};

// It plays the games of a game's own check of this name, or else those of its `legal`.
constexpr auto undefined_behaviour_check = "no_undefined_behaviour";

inline const std::vector<std::string> checks_of_any_game{
    "loads", "no_faults", "score_share", "average_score", "class_rank", "manual", undefined_behaviour_check};

struct CheckKind {
  std::string name;
  std::vector<std::string> keys;  // those that it reads from its test
  std::function<Check(const CheckSettings&)> read;
};

// The bot's seed for a check's numbered game. It tells the bot nothing of the rubric's seed.
std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game);

// Shares are in millionths, and written as 60% or 0.6.
constexpr std::int64_t whole_share = 1'000'000;
std::int64_t read_share(const config::Value& test, const std::string& key);
std::string format_share(std::int64_t share);
std::int64_t half_points_for(std::int64_t share, std::int64_t games);  // the fewest that reach it

// How feedback names the sides when the bot under test sits on `side`.
Names feedback_names(Side side, std::size_t sides);

}  // namespace arena
