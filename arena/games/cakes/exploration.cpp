#include "games/cakes/exploration.hpp"

#include <algorithm>
#include <numeric>

#include "games/cakes/game.hpp"

namespace arena::cakes {
namespace {

constexpr int sampled_games = 60, least_games = 2;
constexpr int least_calls = 50;  // of one game
constexpr int calls_foreseen = 32;
constexpr int at_the_choice = most_per_turn + 1;

// How a game begins: 1 if the chooser moves first and else 0, then what both sides take in turn.
using Line = std::vector<int>;

bool is_over(Move now) { return now.cakes == 0 || (now.cakes == 1 && now.last == 1); }
Move after(Move now, int take) { return {now.cakes - take, take}; }

}  // namespace

// It sits opposite the bot.
class Expedition::Explorer : Seat {
 public:
  Explorer(Expedition& expedition, int pile, Role role, Coverage coverage, std::uint64_t seed,
           int fewest_cakes = 0)
      : expedition_(expedition),
        pile_(pile),
        fewest_cakes_(fewest_cakes),
        role_(role),
        seed_(seed),
        setup_(setup_for(pile, role)),
        chance_(seed) {
    found_.coverage = coverage;
    if (coverage == Coverage::every_position)
      reached_.resize(place_of({std::max(0, fewest_cakes - most_per_turn), at_the_choice}));
  }

  Exploration run() {
    open_lines_.emplace_back();
    while (!open_lines_.empty() && found_.coverage != Coverage::sample && !settled()) {
      Line line = std::move(open_lines_.back());
      open_lines_.pop_back();
      if (!line.empty() && !is_new(position_after(line))) continue;
      if (!line.empty() && expedition_.bot_.must_skip()) {
        found_.coverage = Coverage::sample;
      } else {
        follow(std::move(line));
      }
    }
    for (int game = 0; found_.coverage == Coverage::sample && game < sampled_games && !settled(); ++game) {
      if (game >= least_games && expedition_.bot_.must_skip()) break;
      follow({});
    }
    return std::move(found_);
  }

  Exploration run_once() {
    follow({});
    return std::move(found_);
  }

 private:
  // Waiting out every line of a bot that hangs would teach nothing more. Further games only look for a
  // shorter example, and it is the smallest failing pile's that is shown.
  bool settled() const {
    return timed_out_ ||
           (found_.fault && found_.lost_win && (found_.games > sampled_games || expedition_.has_examples_));
  }

  // Whether the position, after a move of the opponent, is still to be covered. A move that ends the game
  // is never shown to the bot, so it needs no game of its own.
  bool is_new(Move next) const { return !is_over(next) && (reached_.empty() || !reached_[place_of(next)]); }
  std::size_t place_of(Move now) const {
    return static_cast<std::size_t>(pile_ - now.cakes) * at_the_choice + now.last;
  }

  Move position_after(const Line& line) const {
    return {pile_ - std::accumulate(line.begin() + 1, line.end(), 0), line.back()};
  }

  // Plays one game that keeps to the line, then goes on, leaving the moves not taken for later games.
  void follow(Line line) {
    line_ = std::move(line);
    played_.clear();
    gives_up_below_ = fewest_cakes_;
    const GameRecord record = expedition_.bot_.play(
        setup_, seed_, *this, [this](const Call& call, Forecast& forecast) { foresee(call, forecast); });
    ++found_.games;
    const auto is_as_planned = [](int planned, const Turn& turn) {
      return decode<int>(turn.answer) == planned;
    };
    const bool kept_to_line = std::ranges::mismatch(line_, record.turns, is_as_planned).in1 == line_.end();
    judge(record);
    if (!record.faults[0]) learn_from(record);
    if (record.faults[0] && record.faults[0]->may_be_later) expedition_.has_foresight_ = false;
    if (!kept_to_line && !timed_out_) found_.coverage = Coverage::sample;
  }

