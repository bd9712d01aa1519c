#include "grading/examination.hpp"

#include "base/system/parallel.hpp"
#include "referee/table.hpp"

namespace arena {
namespace {

// A test plays far more games than a pairing does. Fresh processes keep a small leak, which no
// tournament would notice, from failing it.
constexpr std::int64_t games_per_process = 1000;

}  // namespace

// The budget is looked at after every call, as one game may be very long.
class Examination::BudgetedSeat : public Seat {
 public:
  explicit BudgetedSeat(Examination& examination) : examination_(examination), seat_(examination.seat()) {}

  void begin_game(const Message& opening, std::uint64_t seed) override { seat_.begin_game(opening, seed); }
  std::optional<Fault> call(const Call& call, Message& answer) override {
    return within_budget(seat_.call(call, answer));
  }
  std::optional<Fault> end_game() override { return within_budget(seat_.end_game()); }
  void dismiss(Fault& fault) override { seat_.dismiss(fault); }

 private:
  std::optional<Fault> within_budget(std::optional<Fault> fault) {
    examination_.charge({});
    return fault;
  }

  Examination& examination_;
  BotSeat& seat_;
};

Examination::Examination(Subject& subject, Duration budget, bool all_or_nothing)
    : subject_(subject), budget_(budget), all_or_nothing_(all_or_nothing) {}

Launcher& Examination::launcher() { return launcher_ ? *launcher_ : launcher_.emplace(subject_.sandbox); }

void Examination::in_lanes(std::size_t lanes, const std::function<void(std::size_t, Examinee&)>& work) {
  parallel_for(lanes, subject_.jobs, [&](std::size_t index) {
    Examination lane(subject_, budget_ / lanes, all_or_nothing_);
    try {
      work(index, lane);
    } catch (const OverBudget&) {
      // The check itself goes on from here, against the whole budget.
    }
  });
}

BotSeat& Examination::seat() {
  return seat_ ? *seat_ : seat_.emplace(launcher(), subject_.program, subject_.limits);
}

void Examination::charge(Duration time) {
  charged_ += time;
  if (time_used() >= budget_) throw OverBudget();
}

GameRecord Examination::play_seeded(const Setup& setup, Side side, std::uint64_t seed, Seat& opponent,
                                    std::uint64_t opponent_seed) {
  if (games_in_process_ > games_per_process) {
    seat().restart();
    games_in_process_ = 0;
  }
  ++games_in_process_;
  seat().stop_at(budget_ - charged_);
  seat().expect(std::exchange(forecast_, {}));
  BudgetedSeat bot(*this);
  Seating seating{{&bot, &opponent}, {seed, opponent_seed}};
  if (side == 1) seating = {{&opponent, &bot}, {opponent_seed, seed}};
  return play_game(subject_.game, setup, seating);
}

}  // namespace arena
