#include "tournament/pairing.hpp"

#include <set>

#include "base/system/interrupt.hpp"
#include "referee/table.hpp"
#include "tournament/evidence.hpp"
#include "tournament/plans.hpp"

namespace arena {
namespace {

// An entrant in a pairing of a tournament, which charges its time and keeps its faults.
class Contestant {
 public:
  Contestant(const Tournament& tournament, std::size_t id, Launcher& launcher, TimeLedger& ledger)
      : id_(id), ledger_(ledger), own_(tournament, id, launcher) {
    if (const Fault* fault = tournament.entrants[id].standing_fault())
      forfeit_ = Fault{fault->kind, fault->cause};
    if (own_.bot) own_.bot->begin_pairing(ledger.left(id));
  }

  std::optional<Fault> forfeit() const { return ledger_.is_spent(id_) ? std::nullopt : forfeit_; }
  const std::optional<BotSeat>& bot() const { return own_.bot; }
  bool was_predictable() const { return own_.was_predictable(); }

  // Once a bot has spent its budget a stand-in plays, so that the other's time is still charged in full.
  Seat& seat_for(std::int64_t game_index, Seat& stand_in) {
    if (ledger_.is_spent(id_)) return stand_in;
    if (own_.bot) own_.bot->number_next_game(game_index);
    return own_.seat();
  }

  void forget_all() {
    if (own_.bot) own_.bot->restart();
  }

  void note_game(std::optional<Fault>& fault) {
    if (!own_.bot) return;
    ledger_.charge(id_, own_.time_used() - std::exchange(charged_, own_.time_used()));
    if (!fault) return;
    // A bot that faults in every game would otherwise repeat its output past any limit.
    constexpr int faults_with_output = 5;
    const bool is_new_kind = kinds_.insert(fault->kind).second;
    if (++faults_ > faults_with_output && !is_new_kind) fault->output.clear();
    forfeit_ = own_.bot->forfeit();
  }

 private:
  std::size_t id_;
  TimeLedger& ledger_;
  EntrantSeat own_;
  std::optional<Fault> forfeit_;
  Duration charged_{};
  std::int64_t faults_ = 0;
  std::set<FaultKind> kinds_;
};

}  // namespace

EntrantSeat::EntrantSeat(const Tournament& tournament, std::size_t id, Launcher& launcher)
    : plan_(plan_seat(tournament.entrants[id].plan)) {
  const Entrant& entrant = tournament.entrants[id];
  if (!entrant.is_plan() && entrant.standing_fault() == nullptr)
    bot.emplace(launcher, entrant.entry->bot.program, tournament.limits_of(id));
}

PairingResult play_pairing(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                           TimeLedger& ledger, const GameSink& sink, const GameRange& range) {
  std::array sides{Contestant(tournament, pairing.entrants[0], launcher, ledger),
                   Contestant(tournament, pairing.entrants[1], launcher, ledger)};
  PairingResult result{pairing};
  EvidenceCounter evidence;
  const auto play = [&](std::int64_t index) {
    check_interrupt();
    const Setup setup = tournament.setup(index, pairing.draw);
    GameRecord record{{}, {sides[0].forfeit(), sides[1].forfeit()}};
    if (record.faults[0] || record.faults[1]) {
      record.result = result_of_faults(record);
    } else {
      FunctionSeat stand_in([&](const Call& call) { return tournament.game->good_answer(setup, call); });
      record =
          play_game(*tournament.game, setup,
                    {{&sides[0].seat_for(index, stand_in), &sides[1].seat_for(index, stand_in)},
                     {seat_seed(tournament, pairing, 0, index), seat_seed(tournament, pairing, 1, index)}});
      for (const Side side : {0U, 1U}) sides[side].note_game(record.faults[side]);
    }
    for (const Side side : {0U, 1U}) {
      result.tallies[side].count(record.result, side);
      result.was_predictable &= sides[side].was_predictable();
    }
    evidence.add(tournament.compared_setup(index, pairing.draw), record);
    sink(index, record);
  };
  // Where a game and its mirror image share a referee's chance, no process may see both.
  const Setup plain = tournament.plain_setup(0);
  const int passes = tournament.has_common_seeds && tournament.rules->with_chance(plain, 0) != plain ? 2 : 1;
  const std::int64_t end = std::min(range.end, tournament.games_per_pairing());
  for (int pass = 0; pass < passes; ++pass) {
    if (pass > 0) std::ranges::for_each(sides, &Contestant::forget_all);
    for (std::int64_t index = range.first + pass; index < end && !range.is_enough(); index += passes)
      play(index);
  }
  result.evidence = evidence.total();
  for (const Side side : {0U, 1U}) {
    if (!sides[side].bot()) continue;
    result.call_times[side] = sides[side].bot()->call_times();
    // A budget is charged again from the stored pairings when the run goes on.
    if (ledger.has_budget()) result.call_times[side].total = sides[side].bot()->time_used();
    result.output[side] = sides[side].bot()->output().pieces();
  }
  return result;
}

}  // namespace arena
