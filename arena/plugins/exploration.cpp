#include "plugins/exploration.hpp"

#include <algorithm>
#include <deque>

namespace arena::plugin {
namespace {

// A move of the opponent, which continues the line of its parent. The first stands for the opening.
struct Branch {
  std::size_t parent = 0;
  std::size_t move = 0;  // its place among the legal ones
};

class Explorer {
 public:
  Explorer(const PluginGame& game, BotUnderTest& bot, const Setup& setup, std::uint64_t seed)
      : game_(game), library_(game.library()), bot_(bot), setup_(setup), seed_(seed) {}

  Exploration run(Allowance allowance) {
    for (open_.emplace_back(); !open_.empty() && !is_settled(); open_.pop_front()) {
      found_.was_cut_short = (found_.games > 0 && found_.moves >= allowance.most_moves) ||
                             (found_.games >= allowance.least_games && bot_.must_skip());
      if (found_.was_cut_short) break;
      follow(open_.front().first, open_.front().second);
    }
    found_.was_left_off = !open_.empty() && is_settled();
    // A bot that faults before it can be handed a win has converted none.
    if (fault_in_a_tie_ && (!has_held_a_win_ || timed_out_) && !found_.showing(Flaw::lost_win))
      found_.flaws.at(static_cast<std::size_t>(Flaw::lost_win)) = std::move(fault_in_a_tie_);
    return std::move(found_);
  }

 private:
  // Waiting out every line of a bot that hangs or crashes would teach nothing more.
  bool is_settled() const {
    return timed_out_ || (faults_ >= 20 && found_.showing(Flaw::lost_win) && found_.showing(Flaw::lost_tie));
  }

  // Plays one game that keeps to the branch's line, then goes on, leaving the moves not taken for later
  // games.
  void follow(std::size_t branch, const std::string& destination) {
    std::vector<std::size_t> moves_left;  // the next is last
    for (std::size_t step = branch; step != 0; step = branches_[step].parent)
      moves_left.push_back(branches_[step].move);
    bool has_arrived = moves_left.empty();

    FunctionSeat opponent([&](const Call& call) {
      const Position now = library_.position_of(call.arguments);
      std::vector<Message> moves = library_.call(library_.moves, {now.value});
      if (moves_left.empty()) return moves[branches_[branch = branch_out(branch, now, moves)].move];
      const Message& move = moves[moves_left.back() % moves.size()];
      moves_left.pop_back();
      if (moves_left.empty()) has_arrived = key_of(library_.position_after(now, move).value) == destination;
      return move;
    });
    const GameRecord record = bot_.play(setup_, seed_, opponent, {});
    ++found_.games;
    found_.moves += std::ssize(record.turns);
    found_.met_other_answers = found_.met_other_answers || !has_arrived;
    judge(record);
  }

  // Gives the branch to take now, and keeps the others that lead somewhere new.
  std::size_t branch_out(std::size_t parent, const Position& now, const std::vector<Message>& moves) {
    const std::size_t taken = branches_.size();
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Position next = library_.position_after(now, moves[move]);
      std::string key = key_of(next.value);
      if (next.is_over || !reached_[next.has_the_mover_of(now) ? 1 : 0].insert(key).second) continue;
      if (branches_.size() > taken) open_.emplace_back(branches_.size(), std::move(key));
      branches_.push_back({parent, move});
    }
    if (branches_.size() == taken) branches_.push_back({parent, moves.size() - 1});
    return taken;
  }

