#include "plugins/library.hpp"

#include <fmt/core.h>

#include <arena/fields.hpp>
#include <boost/core/demangle.hpp>
#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "plugins/guard.hpp"

namespace arena::plugin {
namespace {

constexpr std::size_t most_arguments = 3;
constexpr std::int64_t most_requests = 8'000'000;

// One call of a game's function, from the arena's side.
struct Visit : arena_game_host {
  const GameLibrary& library;
  const GameLibrary::Function& function;
  GameLibrary::Arguments arguments;
  const GameLibrary::Server& serve;
  std::vector<Message> given{};
  std::exception_ptr failure{};
  std::int64_t requests = 0;
  std::string reply_texts{};

  std::string describe_arguments() const {
    std::vector<std::string> written;
    written.reserve(function.arguments.size());
    for (const ValueType* type : function.arguments)
      written.push_back(type->written_out(arguments.begin()[written.size()]));
    return written.empty() ? "" : "  given: " + text::printable(text::joined(written, " and "));
  }

  [[noreturn]] void fail(const std::string& deed, const std::string& traceback = "") const {
    const std::string detail = text::indented(text::printable_lines(traceback), "  ") + describe_arguments();
    throw GameError(library.label, fmt::format("{}, in {}()", deed, function.name), detail);
  }

  const Message* answer(int kind, int side, const arena_message& packed) {
    check_interrupt();
    if (++requests > most_requests) fail("did not end");
    Message content;
    detail::unpack(packed, kind == ARENA_GAME_GIVE ? given.emplace_back() : content);
    if (kind == ARENA_GAME_GIVE) return &no_reply;
    if (kind == ARENA_GAME_FAIL)
      fail(content.texts.empty() ? "failed" : content.texts[0],
           content.texts.size() > 1 ? content.texts[1] : "");
    if (!serve) fail("made a request that this arena does not know");
    try {
      return serve(kind, side, content);
    } catch (const BadRequest& mistake) {
      fail(mistake.what());
    }
  }

  // No exception may cross the C boundary.
  static std::int32_t on_request(const arena_game_host* host, std::int32_t kind, std::int32_t side,
                                 const arena_message* content, arena_message* packed_reply) {
    const ErrandScope back_in_the_arena(nullptr);
    auto& visit = *static_cast<Visit*>(const_cast<arena_game_host*>(host));
    try {
      const Message* reply = visit.failure ? nullptr : visit.answer(kind, side, *content);
      if (reply != nullptr) *packed_reply = detail::pack(*reply, visit.reply_texts);
      return reply != nullptr ? 0 : 1;
    } catch (...) {
      visit.failure = std::current_exception();
      return 1;
    }
  }
};

// Whoever chooses a move asks for them, and then whoever checks it.
struct KnownMoves {
  const GameLibrary* library = nullptr;
  Message position;
  std::vector<Message> moves;
};
thread_local KnownMoves last_known;

}  // namespace

std::size_t bytes_of(const Message& message) {
  std::size_t bytes = sizeof(int) * message.numbers.size();
  for (const std::string& text : message.texts) bytes += text.size() + 1;
  return bytes;
}

GameLibrary::GameLibrary(std::unique_ptr<GameCode> code, const std::string& its_label)
    : label(text::printable(its_label)), code_(std::move(code)) {
  if (!code_)
    throw InputError(
        fmt::format("The game {} has no ARENA_GAME. Write ARENA_GAME(YourStruct) in game.cpp.", label));
  name = code_->name();
  for (Function* function : {&openings, &referee, &describe, &moves, &look, &axes, &state, &after, &turn,
                             &why_illegal, &random_move, &text, &scoring, &checks, &objection, &opponent})
    function->run = code_->find(function->name);
  turn.name = after.name;  // which is what its author wrote
  const bool has_moves = moves || (why_illegal && random_move);
  if (!openings || !(referee ? has_moves : moves && state && after))
    fail("lacks functions that every game needs");
  try {
    const Json types = code_->types();
    position_in_cpp = boost::core::demangle(types.value("position_name", "").c_str());
    position_type = {types.at("position"), "Position"};
    move_type = {types.at("move"), "Move"};
    opening_type = {types.at("opening"), "Opening"};
  } catch (const std::exception& error) {
    fail(std::string("has a type that is not sound: ") + error.what());
  }
}

void GameLibrary::fail(const std::string& deed) const { throw GameError(label, deed); }

void GameLibrary::require_as_rules(const fs::path& file) const {
  const auto rules = load_compiled_code(file, label + ", built from its header alone,");
  const auto has_the_same = [&](const char* type) {
    return rules->types().at(type) == code_->types().at(type);
  };
  if (rules == nullptr || rules->name() != name || !has_the_same("position") || !has_the_same("move"))
    fail(fmt::format("was built with another Position than the one in {}.hpp", name));
}

std::vector<Message> GameLibrary::call(const Function& function, Arguments arguments,
                                       const Server& serve) const {
  std::array<std::string, most_arguments> texts;
  std::array<arena_message, most_arguments> packed{};
  for (std::size_t i = 0; i < arguments.size(); ++i)
    packed.at(i) = detail::pack(arguments.begin()[i], texts.at(i));

  Visit visit{{Visit::on_request}, *this, function, arguments, serve};
  visit.given.reserve(4);
  const Errand errand{label, function.name, [&visit] { return visit.describe_arguments(); }};
  {
    const ErrandScope scope(code_->runs_in_the_arena() ? &errand : nullptr);
    function.run(visit, std::span(packed).first(arguments.size()));
  }
  if (visit.failure) std::rethrow_exception(visit.failure);
  return std::move(visit.given);
}

Message GameLibrary::result(const Function& function, Arguments arguments) const {
  std::vector<Message> given = call(function, arguments);
  if (given.size() != 1) fail(fmt::format("gave no single result in {}()", function.name));
  return std::move(given[0]);
}

std::string GameLibrary::text_from(const Function& function, Arguments arguments) const {
  return text::joined(result(function, arguments).texts);
}

Position GameLibrary::with_state(Message value, const Message& its_state) const {
  const auto numbers = decode<std::array<int, 3>>(its_state);
  if (!numbers || std::abs((*numbers)[1]) > 1) fail("gave an outcome that is no win, loss or tie");
  return {std::move(value), (*numbers)[0] != 0, (*numbers)[1], (*numbers)[2]};
}

Position GameLibrary::position_of(const Message& value) const {
  return with_state(value, result(state, {value}));
}

Position GameLibrary::position_after(const Position& position, const Message& move) const {
  std::vector<Message> given = call(after, {position.value, move});
  if (given.size() != 2) fail("gave no position in after()");
  return with_state(std::move(given[0]), given[1]);
}

Position GameLibrary::play(const Position& position, const Message& move) const {
  if (!turn) return position_after(position, move);
  std::vector<Message> given = call(turn, {position.value, move});
  Position next = with_state(std::move(given.at(0)), given.at(1));
  given.erase(given.begin(), given.begin() + 2);
  if (!given.empty()) last_known = {this, next.value, std::move(given)};
  return next;
}

const std::vector<Message>& GameLibrary::legal_moves(const Message& position) const {
  if (last_known.library == this && last_known.position == position) return last_known.moves;
  std::vector<Message> found = call(moves, {position});
  if (found.empty()) fail("asked for a move where none is legal: " + position_type.written_out(position));
  last_known.library = this;
  last_known.position = position;
  return last_known.moves = std::move(found);
}

}  // namespace arena::plugin
