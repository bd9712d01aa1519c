#pragma once

#include <optional>
#include <span>

#include "players/process/bot_process.hpp"
#include "referee/forecast.hpp"

namespace arena {

struct CallTimes {
  std::int64_t calls = 0;  // of the Player's methods
  Duration total{};
  Duration slowest{};

  CallTimes& operator+=(const CallTimes& more) {
    calls += more.calls;
    total += more.total;
    slowest = std::max(slowest, more.slowest);
    return *this;
  }
};

// A bot's seat for a series of games. It starts a process when first needed, and a new one after a fault.
class BotSeat : public Seat {
 public:
  BotSeat(Launcher& launcher, Program program, const Limits& limits);

  void begin_game(const Message& opening, std::uint64_t seed) override;
  std::optional<Fault> call(const Call& call, Message& answer) override;
  std::optional<Fault> end_game() override;
  void dismiss(Fault& fault) override;

  // Loads the bot now, if it is not loaded, after which game() is what it says that it plays.
  std::optional<Fault> load();
  const std::string& game() const { return game_; }

  // The next game gets a new process.
  void restart() { process_.reset(); }

  // From now on the bot has the limit on a pairing's time, or `at_most` if that is less.
  void begin_pairing(Duration at_most = Duration::max());
  void forgive_timeouts() { timeouts_ = 0; }
  bool is_out_of_time() const { return time_used_ - pairing_began_ >= pairing_limit_; }
  // Why the bot loses the rest of its pairing unplayed, if it does.
  std::optional<Fault> forfeit() const;

  // Cuts short the call in which time_used() reaches this.
  void stop_at(Duration time) { stop_ = time; }

  void foresee_next_game(Foresight foresight) { next_foresight_ = std::move(foresight); }

  // Output is filed under this number from the next game on.
  void number_next_game(std::int64_t number) { game_number_ = number; }
  const OutputLog& output() const { return output_; }

  const CallTimes& call_times() const { return call_times_; }
  Duration time_used() const { return time_used_; }  // loading, constructors and destructors included
  // Nothing for a call that shared its trip with a later one.
  Duration last_call_time() const override {
    return script_left_.empty() && !has_ended_ && process_ ? process_->last_charge() : Duration{};
  }
  std::uint32_t habits() const { return habits_; }                 // protocol::Habit bits
  const std::string& missed_file() const { return missed_file_; }  // the first that it looked for in vain
  // Whether the bot says that the game which has just ended had no chance and no clock in it. By a lie it is
  // judged on as few games as any bot without chance is.
  bool was_predictable() const {
    return has_left_chance_alone_ && (habits_ & (protocol::may_vary | protocol::unrepeatable_habits)) == 0;
  }

 private:
  Duration allowed(Duration limit) const;
  void charge(std::optional<Fault>& fault);
  std::optional<Fault> request(std::uint32_t steps, const Call* call);
  void send_forecast(const Call& call);
  std::optional<Fault> follow_forecast(const Call& call, Message& answer);

  Launcher& launcher_;
  Program program_;
  Limits limits_;
  OutputLog output_;
  std::optional<BotProcess> process_;
  std::string game_;
  std::int64_t games_in_process_ = 0;

  GameClock clock_;
  GameRequests requests_;
  std::uint64_t seed_ = 0;
  Random house_chance_;
  bool has_left_chance_alone_ = false;
  std::int64_t game_number_ = 0, call_number_ = 0;

  Foresight foresight_, next_foresight_;
  Forecast forecast_;
  Call script_;
  std::span<const Forecast::Exchange> script_left_;
  std::uint32_t calls_before_reply_ = 0;  // that went as guessed, and are still to be given to the referee
  bool has_ended_ = false;                // the destructor has run with the last trip
  std::optional<Fault> fault_in_forecast_;

  CallTimes call_times_;
  Duration time_used_{}, stop_ = Duration::max();
  Duration pairing_began_{}, pairing_limit_ = Duration::max();
  int timeouts_ = 0;
  std::uint32_t habits_ = 0;
  std::string missed_file_;
};

}  // namespace arena
