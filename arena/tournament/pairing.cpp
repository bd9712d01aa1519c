#include "tournament/pairing.hpp"

#include <set>

#include "base/system/interrupt.hpp"
#include "referee/table.hpp"
#include "tournament/plans.hpp"

namespace arena {

// An entrant in a pairing of a tournament, which charges its time and keeps its faults.
class PairingPlay::Contestant {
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

EntrantSeat::EntrantSeat(const Tournament& tournament, std::size_t id, Launcher& launcher)
    : plan_(plan_seat(tournament.entrants[id].plan)) {
  const Entrant& entrant = tournament.entrants[id];
  if (!entrant.is_plan() && entrant.standing_fault() == nullptr)
    bot.emplace(launcher, entrant.entry->bot.program, tournament.limits_of(id));
}

PairingResult::PairingResult(Pairing its_pairing)
    : pairing(std::move(its_pairing)), sides(pairing.entrants.size()) {
  for (SideResult& side : sides) side.half_points_against.resize(sides.size());
}

void PairingResult::count(const GameRecord& record) {
  for (Side side = 0; side < sides.size(); ++side) {
    sides[side].tally += record.tally(side);
    sides[side].points.add(record.scores[side]);
    for (Side rival = 0; rival < sides.size(); ++rival) {
      Tally against;
      if (rival != side) against.count(record.result(side, rival), 0);
      sides[side].half_points_against[rival] += against.half_points();
    }
  }
}

PairingPlay::PairingPlay(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                         TimeLedger& ledger)
    : tournament_(tournament), ledger_(ledger), result_(pairing) {
  for (const std::size_t id : pairing.entrants)
    sides_.push_back(std::make_unique<Contestant>(tournament, id, launcher, ledger));
}

PairingPlay::~PairingPlay() = default;

GameRecord PairingPlay::play(std::int64_t index) {
  check_interrupt();
  const Pairing& pairing = result_.pairing;
  const Setup setup = tournament_.setup(pairing, index);
  FunctionSeat stand_in([&](const Call& call) { return tournament_.game->good_answer(setup, call); });
  Seating seating{.rank_by = tournament_.rank_by};
  for (Side side = 0; side < sides_.size(); ++side) {
    seating.seats.push_back(&sides_[side]->seat_for(index, stand_in));
    seating.seeds.push_back(seat_seed(tournament_, pairing, side, index));
    seating.forfeits.push_back(sides_[side]->forfeit());
  }
  GameRecord record = play_game(*tournament_.game, setup, seating);
  for (Side side = 0; side < sides_.size(); ++side) {
    if (!seating.forfeits[side]) sides_[side]->note_game(record.faults[side]);
    result_.was_predictable &= sides_[side]->was_predictable();
  }
  result_.was_predictable &= !record.has_fault() || !record.goes_on_after_faults();
  result_.count(record);
  evidence_.add(tournament_.compared_setup(index, pairing.draw), record);
  return record;
}

void PairingPlay::restart() {
  for (const auto& side : sides_) side->forget_all();
}

PairingResult PairingPlay::result() const {
  PairingResult result = result_;
  result.evidence = evidence_.total();
  for (Side side = 0; side < sides_.size(); ++side) {
    const std::optional<BotSeat>& bot = sides_[side]->bot();
    if (!bot) continue;
    result.sides[side].call_times = bot->call_times();
    // A budget is charged again from the stored pairings when the run goes on.
    if (ledger_.has_budget()) result.sides[side].call_times.total = bot->time_used();
    result.sides[side].output = bot->output().pieces();
  }
  return result;
}

PairingResult play_pairing(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                           TimeLedger& ledger, const std::function<void(std::int64_t, GameRecord&)>& sink) {
  PairingPlay games(tournament, pairing, launcher, ledger);
  // Where a game and its mirror image share a referee's chance, no process may see both.
  const Setup plain = tournament.plain_setup(0);
  const int passes = tournament.has_common_seeds && tournament.mirror_of(0) != 0 &&
                             tournament.rules->with_chance(plain, 0) != plain
                         ? 2
                         : 1;
  for (int pass = 0; pass < passes; ++pass) {
    if (pass > 0) games.restart();
    for (std::int64_t index = pass; index < tournament.games_per_pairing(); index += passes) {
      GameRecord record = games.play(index);
      sink(index, record);
    }
  }
  return games.result();
}

}  // namespace arena
