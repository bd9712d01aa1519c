#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "referee/case.hpp"

namespace arena {

struct Failure {
  std::string explanation;  // printable lines
  std::optional<Case> replay;
  bool is_bots_error = false;  // a fault or a mistake, rather than a game lost to a better plan
};

// What a check found. Credit is `passed` out of `total`.
struct Finding {
  std::int64_t passed = 0;
  std::int64_t total = 0;
  std::string summary;             // exactly what was covered
  std::optional<Failure> failure;  // the smallest failing case
};

// The bot under one test of a rubric. Playing throws once the test's budget is spent; checks let that pass.
class Examinee {
 public:
  virtual ~Examinee() = default;

  // One real game, with a fresh Player.
  virtual GameRecord play(const Setup& setup, Side side, std::uint64_t seed, Seat& opponent) = 0;
  // Makes the next game quicker, and changes nothing about it.
  virtual void expect(Forecast forecast) = 0;
  virtual const Limits& limits() const = 0;

  // Whether credit is all or nothing, so that the first failure settles it.
  virtual bool may_stop_early() const = 0;

  // How far the check has got, for the report if the budget runs out: "pile 17 of 100".
  virtual void reached(std::string place) = 0;

  // Runs `work` once for each lane, on as many cores as there are, to get ahead with games that the check
  // will need. Each lane has a process of its own and a share of the budget, and ends quietly when that is
  // spent. Its time is not charged here.
  virtual void in_lanes(std::size_t lanes, const std::function<void(std::size_t, Examinee&)>& work) = 0;

  // Tests of one bot may share games through the notebook. Each that uses them pays for them.
  virtual std::any& notebook() = 0;
  virtual Duration time_used() const = 0;
  virtual void charge(Duration time) = 0;
};

using Check = std::function<Finding(Examinee&)>;

struct CheckSettings {
  config::Value test;   // the test's own keys
  config::Value rules;  // the test's `rules`, or else the rubric's
  std::uint64_t seed = 0;
};

struct CheckKind {
  std::string name;
  std::vector<std::string> keys;  // those that it reads from its test
  std::function<Check(const CheckSettings&)> read;
};

// The bot's seed for a check's numbered game. It tells the bot nothing of the rubric's seed.
std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game);

// "Right in 198 of 200 games.", or where the check stopped if it tried fewer than all.
std::string count_summary(const Finding& finding, std::int64_t tried, std::string_view noun);

// How feedback names the two sides when the bot under test sits on `side`.
inline Names feedback_names(Side side) {
  return side == 0 ? Names{"Your bot", "The opponent"} : Names{"The opponent", "Your bot"};
}

// The game's setup, its moves up to the bot's first mistake or fault, and that mistake or fault.
Failure explain_game(const Game& game, const Setup& setup, const GameRecord& record, Side side,
                     std::uint64_t seed, const Limits& limits);

}  // namespace arena
