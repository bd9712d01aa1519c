// The referee of every game of turns, and the table for a game that brings its own.
#include <fmt/core.h>

#include <bit>

#include "base/text/words.hpp"
#include "plugins/game.hpp"
#include "referee/table.hpp"

namespace arena::plugin {
namespace {

constexpr std::int64_t most_moves = 1'000'000;

Result result_for(Side side, int outcome) {
  return outcome == 0 ? Result::tie : win_for(outcome > 0 ? side : other(side));
}

// Null once a fault has ended the game.
const Message* ask_for_move(const PluginGame& game, Table& table, Side side, const Message& position,
                            std::int64_t move_number) {
  const GameLibrary& library = game.library();
  if (move_number > most_moves) library.fail("did not end within " + text::counted(most_moves, "move"));
  if (bytes_of(position) > most_position_bytes) {
    library.fail(
        fmt::format("made a position that does not survive the wire: at move {} it is past the limit of {}",
                    text::grouped(move_number), text::counted(most_position_bytes, "byte")));
  }
  if (const Message* move = table.ask_with(side, position)) return move;
  // No bot is to blame if the game itself cannot read the position or move in it. Then this throws, as it
  // does for a stand-in.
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
    Position next = library.play(position, *move);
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

// By the game's own seats.
Scores scores_in(const PluginGame& game, const std::vector<Message>& given, std::size_t sides) {
  const GameLibrary& library = game.library();
  if (!game.traits().has_points) {
    const int outcome = given.size() == 1 ? decode<int>(given[0]).value_or(2) : 2;
    if (std::abs(outcome) > 1) library.fail("gave an outcome that is no win, loss or tie");
    return scores_of(result_for(0, outcome));
  }
  Scores scores = given.size() == 1 ? decode<Scores>(given[0]).value_or(Scores()) : Scores();
  if (scores.size() != sides) {
    library.fail(
        fmt::format("gave {}, but its `players` is {}", text::counted(std::ssize(scores), "score"), sides));
  }
  for (const double score : scores) {
    if (!(score <= largest_score))
      library.fail(fmt::format("gave the score {}, but the highest is {}", score, largest_score));
    // Or a bot would do better to crash.
    if (score < game.traits().worst_score) {
      library.fail(fmt::format(
          "gave the score {}, which is below its worst_score of {}. Set that to the lowest there can be",
          score, game.traits().worst_score));
    }
  }
  return scores;
}

Scores run_own_referee(const PluginGame& game, const Start& start, Table& table) {
  std::int64_t moves = 0;
  std::array<bool, most_sides> is_refused{};
  const auto serve = [&](int kind, int seat, Message& content) -> const Message* {
    if (seat < 0 || std::cmp_greater_equal(seat, start.sides)) {
      throw BadRequest(fmt::format("named the seat {}, but its `players` is {}, and seats count from 0", seat,
                                   start.sides));
    }
    const Side side = (start.first + static_cast<Side>(seat)) % start.sides;
    const auto sentence = [&] { return text::joined(content.texts); };
    if (kind == ARENA_GAME_ASK) {
      const Message* move = is_refused[side] ? nullptr : ask_for_move(game, table, side, content, ++moves);
      is_refused[side] = move == nullptr;
      return move;
    }
    if (kind == ARENA_GAME_TELL || kind == ARENA_GAME_CONFIDE)
      table.tell(side, sentence, kind == ARENA_GAME_CONFIDE);
    if (kind == ARENA_GAME_REMARK) table.remark(sentence);
    if (kind == ARENA_GAME_SHOW) table.show(std::move(content.texts));
    return &no_reply;
  };
  const Message seed = encode(start.seed);
  const Message players = encode(static_cast<int>(start.sides));
  const std::vector<Message> given =
      game.library().call(game.library().referee, {start.opening, seed, players}, serve);
  if (table.is_ended_by_faults()) return {};
  Scores scores = scores_in(game, given, start.sides);
  std::rotate(scores.begin(), scores.end() - static_cast<std::ptrdiff_t>(start.first), scores.end());
  return scores;
}

}  // namespace

Scores PluginGame::referee(const Setup& setup, Table& table) const {
  table.open();
  const Start start = Start::of(setup);
  return library_->is_of_turns() ? scores_of(referee_turns(*this, start, table))
                                 : run_own_referee(*this, start, table);
}

}  // namespace arena::plugin
