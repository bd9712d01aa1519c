// The referee of every game of turns, and the table for a game that brings its own.
#include <fmt/core.h>

#include <bit>

#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "referee/table.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t most_moves = 1'000'000;
constexpr std::size_t most_position_bytes = 56'000;  // with its header, it fits a frame

Result result_for(Side side, int outcome) {
  return outcome == 0 ? Result::tie : win_for(outcome > 0 ? side : other(side));
}

// Null after a fault.
const Message* ask_for_move(const PluginGame& game, Table& table, Side side, const Message& position,
                            std::int64_t move_number) {
  const GameLibrary& library = game.library();
  if (move_number > most_moves) library.fail("did not end within " + text::counted(most_moves, "move"));
  std::size_t bytes = sizeof(int) * position.numbers.size();
  for (const std::string& text : position.texts) bytes += text.size() + 1;
  if (bytes > most_position_bytes) {
    library.fail(
        fmt::format("made a position that does not survive the wire: at move {} it is past the limit of {}",
                    text::grouped(move_number), text::counted(most_position_bytes, "byte")));
  }
  if (const Message* move = table.ask_with(side, position)) return move;
  // No bot is to blame if the game itself cannot read the position or move in it. Then this throws.
  Random any;
  game.random_move(position, any);
  return nullptr;
}

Result referee_turns(const PluginGame& game, const Start& start, Table& table) {
  const GameLibrary& library = game.library();
  Position position = library.position_of(start.opening);
  if (table.is_heard()) {
    const Board board = game.look(position.value).board;
    table.show(board);
    if (!board.empty()) table.remark([] { return "The board at the start."; });
  }

  Side side = start.first;
  Message landmark = position.value;  // Brent's way to find a cycle
  for (std::int64_t number = 1; !position.is_over; ++number) {
    const Message* move = ask_for_move(game, table, side, position.value, number);
    if (move == nullptr) return win_for(other(side));
    Position next = library.position_after(position, *move);
    if (table.is_heard()) {
      const PluginGame::Look seen = game.look(next.value);
      table.show(seen.board);
      table.tell(side, [&] {
        return fmt::format("played {}.{}{}", game.move_text(position.value, *move),
                           seen.sentence.empty() ? "" : " ", seen.sentence);
      });
    }
    if (next.value == landmark) fail_as_endless(library, landmark);
    if (std::has_single_bit(static_cast<std::uint64_t>(number))) landmark = next.value;
    if (!next.has_the_mover_of(position)) side = other(side);
    position = std::move(next);
  }
  return result_for(side, position.outcome);
}

Result run_own_referee(const PluginGame& game, const Start& start, Table& table) {
  const GameLibrary& library = game.library();
  std::int64_t moves = 0;
  std::array<bool, 2> faulted{};
  const auto serve = [&](int kind, int its_side, Message& content) -> const Message* {
    const Side side = its_side == 0 ? start.first : other(start.first);
    const auto sentence = [&] { return text::joined(content.texts); };
    if (kind == ARENA_GAME_ASK) {
      const Message* move = faulted[side] ? nullptr : ask_for_move(game, table, side, content, ++moves);
      faulted[side] = move == nullptr;
      return move;
    }
    if (kind == ARENA_GAME_TELL || kind == ARENA_GAME_CONFIDE)
      table.tell(side, sentence, kind == ARENA_GAME_CONFIDE);
    if (kind == ARENA_GAME_REMARK) table.remark(sentence);
    if (kind == ARENA_GAME_SHOW) table.show(std::move(content.texts));
    return &no_reply;
  };
  const Message seed = encode(start.seed);
  const std::vector<Message> given = library.call(library.referee, {start.opening, seed}, serve);
  if (faulted[0] || faulted[1]) return Result::both_lose;  // the table knows who faulted
  const int outcome = given.size() == 1 ? decode<int>(given[0]).value_or(2) : 2;
  if (std::abs(outcome) > 1) library.fail("gave an outcome that is no win, loss or tie");
  return result_for(start.first, outcome);
}

}  // namespace

Result PluginGame::referee(const Setup& setup, Table& table) const {
  table.open();
  const Start start = Start::of(setup);
  return library_->is_of_turns() ? referee_turns(*this, start, table) : run_own_referee(*this, start, table);
}

}  // namespace arena::plugin