  void learn_from(const GameRecord& record) {
    Move now{pile_, at_the_choice};
    for (const auto& [side, given] : record.turns) {
      if (side == 0) expedition_.guess(now.cakes, now.last) = given.numbers[0];
      now = after(now, now.last == at_the_choice ? 0 : given.numbers[0]);
    }
  }

  // Plays the game on in its head, just as call() will.
  void foresee(const Call& call, Forecast& forecast) {
    // Here the bot is not ahead of the referee, so the opponent may give up on a long game.
    if (call.number > least_calls && expedition_.bot_.must_skip()) gives_up_below_ = pile_;
    if (!expedition_.has_foresight_) return;
    const bool has_line = found_.coverage != Coverage::sample;
    std::size_t turn = std::max<std::size_t>(played_.size(), 1);
    std::size_t draw = draws_used_;
    Move now{pile_, 0};
    bool is_bots_turn = true;
    if (call.method == FirstMove::method) {
      is_bots_turn = (line_.empty() ? expedition_.guess(pile_, at_the_choice) : line_[0]) == 1;
      forecast.add(FirstMove::method, {pile_}, is_bots_turn ? 1 : 0);
    } else {
      if (played_.empty() && !line_.empty() && line_[0] == 0) return;  // it has left the line unnoticed
      now = decode<Move>(call.arguments).value();
    }
    for (int calls = 0; !is_over(now) && (is_bots_turn || now.cakes >= gives_up_below_); ++turn) {
      int take = 0;
      if (is_bots_turn) {
        take = has_line && turn < line_.size() ? line_[turn] : expedition_.guess(now.cakes, now.last);
        forecast.add(Move::method, {now.cakes, now.last}, take);
        if (take == 0 || ++calls == calls_foreseen) return;
      } else {
        take = next_take(now, turn, draw++);
      }
      now = after(now, take);
      is_bots_turn = !is_bots_turn;
    }
    forecast.ends_game = true;
  }

  // The opponent's answers, which also bring `played_` up to date.
  std::optional<Fault> call(const Call& call, Message& answer) override {
    if (call.method == FirstMove::method) {
      played_.push_back(role_ == Role::forced_second ? 1 : 0);
    } else {
      const Move now = decode<Move>(call.arguments).value();
      if (now.cakes < gives_up_below_) return Fault{FaultKind::exit, "gave up."};
      const bool bot_has_moved = now.last != 0;
      if (played_.empty()) played_.push_back(bot_has_moved ? 1 : 0);
      if (bot_has_moved) played_.push_back(now.last);
      played_.push_back(choose(now));
    }
    answer.numbers = {played_.back()};
    return std::nullopt;
  }

  // It leaves the other moves that lead somewhere new for later games.
  int choose(Move now) {
    const bool is_within_line = played_.size() < line_.size();
    if (is_within_line && !std::equal(played_.begin(), played_.end(), line_.begin()))
      found_.coverage = Coverage::sample;
    const int take = next_take(now, played_.size(), draws_used_);
    if (found_.coverage == Coverage::sample) ++draws_used_;
    if (found_.coverage == Coverage::sample || found_.coverage == Coverage::best_line) return take;
    for (int other = take + 1; !is_within_line && other <= most_per_turn; ++other) {
      if (leads_somewhere_new(now, other)) open_lines_.emplace_back(played_).push_back(other);
    }
    if (!reached_.empty()) reached_[place_of(after(now, take))] = true;
    return take;
  }

  bool leads_somewhere_new(Move now, int take) const {
    return is_legal(now.cakes, now.last, take) && is_new(after(now, take));
  }

