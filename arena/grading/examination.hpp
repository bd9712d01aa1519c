#pragma once

#include <exception>
#include <optional>

#include "players/process/bot_seat.hpp"
#include "referee/check.hpp"

namespace arena {

struct OverBudget : std::exception {};

// One bot under one test.
class Examination : public Examinee {
 public:
  struct Subject {
    const Game& game;
    const Limits& limits;
    const Sandbox& sandbox;
    Program program;
    int jobs = 1;
    std::any notebook{};
  };

  Examination(Subject& subject, Duration budget, bool all_or_nothing);

  GameRecord play(const Setup& setup, Side side, std::uint64_t seed, Seat& opponent) override {
    return play_seeded(setup, side, seed, opponent, 0);
  }
  GameRecord play_seeded(const Setup& setup, Side side, std::uint64_t seed, Seat& opponent,
                         std::uint64_t opponent_seed);

  void expect(Forecast forecast) override { forecast_ = std::move(forecast); }
  const Limits& limits() const override { return subject_.limits; }
  bool may_stop_early() const override { return all_or_nothing_; }
  void reached(std::string place) override { place_ = std::move(place); }
  void in_lanes(std::size_t lanes, const std::function<void(std::size_t, Examinee&)>& work) override;
  std::any& notebook() override { return subject_.notebook; }
  Duration time_used() const override { return charged_ + (seat_ ? seat_->time_used() : Duration{}); }
  void charge(Duration time) override;

  Launcher& launcher();
  BotSeat& seat();
  const std::string& place() const { return place_; }

 private:
  class BudgetedSeat;

  Subject& subject_;
  Duration budget_;
  bool all_or_nothing_;
  // Both start with the first game: a launcher pins its thread, and lanes started from there would share its
  // core.
  std::optional<Launcher> launcher_;
  std::optional<BotSeat> seat_;
  std::int64_t games_in_process_ = 0;
  Duration charged_{};
  std::string place_;
  Forecast forecast_;
};

}  // namespace arena
