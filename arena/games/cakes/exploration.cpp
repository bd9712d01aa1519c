#include "games/cakes/exploration.hpp"

#include <algorithm>
#include <arena/cakes.hpp>
#include <set>

#include "games/cakes/game.hpp"
#include "games/cakes/solver.hpp"

namespace arena::cakes {
namespace {

constexpr int sampled_games = 60;

// How a game begins: the chooser's answer, then the moves of both sides in turn.
using Line = std::vector<int>;

class Explorer {
 public:
  Explorer(Examinee& bot, int pile, Role role, Coverage coverage, std::uint64_t seed)
      : bot_(bot), pile_(pile), role_(role), seed_(seed), setup_(setup_for(pile, role)), chance_(seed) {
    found_.coverage = coverage;
  }

  Exploration run() {
    const Duration before = bot_.time_used();
    open_lines_.emplace_back();
    while (!open_lines_.empty() && found_.coverage != Coverage::sample && !settled()) {
      const Line line = std::move(open_lines_.back());
      open_lines_.pop_back();
      if (!line.empty() && !is_new(line)) continue;
      follow(line);
    }
    for (int game = 0; found_.coverage == Coverage::sample && game < sampled_games && !settled(); ++game)
      follow({});
    found_.time_used = bot_.time_used() - before;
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
    int cakes = pile_;
    for (std::size_t i = 1; i < line.size(); ++i) cakes -= line[i];
    return {cakes, line.back()};
  }

  // The bot's calls along a line, which ends in a move of the opponent, and then the call that is new.
  Forecast forecast_for(const Line& line) const {
    using Binding = Player::ArenaBinding;
    Forecast forecast;
    if (line.empty()) return forecast;
    forecast.reserve(line.size() / 2 + 2);
    if (role_ == Role::chooser)
      forecast.push_back({{Binding::firstmove_call, {{pile_}, {}}}, {{line[0]}, {}}});
    int cakes = pile_;
    for (std::size_t i = 1; i <= line.size(); cakes -= i < line.size() ? line[i] : 0, ++i) {
      if ((line.size() - i) % 2 != 0) continue;
      forecast.push_back({{Binding::move_call, {{cakes, i == 1 ? 0 : line[i - 1]}, {}}}, {}});
      if (i < line.size()) forecast.back().answer.numbers = {line[i]};
    }
    return forecast;
  }

  // Plays one game that keeps to the line, then goes on, leaving the moves not taken for later games.
  void follow(const Line& line) {
    Line played;
    FunctionSeat opponent([&](const Call& call) {
      const std::vector<int>& given = call.arguments.numbers;
      if (call.method == Player::ArenaBinding::firstmove_call) {
        played.push_back(role_ == Role::forced_second ? 1 : 0);
      } else {
        if (played.empty()) played.push_back(given[1] == 0 ? 0 : 1);
        if (given[1] != 0) played.push_back(given[1]);
        played.push_back(choose(line, played, given[0], given[1]));
      }
      return Message{{played.back()}, {}};
    });
    bot_.expect(forecast_for(line));
    const GameRecord record = bot_.play(setup_, 0, seed_, opponent);
    ++found_.games;
    const auto agrees = [](int planned, const Turn& turn) {
      return turn.answer.numbers == std::vector{planned};
    };
    if (std::mismatch(line.begin(), line.end(), record.turns.begin(), record.turns.end(), agrees).first !=
        line.end()) {
      found_.coverage = Coverage::sample;
    }
    judge(record);
  }

  int choose(const Line& line, const Line& played, int cakes, int last) {
    std::vector<int> moves = legal_moves(cakes, last);
    if (played.size() < line.size() && !std::equal(played.begin(), played.end(), line.begin())) {
      found_.coverage = Coverage::sample;
    }
    if (found_.coverage == Coverage::sample) {
      if (moves.size() > 1 && moves.back() == cakes) moves.pop_back();
      return moves[chance_() % moves.size()];
    }
    const int take = played.size() < line.size() ? line[played.size()] : branch(played, moves);
    reached_.emplace(cakes - take, take);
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

  std::optional<std::size_t> turn_that_lost_the_win(const GameRecord& record) const {
    const std::vector<Turn>& turns = record.turns;
    const bool faulted = record.faults[0].has_value();
    const bool last_was_illegal = faulted && record.faults[0]->kind == FaultKind::illegal_move;
    const std::size_t legal_turns =
        turns.size() - (last_was_illegal && !turns.empty() && turns.back().side == 0 ? 1 : 0);
    bool winning = role_ == Role::chooser;
    bool bot_to_move = false;
    int cakes = pile_;
    for (std::size_t i = 0; i < legal_turns; ++i) {
      const int answer = turns[i].answer.numbers[0];
      const int last = i == 0 ? 0 : answer;
      cakes -= last;
      bot_to_move = (turns[i].side == 0) == (i == 0 && answer == 1);
      const bool still_winning = (cakes == 0 || mover_wins(cakes, last)) == bot_to_move;
      if (winning && !still_winning) return i;
      winning = still_winning;
    }
    return winning && faulted ? std::optional(legal_turns) : std::nullopt;
  }

  Examinee& bot_;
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

Exploration explore(Examinee& bot, int pile, Role role, Coverage coverage, std::uint64_t seed) {
  return Explorer(bot, pile, role, coverage, seed).run();
}

}  // namespace arena::cakes
