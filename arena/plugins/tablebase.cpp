#include "plugins/tablebase.hpp"

#include <fmt/core.h>

#include "base/text/words.hpp"

namespace arena::plugin {
namespace {

constexpr int being_solved = 2;
constexpr std::int64_t moves_per_position = 8;
constexpr std::int64_t bytes_per_position = 128;

// A position whose moves are being tried.
struct Frame {
  Position position;
  int* value;
  std::vector<Message> untried;
  int best = -1;

  void see(const Position& next, int its_value) {
    best = std::max(best, next.has_the_mover_of(position) ? its_value : -its_value);
  }
};

}  // namespace

void fail_as_endless(const GameLibrary& game, const Message& repeated_position) {
  game.fail("may never end: the position " + game.position_type.written_out(repeated_position) +
            " can come round again. Count the moves in the position, and end the game at some number");
}

std::string Tablebase::why_too_large() {
  return fmt::format("it is too large to solve, with more than {} positions, {} moves or {} MB",
                     text::grouped(most_positions), text::grouped(most_positions * moves_per_position),
                     most_positions * bytes_per_position / 1'000'000);
}

std::optional<int> Tablebase::known_value(const std::string& key) {
  const auto value_in = [&](const Values& values) {
    const auto entry = values.by_key.find(key);
    return entry == values.by_key.end() || entry->second == being_solved ? std::nullopt
                                                                         : std::optional(entry->second);
  };
  std::shared_ptr<const Values>& mine = in_use_[std::this_thread::get_id()];
  if (const std::optional<int> value = mine ? value_in(*mine) : std::nullopt) return value;
  const std::optional<int> value = value_in(*values_);
  if (value) mine = values_;
  return value;
}

// Depth first, on a stack of its own, as a game may be very long.
bool Tablebase::add_all_from(const Position& root) {
  Values& known = *values_;
  std::vector<Frame> stack;
  // The position's value, unless that must wait for its moves.
  const auto enter = [&](Position& position) -> std::optional<int> {
    const auto [entry, is_new] =
        known.by_key.try_emplace(key_of(position.value), position.is_over ? position.outcome : being_solved);
    if (is_new) known.bytes += std::ssize(entry->first);
    if (entry->second != being_solved) return entry->second;
    if (!is_new) fail_as_endless(game_, position.value);
    std::vector<Message> moves = game_.call(game_.moves, {position.value});
    known.moves += std::ssize(moves);
    stack.push_back({std::move(position), &entry->second, std::move(moves)});
    return std::nullopt;
  };

  Position next = root;
  for (enter(next); !stack.empty();) {
    if (std::ssize(known.by_key) > limit_ || known.moves > limit_ * moves_per_position ||
        known.bytes > limit_ * bytes_per_position)
      return false;
    Frame& frame = stack.back();
    std::optional<int> value;
    if (frame.untried.empty()) {
      value = *frame.value = frame.best;
      next = std::move(frame.position);
      stack.pop_back();
    } else {
      next = game_.position_after(frame.position, frame.untried.back());
      frame.untried.pop_back();
      value = enter(next);
    }
    if (value && !stack.empty()) stack.back().see(next, *value);
  }
  return true;
}

std::optional<int> Tablebase::value(const Position& position) {
  const std::lock_guard lock(mutex_);
  const std::string key = key_of(position.value);
  // Where earlier questions fill the table, a new one is begun for a second try.
  for (;;) {
    if (const std::optional<int> value = known_value(key)) return value;
    if (refused_.contains(key)) return std::nullopt;
    const bool had_all_the_room = values_->by_key.empty();
    try {
      if (add_all_from(position)) continue;
    } catch (...) {
      values_ = std::make_shared<Values>();
      throw;
    }
    values_ = std::make_shared<Values>();
    if (had_all_the_room) refused_.insert(key);
  }
}

std::vector<Message> Tablebase::best_moves(const Position& position) {
  const int best = value(position).value();
  std::vector<Message> moves = game_.call(game_.moves, {position.value});
  std::erase_if(moves, [&](const Message& move) {
    const Position next = game_.position_after(position, move);
    return value(next).value() != (next.has_the_mover_of(position) ? best : -best);
  });
  return moves;
}

bool Tablebase::is_quickly_solved(const Position& position) {
  const std::lock_guard lock(mutex_);
  return (refused_.size() < 3 ? value(position) : known_value(key_of(position.value))).has_value();
}

}  // namespace arena::plugin