  void judge(const GameRecord& record) {
    const auto note = [&](Flaw flaw, std::size_t turn) {
      auto& known = found_.flaws.at(static_cast<std::size_t>(flaw));
      if (!known || turn < known->first) known.emplace(turn, record);
    };
    const auto note_fall = [&](int before, int after, std::size_t turn) {
      has_held_a_win_ = has_held_a_win_ || before > 0;
      if (before > 0 && after <= 0) note(Flaw::lost_win, turn);
      if (before >= 0 && after < 0) note(Flaw::lost_tie, turn);
    };

    const Start start = Start::of(setup_);
    Position now = library_.position_of(start.opening);
    Side mover = start.first;
    const auto bots_value = [&] { return game_.tablebase().value(now).value() * (mover == 0 ? 1 : -1); };
    int held = bots_value();
    const std::optional<Fault>& fault = record.faults[0];
    std::size_t turn = 0;
    for (; turn < record.turns.size(); ++turn) {
      const Message& move = record.turns[turn].answer;
      if (fault && !game_.why_illegal(setup_, {0, now.value}, move).empty()) break;
      if (mover == 0)
        found_.chances = {true, found_.gave_chance(Flaw::lost_win) || held > 0,
                          found_.gave_chance(Flaw::lost_tie) || held >= 0};
      Position next = library_.position_after(now, move);
      if (!next.has_the_mover_of(now)) mover = other(mover);
      now = std::move(next);
      const int before = std::exchange(held, bots_value());
      note_fall(before, held, turn);
    }
    if (!fault) return;
    ++faults_;
    timed_out_ = timed_out_ || fault->kind == FaultKind::timeout;
    note(Flaw::fault, turn);
    note_fall(held, -1, turn);
    if (held == 0 && !fault_in_a_tie_) fault_in_a_tie_.emplace(turn, record);
  }

  const PluginGame& game_;
  const GameLibrary& library_;
  BotUnderTest& bot_;
  const Setup& setup_;
  std::uint64_t seed_;
  std::vector<Branch> branches_{1};
  std::deque<std::pair<std::size_t, std::string>> open_;    // with the key of where each leads
  std::array<std::unordered_set<std::string>, 2> reached_;  // by the side to move
  Exploration found_;
  int faults_ = 0;
  bool timed_out_ = false, has_held_a_win_ = false;
  std::optional<std::pair<std::size_t, GameRecord>> fault_in_a_tie_;
};

// A random move, and if possible one after which neither side can end the game at once. That makes games
// long.
Position after_a_quiet_move(const GameLibrary& game, const Position& now, Random& random) {
  const std::vector<Message> moves = game.call(game.moves, {now.value});
  const std::size_t first = random() % moves.size();
  Position best{.is_over = true};
  for (std::size_t tried = 0; tried < moves.size(); ++tried) {
    Position next = game.position_after(now, moves[(first + tried) % moves.size()]);
    const auto ends_it = [&](const Message& reply) { return game.position_after(next, reply).is_over; };
    if (!next.is_over && std::ranges::none_of(game.call(game.moves, {next.value}), ends_it)) return next;
    if (best.is_over) best = std::move(next);
  }
  return best;
}

}  // namespace

Exploration explore(const PluginGame& game, BotUnderTest& bot, const Setup& setup, std::uint64_t seed,
                    Allowance allowance) {
  return Explorer(game, bot, setup, seed).run(allowance);
}

std::vector<Message> sample_endgames(const GameLibrary& game, const std::vector<Message>& openings, int value,
                                     std::size_t count, std::uint64_t seed) {
  constexpr std::size_t longest_endgame = 100;
  Random random(seed);
  std::vector<Message> endgames;
  std::int64_t moves_left = 1'500'000;
  for (std::size_t tries = 0; tries < 20 * count && endgames.size() < count && moves_left > 0; ++tries) {
    std::deque<Position> line{game.position_of(openings[random() % openings.size()])};
    while (!line.front().is_over && --moves_left > 0) {
      line.push_front(after_a_quiet_move(game, line.front(), random));
      if (line.size() > longest_endgame) line.pop_back();
    }
    Tablebase small(game, 1000);
    const Message* earliest = nullptr;
    for (auto position = line.begin(); position != line.end() && small.value(*position); ++position) {
      if (!position->is_over && small.value(*position) == value) earliest = &position->value;
    }
    if (earliest != nullptr && std::ranges::find(endgames, *earliest) == endgames.end())
      endgames.push_back(*earliest);
  }
  return endgames;
}

}  // namespace arena::plugin
