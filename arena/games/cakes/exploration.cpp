#include "games/cakes/exploration.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "games/cakes/game.hpp"
#include "referee/typed_game.hpp"

namespace arena::cakes {
namespace {

constexpr int sampled_games = 60;

// How a game begins: 1 if the chooser moves first and else 0, then what both sides take in turn.
using Line = std::vector<int>;

class Explorer {
 public:
  Explorer(BotUnderTest& bot, int pile, Role role, Coverage coverage, std::uint64_t seed)
      : bot_(bot), pile_(pile), role_(role), seed_(seed), setup_(setup_for(pile, role)), chance_(seed) {
    found_.coverage = coverage;
  }

  Exploration run() {
    open_lines_.emplace_back();
    while (!open_lines_.empty() && found_.coverage != Coverage::sample && !settled()) {
      const Line line = std::move(open_lines_.back());
      open_lines_.pop_back();
      if (!line.empty() && !is_new(line)) continue;
      follow(line);
    }
    for (int game = 0; found_.coverage == Coverage::sample && game < sampled_games && !settled(); ++game)
      follow({});
    return std::move(found_);
  }

 private:
  // Waiting out every line of a bot that hangs would teach nothing more.
  bool settled() const {
    return timed_out_ || (found_.fault && found_.lost_win && found_.games > sampled_games);
  }

  // Whether the line, which ends in a move of the opponent, leads somewhere still to be covered. A move
  // that ends the game is never shown to the bot, so it needs no game of its own.
  bool is_new(const Line& line) const {
    const auto [cakes, last] = position_after(line);
    if (cakes == 0 || (cakes == 1 && last == 1)) return false;
    return found_.coverage == Coverage::every_line || !reached_.contains({cakes, last});
  }

  std::pair<int, int> position_after(const Line& line) const {
    return {pile_ - std::accumulate(line.begin() + 1, line.end(), 0), line.back()};
  }

  std::vector<Turn> turns_of(const Line& line) const {
    if (line.empty()) return {};
    const Side chooser = role_ == Role::chooser ? 0 : 1;
    std::vector<Turn> turns{{chooser, encode(line[0])}};
    Side mover = line[0] == 1 ? chooser : other(chooser);
    for (const int take : std::span(line).subspan(1)) {
      turns.push_back({mover, encode(take)});
      mover = other(mover);
    }
    return turns;
  }

  // Plays one game that keeps to the line, then goes on, leaving the moves not taken for later games.
  void follow(const Line& line) {
    Line played;
    FunctionSeat opponent = seat_answering<Calls>([&](auto call) { return answer(call, line, played); });
    const std::vector<Turn> planned = turns_of(line);
    const GameRecord record = bot_.play(setup_, seed_, opponent, planned);
    ++found_.games;
    const auto as_planned =
        std::ranges::mismatch(planned, record.turns, std::equal_to(), &Turn::answer, &Turn::answer);
    if (as_planned.in1 != planned.end()) found_.coverage = Coverage::sample;
    judge(record);
  }

  // The opponent's answers, which also bring `played` up to date.
  bool answer(FirstMove /*call*/, const Line& /*line*/, Line& played) const {
    played.push_back(role_ == Role::forced_second ? 1 : 0);
    return role_ == Role::forced_second;
  }
  int answer(Move now, const Line& line, Line& played) {
    const bool bot_has_moved = now.last != 0;
    if (played.empty()) played.push_back(bot_has_moved ? 1 : 0);
    if (bot_has_moved) played.push_back(now.last);
    return played.emplace_back(choose(now, line, played));
  }

  int choose(Move now, const Line& line, const Line& played) {
    std::vector<int> moves = legal_moves(now.cakes, now.last);
    const bool is_within_line = played.size() < line.size();
    if (is_within_line && !std::equal(played.begin(), played.end(), line.begin()))
      found_.coverage = Coverage::sample;
    if (found_.coverage == Coverage::sample) {
      if (moves.size() > 1 && moves.back() == now.cakes) moves.pop_back();
      return moves[chance_() % moves.size()];
    }
    const int take = is_within_line ? line[played.size()] : branch(played, moves);
    reached_.emplace(now.cakes - take, take);
    return take;
  }

  // Takes one of the moves now, and keeps the others that lead somewhere new.
  int branch(const Line& played, const std::vector<int>& moves) {
    std::optional<int> taken;
    Line next = played;
    next.push_back(0);
    for (const int take : moves) {
      next.back() = take;
      if (!is_new(next)) continue;
      if (taken) open_lines_.push_back(next);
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
  int pile_;
  Role role_;
  std::uint64_t seed_;
  Setup setup_;
  Random chance_;
  std::vector<Line> open_lines_;
  std::set<std::pair<int, int>> reached_;  // the positions that the bot has been given
  Exploration found_;
  std::size_t lost_win_turn_ = 0;
  bool timed_out_ = false;
};

}  // namespace

Setup setup_for(int pile, Role role) { return make_setup(pile, role == Role::chooser ? 0 : 1); }

Exploration explore(BotUnderTest& bot, int pile, Role role, Coverage coverage, std::uint64_t seed) {
  return Explorer(bot, pile, role, coverage, seed).run();
}

}  // namespace arena::cakes