  // At this turn of the line, or with this draw of chance. Asking changes nothing.
  int next_take(Move now, std::size_t turn, std::size_t draw) {
    if (found_.coverage == Coverage::best_line)
      return game().good_answer(setup_, {Move::method, encode(now)}).numbers[0];
    if (found_.coverage != Coverage::sample && turn < line_.size()) return line_[turn];
    std::array<int, most_per_turn> moves{};
    std::size_t count = 0;
    for (int take = 1; take <= most_per_turn; ++take) {
      if (found_.coverage != Coverage::sample && leads_somewhere_new(now, take)) return take;
      if (is_legal(now.cakes, now.last, take)) moves[count++] = take;
    }
    if (found_.coverage != Coverage::sample) return moves[count - 1];
    if (count > 1 && moves[count - 1] == now.cakes) --count;
    while (draws_.size() <= draw) draws_.push_back(chance_());
    return moves[draws_[draw] % count];
  }

  void judge(const GameRecord& record) {
    const std::optional<Fault>& fault = record.faults[0];
    if (fault && (!found_.fault || record.turns.size() < found_.fault->turns.size())) found_.fault = record;
    timed_out_ = timed_out_ || (fault && fault->kind == FaultKind::timeout);
    const std::optional<std::size_t> turn = turn_that_lost_the_win(record);
    if (turn && (!found_.lost_win || *turn < lost_win_turn_)) {
      found_.lost_win = record;
      lost_win_turn_ = *turn;
    }
  }

  // The first turn after which the bot could no longer force a win that it had. A fault counts as a turn.
  std::optional<std::size_t> turn_that_lost_the_win(const GameRecord& record) const {
    bool had_the_win = role_ == Role::chooser;
    Move now{pile_, 0};
    std::size_t legal_turns = 0;
    for (const auto& [side, given] : record.turns) {
      const bool is_choice = legal_turns == 0;
      const int number = decode<int>(given).value_or(-1);
      if (is_choice ? !decode<bool>(given) : !is_legal(now.cakes, now.last, number)) break;
      if (!is_choice) now = {now.cakes - number, number};
      const Side mover = is_choice && number == 1 ? side : other(side);
      const bool has_the_win = (now.cakes == 0 || mover_wins(now.cakes, now.last)) == (mover == 0);
      if (had_the_win && !has_the_win) return legal_turns;
      had_the_win = has_the_win;
      ++legal_turns;
    }
    return had_the_win && record.faults[0] ? std::optional(legal_turns) : std::nullopt;
  }

  Expedition& expedition_;
  int pile_, fewest_cakes_;
  int gives_up_below_ = 0;  // in the game in play
  Role role_;
  std::uint64_t seed_;
  Setup setup_;
  Random chance_;
  std::vector<std::uint64_t> draws_;
  std::size_t draws_used_ = 0;
  std::vector<Line> open_lines_;
  Line line_, played_;         // of the game in play: how it should begin, and how it has gone so far
  std::vector<bool> reached_;  // the positions that the bot has been given, for every_position
  Exploration found_;
  std::size_t lost_win_turn_ = 0;
  bool timed_out_ = false;
};

Setup setup_for(int pile, Role role) { return make_setup(pile, role == Role::chooser ? 0 : 1); }

// A fault counts for more in a won position than in a lost one, so one of unknown place is sought again.
Exploration Expedition::with_faults_placed(const std::function<Exploration()>& play) {
  const bool had_foresight = has_foresight_;
  Exploration found = play();
  if (had_foresight != has_foresight_) {
    if (Exploration again = play(); again.fault) found = std::move(again);
  }
  has_examples_ = has_examples_ || (found.fault && found.lost_win);
  return found;
}

Exploration Expedition::explore(int pile, Role role, Coverage coverage, std::uint64_t seed) {
  return with_faults_placed([&] { return Explorer(*this, pile, role, coverage, seed).run(); });
}

Exploration Expedition::explore_opening(int pile, Role role, int depth, std::uint64_t seed) {
  return with_faults_placed(
      [&] { return Explorer(*this, pile, role, Coverage::every_position, seed, pile - depth).run(); });
}

Exploration Expedition::play_once(int pile, Role role, Coverage opponent, std::uint64_t seed) {
  return with_faults_placed([&] { return Explorer(*this, pile, role, opponent, seed).run_once(); });
}

}  // namespace arena::cakes
