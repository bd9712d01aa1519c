#include "plugins/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "exploration/turns.hpp"
#include "games/registry.hpp"
#include "referee/story.hpp"

namespace arena::plugin {
namespace {

struct Scoring {
  std::array<int, 2> players{};
  std::string rank_by;
  double worst_score = 0;
  ARENA_FIELDS(players, rank_by, worst_score)
};

std::vector<std::string> typed_words(std::string line) {
  std::ranges::replace(line, ',', ' ');
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

template <class Write>
std::string first_few(const std::vector<Message>& moves, std::size_t shown, Write write) {
  std::vector<std::string> written;
  for (std::size_t i = 0; i < std::min(shown, moves.size()); ++i) written.push_back(write(moves[i]));
  if (moves.size() > shown) written.push_back(fmt::format("and {} more", moves.size() - shown));
  return text::joined(written);
}

}  // namespace

PluginGame::PluginGame(std::unique_ptr<GameLibrary> library, GameKit kit)
    : library_(std::move(library)),
      kit_(std::move(kit)),
      traits_{.name = library_->name.c_str(), .symmetric = true},
      solver_{.solve = [this](const Problem& problem) { return solve(problem); }},
      tablebase_(*library_) {
  if (!is_game_name(name()))
    library_->fail("is named " + text::in_quotes(name()) + ", but " + game_name_rule);
  if (std::ranges::count(games(), name(), &Game::name) > 0)
    library_->fail("is named " + name() + ", as one of the arena's own games is");
  if (library_->scoring) read_scoring();
  kit_.position_in_cpp = library_->position_in_cpp;
  kit_.lists_moves = static_cast<bool>(library_->moves);
  if (!kit_.python_rules.empty())
    kit_.with_legal_moves = std::bind_front(&PluginGame::with_legal_moves, this);
  kit_.own_checks = [this] { return own_check_names(); };
  kit_.house_bots["random"] = [this](const Call& call, Random& random) {
    return random_move(call.arguments, random);
  };
  if (!library_->is_of_turns()) return;
  kit_.house_bots["perfect"] = [this](const Call& call, Random& random) {
    return perfect_move(call.arguments, random);
  };
}

void PluginGame::read_scoring() {
  const std::optional<Scoring> scoring = decode<Scoring>(library_->result(library_->scoring, {}));
  if (!scoring || scoring->players[0] < 1 || scoring->players[0] > scoring->players[1] ||
      std::cmp_greater(scoring->players[1], most_sides))
    library_->fail(fmt::format("must have from 1 to {} players", most_sides));
  const auto rank_by = std::ranges::find(rank_by_names, scoring->rank_by);
  if (rank_by == rank_by_names.end() && !scoring->rank_by.empty())
    library_->fail(fmt::format(R"(has the rank_by {}, but that must be "wins" or "points")",
                               text::in_quotes(scoring->rank_by)));
  if (!(std::abs(scoring->worst_score) <= largest_score))
    library_->fail("has a worst_score that is too far from 0");
  const bool may_play_alone = scoring->players[0] == 1;
  if (may_play_alone && scoring->rank_by == "wins")
    library_->fail("is for one player, who cannot be ranked by wins");
  players_ = scoring->players;
  traits_.has_points = true;
  traits_.rank_by = may_play_alone || scoring->rank_by == "points" ? RankBy::points : RankBy::wins;
  traits_.worst_score = scoring->worst_score;
}

std::set<std::string> PluginGame::own_check_names() const {
  std::set<std::string> names;
  if (!library_->checks) return names;
  for (const Message& name : library_->call(library_->checks, {}))
    names.insert(text::lower(text::joined(name.texts)));
  return names;
}

std::shared_ptr<const Rules> PluginGame::read_rules(const config::Value& rules, std::uint64_t seed) const {
  return std::make_shared<PluginRules>(*this, rules, seed);
}

bool PluginGame::is_setup(const Setup& setup) const {
  if (setup.numbers.size() < 3) return false;
  const Start start = Start::of(setup);
  return start.first < start.sides && std::cmp_greater_equal(start.sides, players_[0]) &&
         std::cmp_less_equal(start.sides, players_[1]) && library_->opening_type.holds(start.opening);
}

Setup PluginGame::swap_sides(const Setup& setup) const {
  Start start = Start::of(setup);
  if (start.sides == 2) start.first = other(start.first);
  return start.setup();
}

Setup PluginGame::after_random_moves(const Setup& setup, int count, Random& random) const {
  Start start = Start::of(setup);
  Position now = library_->position_of(start.opening);
  for (; count > 0 && !now.is_over; --count) {
    std::vector<Position> open;
    for (const Message& move : library_->legal_moves(now.value)) {
      if (Position next = library_->position_after(now, move); !next.is_over) open.push_back(std::move(next));
    }
    if (open.empty()) break;
    now = std::move(open[random() % open.size()]);
  }
  start.opening = now.value;
  return start.setup();
}

// Where the game lists no moves, the bot gets one as an example.
Message PluginGame::with_legal_moves(const Message& position) const {
  Random chance(Digest().add(key_of(position)).number());
  const std::vector<Message> moves =
      library_->moves ? library_->legal_moves(position) : std::vector{random_move(position, chance)};
  Message all = encode(static_cast<int>(moves.size()));
  for (const Message& move : moves) {
    append(move.numbers, all, false);
    append(move.texts, all, false);
  }
  append(position.numbers, all);
  append(position.texts, all);
  if (bytes_of(all) > most_position_bytes) {
    library_->fail(fmt::format(
        "has a position that, with its {}, is past the limit of {} for a C++ bot. Write why_illegal() and "
        "random_move() in place of moves()",
        text::counted(std::ssize(moves), "legal move"), text::counted(most_position_bytes, "byte")));
  }
  return all;
}

Message PluginGame::random_answer(const Setup& /*setup*/, const Call& call, Random& random) const {
  return random_move(call.arguments, random);
}

void PluginGame::try_answer(const Setup& setup, const Call& call, const Message& answer) const {
  if (!library_->position_type.holds(call.arguments) || !library_->move_type.holds(answer))
    library_->fail("made a value that does not survive the wire, such as an enumeration that has no name");
  const std::string typed = move_text(call.arguments, answer);
  if (library_->moves && parse_answer(setup, call, typed) != answer)
    throw GameError(kit_.label, "writes two moves as " + text::in_quotes(typed),
                    "  in: " + describe_call(setup, call));
  const std::size_t checks = library_->checks ? library_->call(library_->checks, {}).size() : 0;
  for (std::size_t check = 0; check < checks; ++check) {
    const Message place = encode(static_cast<int>(check));
    library_->call(library_->objection, {call.arguments, answer, place});
  }
}

Message PluginGame::random_move(const Message& position, Random& random) const {
  const Message seed = encode(random());
  if (!library_->moves) return library_->result(library_->random_move, {position, seed});
  const std::vector<Message>& moves = library_->legal_moves(position);
  return moves[random() % moves.size()];
}

std::string PluginGame::why_illegal(const Setup& /*setup*/, const Call& call, const Message& answer) const {
  const auto write = [&](const Message& move) { return library_->move_type.written_out(move); };
  // The game is shown no move that it does not list, so no bot can make it fail.
  if (library_->moves) {
    const std::vector<Message>& moves = library_->legal_moves(call.arguments);
    if (std::ranges::find(moves, answer) == moves.end())
      return fmt::format("played {}, which is not legal. Legal moves: {}.", write(answer),
                         first_few(moves, 10, write));
  }
  const std::string why =
      library_->why_illegal ? library_->text_from(library_->why_illegal, {call.arguments, answer}) : "";
  if (!why.empty() && library_->moves)
    library_->fail(fmt::format("refused the move {}, which it lists as legal: {}", write(answer), why));
  if (!why.empty())
    return fmt::format("played {}, but {}{}", write(answer), why, why.ends_with('.') ? "" : ".");
  // A run stores texts as UTF-8, and would not give this move back as it was played.
  if (std::ranges::all_of(answer.texts, text::is_utf8)) return {};
  if (library_->moves)
    library_->fail("lists a move whose text is not UTF-8, and so does not survive the wire");
  return "played a text that is not UTF-8.";
}

std::string PluginGame::move_text(const Message& position, const Message& legal_move) const {
  return library_->text ? library_->text_from(library_->text, {position, legal_move})
                        : library_->move_type.words(legal_move);
}

std::string PluginGame::move_texts(const Message& position, const std::vector<Message>& moves) const {
  return first_few(moves, 20, [&](const Message& move) { return move_text(position, move); });
}

PluginGame::Look PluginGame::look(const Message& position) const {
  if (!library_->look) return {};
  Message seen = library_->result(library_->look, {position});
  if (seen.numbers == std::vector{1}) return {"", std::move(seen.texts)};
  return {text::joined(seen.texts), {}};
}

std::optional<Axes> PluginGame::axes(const Setup& setup) const {
  if (!is_of_turns()) return std::nullopt;
  if (!library_->axes) return Axes();
  const Message opening = Start::of(setup).opening;
  return decode<Axes>(library_->result(library_->axes, {opening}));
}

std::string PluginGame::describe_opening(const Message& opening) const {
  if (library_->describe) return library_->text_from(library_->describe, {opening});
  // What a referee starts from may be secret from the players.
  const std::string sentence = library_->is_of_turns() ? look(opening).sentence : "";
  return sentence.empty() ? fmt::format("A game of {}.", name()) : sentence;
}

std::string PluginGame::describe_setup(const Setup& setup, const Names& names) const {
  const Start start = Start::of(setup);
  if (start.sides == 1) return describe_opening(start.opening);
  return fmt::format("{} {} {}.", describe_opening(start.opening), names[start.first],
                     is_of_turns() ? "began" : "had the first seat");
}

std::string PluginGame::describe_call(const Setup& /*setup*/, const Call& call) const {
  return "move" + library_->position_type.written_out(call.arguments);
}

Json PluginGame::setup_json(const Setup& setup) const {
  const Start start = Start::of(setup);
  return {{"first", start.first}, {"opening", library_->opening_type.json(start.opening)}};
}

Json PluginGame::answer_json(const Call& /*call*/, const Message& answer) const {
  return library_->move_type.json(answer);
}

Prompt PluginGame::prompt(const Setup& /*setup*/, const Call& call) const {
  const Message& position = call.arguments;
  std::string situation = library_->look ? "" : library_->position_type.written_out(position) + '\n';
  // In a game of turns the story has just shown how it looks.
  if (library_->look && !library_->is_of_turns()) {
    const Look seen = look(position);
    situation = seen.board.empty() ? seen.sentence + '\n' : board_lines(seen.board);
  }
  Random random;
  return {situation, library_->moves ? fmt::format("Your move ({})?",
                                                   move_texts(position, library_->legal_moves(position)))
                                     : fmt::format("Your move (such as {})?",
                                                   library_->move_type.words(random_move(position, random)))};
}

Message PluginGame::parse_answer(const Setup& /*setup*/, const Call& call, std::string_view line) const {
  if (!library_->moves) {
    if (auto move = library_->move_type.from_words(typed_words(std::string(line)))) return *std::move(move);
    throw InputError(text::in_quotes(line) + " is not a move.");
  }
  const std::vector<Message> moves = library_->legal_moves(call.arguments);
  for (const bool ignoring_case : {false, true}) {
    const auto words = [&](std::string_view typed) {
      return typed_words(ignoring_case ? text::lower(typed) : std::string(typed));
    };
    for (const Message& move : moves) {
      if (words(move_text(call.arguments, move)) == words(line)) return move;
    }
  }
  throw InputError(text::in_quotes(line) + " is not a legal move.");
}

}  // namespace arena::plugin
