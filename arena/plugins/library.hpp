#pragma once

#include <functional>
#include <vector>

#include "plugins/code.hpp"
#include "plugins/value_type.hpp"

namespace arena::plugin {

// A position of a game of turns.
struct Position {
  Message value;
  bool is_over = false;
  int outcome = 0;  // for the side to move, once it is over: -1, 0 or 1
  int mover = -1;   // if the game tells whose turn it is

  bool has_the_mover_of(const Position& earlier) const { return mover >= 0 && mover == earlier.mover; }
};

std::size_t bytes_of(const Message& message);

// From a Server. Its words follow the game's name.
struct BadRequest : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A game's code, with its types. <arena/game_abi.h> tells what each function does. Whatever goes wrong in
// one is a GameError.
class GameLibrary {
 public:
  struct Function {
    const char* name;
    std::vector<const ValueType*> arguments;  // of the first few, for messages
    GameCode::Function run{};

    explicit operator bool() const { return static_cast<bool>(run); }
  };
  using Arguments = std::initializer_list<std::reference_wrapper<const Message>>;
  // Gives the reply, or null if the function should return. It may take the content.
  using Server = std::function<const Message*(int kind, int side, Message& content)>;

  // `label` is what messages call the game.
  GameLibrary(std::unique_ptr<GameCode> code, const std::string& label);
  GameLibrary(const GameLibrary&) = delete;
  GameLibrary& operator=(const GameLibrary&) = delete;

  [[noreturn]] void fail(const std::string& deed) const;

  // All that the function gives. Its other requests go to `serve`.
  std::vector<Message> call(const Function& function, Arguments arguments, const Server& serve = {}) const;
  Message result(const Function& function, Arguments arguments) const;
  std::string text_from(const Function& function, Arguments arguments) const;

  // Fails unless this library, made from the students' header, is for the same positions and moves.
  void require_as_rules(const fs::path& file) const;

  bool is_of_turns() const { return !referee; }
  Position position_of(const Message& value) const;
  Position position_after(const Position& position, const Message& move) const;
  // The same in a real game, whose next move will be checked.
  Position play(const Position& position, const Message& move) const;
  // Of a side that must move. They last until this thread next asks.
  const std::vector<Message>& legal_moves(const Message& position) const;
  int slowness() const { return code_->slowness(); }

  std::string name, label;
  std::string position_in_cpp;  // if the game tells
  ValueType opening_type, position_type, move_type;
  Function openings{"openings"}, referee{"referee", {&opening_type}}, describe{"describe", {&opening_type}};
  Function moves{"moves", {&position_type}}, look{"look", {&position_type}}, axes{"axes", {&position_type}};
  Function state{"state", {&position_type}}, after{"after", {&position_type, &move_type}};
  // Only in Python, where each call costs a round trip: `after`, and then the legal moves.
  Function turn{"turn", {&position_type, &move_type}};
  Function why_illegal{"why_illegal", {&position_type, &move_type}},
      random_move{"random_move", {&position_type}};
  Function text{"text", {&position_type, &move_type}};
  Function scoring{"scoring"}, checks{"checks"}, objection{"objection", {&position_type, &move_type}},
      opponent{"opponent", {&position_type}};

 private:
  Position with_state(Message value, const Message& its_state) const;

  std::unique_ptr<GameCode> code_;
};

inline const Message no_reply;

}  // namespace arena::plugin
