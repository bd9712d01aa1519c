// A game's side of its conversation with the arena.
#pragma once

#include <arena/game_abi.h>

#include <arena/fields.hpp>
#include <string>

namespace arena::detail {

// Unwinds a game's function when the arena wants no more of it. No std::exception, so a game lets it pass.
struct Stop {};

class GameHost {
 public:
  GameHost(const arena_game_host* host, const arena_message* arguments) : host_(host), arguments_(arguments) {
    content_.numbers.reserve(32);
  }

  // False if the function should return.
  bool request(int kind, int side, const Message& content) {
    arena_message packed_reply{};
    const arena_message packed = pack(content, texts_);
    if (host_->request(host_, kind, side, &packed, &packed_reply) != 0) return false;
    unpack(packed_reply, reply_);
    return true;
  }

  const Message& require(int kind, int side, const Message& content) {
    if (!request(kind, side, content)) throw Stop();
    return reply_;
  }

  [[noreturn]] void fail(const std::string& cause) {
    request(ARENA_GAME_FAIL, 0, encode(cause));
    throw Stop();
  }

  template <class Value>
  const Message& wire_form(const Value& value) {
    content_.numbers.clear();
    content_.texts.clear();
    append(value, content_);
    for (const std::string& text : content_.texts) {
      if (text.find('\0') != std::string::npos)
        fail("made a text with a zero byte, which does not survive the wire");
    }
    return content_;
  }

  template <class Value>
  void give(const Value& value) {
    require(ARENA_GAME_GIVE, 0, wire_form(value));
  }

  template <class Value>
  std::optional<Value> try_argument(int place) {
    unpack(arguments_[place], content_);
    return decode<Value>(content_);
  }

  template <class Value>
  Value argument(int place) {
    std::optional<Value> value = try_argument<Value>(place);
    if (!value) fail("made a value that does not survive the wire, such as an enumeration that has no name");
    return *std::move(value);
  }

  const Message& reply() const { return reply_; }

 private:
  const arena_game_host* host_;
  const arena_message* arguments_;
  Message content_, reply_;
  std::string texts_;
};

}  // namespace arena::detail
