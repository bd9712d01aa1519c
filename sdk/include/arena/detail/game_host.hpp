// A game's side of its conversation with the arena.
#pragma once

#include <arena/game_abi.h>

#include <arena/fields.hpp>
#include <memory>
#include <string>

namespace arena::detail {

// Unwinds a game's function when the arena wants no more of it. No std::exception, so a game lets it pass.
struct Stop {};

class GameHost {
 public:
  GameHost(const arena_game_host* host, const arena_message* arguments)
      : host_(host), arguments_(arguments) {}
  GameHost(const GameHost&) = delete;
  GameHost& operator=(const GameHost&) = delete;
  ~GameHost() { spare() = std::move(room_); }

  // False if the function should return.
  bool request(int kind, int side, const Message& content) {
    arena_message packed_reply{};
    const arena_message packed = pack(content, room_->texts);
    if (host_->request(host_, kind, side, &packed, &packed_reply) != 0) return false;
    unpack(packed_reply, room_->reply);
    return true;
  }

  const Message& require(int kind, int side, const Message& content) {
    if (!request(kind, side, content)) throw Stop();
    return room_->reply;
  }

  [[noreturn]] void fail(const std::string& cause) {
    request(ARENA_GAME_FAIL, 0, encode(cause));
    throw Stop();
  }

  template <class Value>
  const Message& wire_form(const Value& value) {
    room_->content.numbers.clear();
    room_->content.texts.clear();
    append(value, room_->content);
    for (const std::string& text : room_->content.texts) {
      if (text.find('\0') != std::string::npos)
        fail("made a text with a zero byte, which does not survive the wire");
    }
    return room_->content;
  }

  template <class Value>
  void give(const Value& value) {
    require(ARENA_GAME_GIVE, 0, wire_form(value));
  }

  template <class Value>
  std::optional<Value> try_argument(int place) {
    unpack(arguments_[place], room_->argument);
    return decode<Value>(room_->argument);
  }

  template <class Value>
  Value argument(int place) {
    std::optional<Value> value = try_argument<Value>(place);
    if (!value) fail("made a value that does not survive the wire, such as an enumeration that has no name");
    return *std::move(value);
  }

  const Message& reply() const { return room_->reply; }

 private:
  // Most calls are so short that allocating these would double their time. So each leaves them to the next.
  struct Room {
    Message argument, content, reply;
    std::string texts;
  };
  static std::unique_ptr<Room>& spare() {
    thread_local std::unique_ptr<Room> room;
    return room;
  }

  const arena_game_host* host_;
  const arena_message* arguments_;
  std::unique_ptr<Room> room_ = spare() ? std::move(spare()) : std::make_unique<Room>();
};

}  // namespace arena::detail
