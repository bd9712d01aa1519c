#include "games/cakes/exploration.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "games/cakes/game.hpp"

namespace arena::cakes {
namespace {

constexpr int sampled_games = 60;

// How a game begins: 1 if the chooser moves first and else 0, then what both sides take in turn.
using Line = std::vector<int>;

// It sits opposite the bot.
class Explorer : Seat {
 public:
  Explorer(BotUnderTest& bot, int pile, Role role, Coverage coverage, std::uint64_t seed,
           int fewest_cakes = 0)
      : bot_(bot),
        pile_(pile),
        fewest_cakes_(fewest_cakes),
        role_(role),
        seed_(seed),
        setup_(setup_for(pile, role)),
        chance_(seed) {
    found_.coverage = coverage;
  }

  Exploration run() {
    open_lines_.emplace_back();
    while (!open_lines_.empty() && found_.coverage != Coverage::sample && !settled()) {
      Line line = std::move(open_lines_.back());
      open_lines_.pop_back();
      if (line.empty() || is_new(position_after(line))) follow(std::move(line));
    }
    for (int game = 0; found_.coverage == Coverage::sample && game < sampled_games && !settled(); ++game)
      follow({});
    return std::move(found_);
  }

  Exploration run_once() {
    follow({});
    return std::move(found_);
  }

 private:
  // Waiting out every line of a bot that hangs would teach nothing more.
  bool settled() const {
    return timed_out_ || (found_.fault && found_.lost_win && found_.games > sampled_games);
  }

  // Whether the position, after a move of the opponent, is still to be covered. A move that ends the game
  // is never shown to the bot, so it needs no game of its own.
  bool is_new(Move next) const {
    if (next.cakes == 0 || (next.cakes == 1 && next.last == 1)) return false;
    return !reached_.contains({next.cakes, next.last});
  }

  Move position_after(const Line& line) const {
    return {pile_ - std::accumulate(line.begin() + 1, line.end(), 0), line.back()};
  }

  // In place, so that the turns' storage serves line after line.
  void plan_turns() {
    planned_.resize(line_.size());
    Side side = role_ == Role::chooser ? 0 : 1;
    for (std::size_t turn = 0; turn < line_.size(); ++turn) {
      planned_[turn].side = side;
      planned_[turn].answer.numbers = {line_[turn]};
      if (turn > 0 || line_[0] == 0) side = other(side);
    }
  }

  // Plays one game that keeps to the line, then goes on, leaving the moves not taken for later games.
  void follow(Line line) {
    line_ = std::move(line);
    played_.clear();
    plan_turns();
    const GameRecord record = bot_.play(setup_, seed_, *this, planned_);
    ++found_.games;
    const auto as_planned =
        std::ranges::mismatch(planned_, record.turns, std::equal_to(), &Turn::answer, &Turn::answer);
    judge(record);
    if (as_planned.in1 != planned_.end() && !timed_out_) found_.coverage = Coverage::sample;
  }

  // The opponent's answers, which also bring `played_` up to date.
  std::optional<Fault> call(const Call& call, Message& answer) override {
    if (call.method == FirstMove::method) {
      played_.push_back(role_ == Role::forced_second ? 1 : 0);
    } else {
      const Move now = decode<Move>(call.arguments).value();
      if (now.cakes < fewest_cakes_) return Fault{FaultKind::exit, "gave up."};
      const bool bot_has_moved = now.last != 0;
      if (played_.empty()) played_.push_back(bot_has_moved ? 1 : 0);
      if (bot_has_moved) played_.push_back(now.last);
      played_.push_back(choose(now));
    }
    answer.numbers = {played_.back()};
    return std::nullopt;
  }

  int choose(Move now) {
    if (found_.coverage == Coverage::best_line)
      return game().good_answer(setup_, {Move::method, encode(now)}).numbers[0];
    const bool is_within_line = played_.size() < line_.size();
    if (is_within_line && !std::equal(played_.begin(), played_.end(), line_.begin()))
      found_.coverage = Coverage::sample;
    if (found_.coverage == Coverage::sample) {
      std::vector<int> moves = legal_moves(now.cakes, now.last);
      if (moves.size() > 1 && moves.back() == now.cakes) moves.pop_back();
      return moves[chance_() % moves.size()];
    }
    const int take = is_within_line ? line_[played_.size()] : branch(now);
    if (found_.coverage == Coverage::every_position) reached_.insert({now.cakes - take, take});
    return take;
  }

  // Takes one of the moves now, and keeps the others that lead somewhere new.
  int branch(Move now) {
    const std::vector<int> moves = legal_moves(now.cakes, now.last);
    std::optional<int> taken;
    for (const int take : moves) {
      if (!is_new({now.cakes - take, take})) continue;
      if (taken) open_lines_.emplace_back(played_).push_back(take);
      taken = taken.value_or(take);
    }
    return taken.value_or(moves.back());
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

  BotUnderTest& bot_;
  int pile_, fewest_cakes_;
  Role role_;
  std::uint64_t seed_;
  Setup setup_;
  Random chance_;
  std::vector<Line> open_lines_;
  Line line_, played_;  // of the game in play: how it should begin, and how it has gone so far
  std::vector<Turn> planned_;
  std::set<std::pair<int, int>> reached_;  // the positions that the bot has been given, for every_position
  Exploration found_;
  std::size_t lost_win_turn_ = 0;
  bool timed_out_ = false;
};

}  // namespace

Setup setup_for(int pile, Role role) { return make_setup(pile, role == Role::chooser ? 0 : 1); }

Exploration explore(BotUnderTest& bot, int pile, Role role, Coverage coverage, std::uint64_t seed) {
  return Explorer(bot, pile, role, coverage, seed).run();
}

Exploration explore_opening(BotUnderTest& bot, int pile, Role role, int depth, std::uint64_t seed) {
  return Explorer(bot, pile, role, Coverage::every_position, seed, pile - depth).run();
}

Exploration play_once(BotUnderTest& bot, int pile, Role role, Coverage opponent, std::uint64_t seed) {
  return Explorer(bot, pile, role, opponent, seed).run_once();
}

}  // namespace arena::cakes
