#include "output/replay/reproduction.hpp"

#include <algorithm>

#include "referee/story.hpp"

namespace arena {
namespace {

// Stands between the table and the bot, and plays the other sides from the record for as long as that fits.
class Reenactment : public Seat {
 public:
  Reenactment(const Game& game, const Case& one_case, Seat& bot) : game_(game), case_(one_case), bot_(bot) {}

  void begin_game(const Message& opening, std::uint64_t seed) override { bot_.begin_game(opening, seed); }
  std::optional<Fault> end_game() override { return bot_.end_game(); }
  Duration last_call_time() const override { return is_handed() ? bot_.last_call_time() : Duration(); }
  void dismiss(Fault& fault) override { bot_.dismiss(fault); }

  std::optional<Fault> call(const Call& call, Message& answer) override {
    const std::size_t place = own_moves_++;
    if (is_handed() || game_.traits().remembers_calls) {
      if (std::optional<Fault> fault = bot_.call(call, answer)) return fault;
    }
    if (!is_handed()) answer = case_.played_for_it[place];
    // The record may lack an illegal answer.
    if (const auto& marks = case_.own_marks;
        marks && (place < marks->size() ? marks->at(place) != mark_of(answer)
                                        : game_.why_illegal(case_.setup, call, answer).empty()))
      leave_record();
    return std::nullopt;
  }

  // Old moves would be blind in a game of turns, but are as good as any where the sides move at once.
  Message opponents_answer(const Call& call) {
    const std::size_t place = others_moves_++;
    follows_ = follows_ && place < case_.opponent_answers.size() &&
               (left_record_at == 0 || !game_.is_of_turns()) &&
               game_.why_illegal(case_.setup, call, case_.opponent_answers[place]).empty();
    if (follows_) return case_.opponent_answers[place];
    leave_record();
    if (!game_.is_of_turns() || game_.has_few_positions(case_.setup))
      return game_.good_answer(case_.setup, call);
    return game_.random_answer(case_.setup, call, chance_);
  }

  // An old token shows no more than that its moves did not last, or were left over.
  void finish() {
    if (others_moves_ < case_.opponent_answers.size()) leave_record();
  }

  std::size_t left_record_at = 0;

 private:
  bool is_handed() const { return own_moves_ > case_.played_for_it.size(); }
  void leave_record() {
    if (left_record_at == 0) left_record_at = own_moves_ + others_moves_;
  }

  const Game& game_;
  const Case& case_;
  Seat& bot_;
  std::size_t own_moves_ = 0, others_moves_ = 0;
  bool follows_ = true;
  Random chance_{1};
};

Reproduction play_case(const Game& game, const Case& one_case, Seat& bot, std::int64_t number) {
  Reenactment own(game, one_case, bot);
  FunctionSeat opponent(std::bind_front(&Reenactment::opponents_answer, &own));
  Seating seating{.seats = std::vector<Seat*>(most_sides, &opponent),
                  .seeds = std::vector<std::uint64_t>(most_sides),
                  .rank_by = one_case.rank_by};
  seating.seats[one_case.side] = &own;
  seating.seeds[one_case.side] = one_case.seed;
  Reproduction played{
      .setup = one_case.setup, .record = play_game(game, one_case.setup, seating), .number = number};
  if (!played.record.faults[one_case.side]) own.finish();
  played.left_record_at = own.left_record_at;
  played.went_wrong =
      played.record.faults[one_case.side] ||
      (!one_case.ended_in_fault &&
       std::ranges::any_of(
           retell(game, played.setup, played.record, effort::for_feedback).steps,
           [&](const Step& step) { return step.side == one_case.side && !step.mistake.empty(); }));
  return played;
}

}  // namespace

Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void(std::int64_t)>& before_game) {
  const auto play = [&](const Case& next, std::int64_t number) {
    if (before_game) before_game(number);
    return play_case(game, next, bot, number);
  };
  Reproduction first = play(one_case, 0);
  if (first.shows(one_case) || one_case.earlier_games <= 0) return first;

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  const std::shared_ptr<const Rules> usual = game.read_rules({}, 0);
  for (std::int64_t played = 0;
       played <= one_case.earlier_games && std::chrono::steady_clock::now() < deadline; played += 2) {
    Case another{one_case.game, usual->setup(static_cast<std::size_t>(played / 2) % usual->setup_count()),
                 one_case.side};
    another.rank_by = one_case.rank_by;
    if (another.side >= usual->sides()) another.setup = one_case.setup;
    Reproduction again = play(another, played + 1);
    again.left_record_at = 0;  // it has none
    if (!again.shows(one_case)) again = play(one_case, played + 2);
    if (again.shows(one_case)) return again;
  }
  return first;
}

}  // namespace arena
