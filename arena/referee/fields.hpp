#pragma once

#include <arena/message.hpp>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

// A game's setups, calls and answers are plain values: int, bool, std::string, an enumeration, a vector, or a
// struct of these. A struct is described once, by a function beside it, and an enumeration by its names:
//
//   constexpr auto fields(const Move&) { return std::tuple(Field{"cakes", &Move::cakes}, ...); }
//   constexpr auto names(Goal) { return std::array{"cheapest_win", "costliest_loss"}; }
//
// Its Message has the numbers and the texts in the order of the fields. A vector takes the rest of the
// Message, so only the last field may be or hold one.
namespace arena {

template <class Struct, class Value>
struct Field {
  constexpr Field(const char* field_name, Value Struct::*field) : name(field_name), member(field) {}

  const char* name;
  Value Struct::*member;
};

template <class Value>
concept Described = requires(const Value& value) {
  fields(value);
};

// Calls visit(name, value) for each.
template <class Struct, class Visit>
void for_each_field(Struct& value, Visit visit) {
  std::apply([&](const auto&... field) { (visit(field.name, value.*field.member), ...); }, fields(value));
}

template <class Value>
void append(const Value& value, Message& message) {
  if constexpr (Described<Value>) {
    for_each_field(value, [&](const char*, const auto& field) { append(field, message); });
  } else if constexpr (std::is_same_v<Value, std::string>) {
    message.texts.push_back(value);
  } else if constexpr (std::is_class_v<Value>) {
    for (const auto& item : value) append(item, message);
  } else {
    message.numbers.push_back(static_cast<int>(value));
  }
}

template <class Value>
Message encode(const Value& value) {
  Message message;
  append(value, message);
  return message;
}

class MessageReader {
 public:
  explicit MessageReader(const Message& message) : message_(message) {}

  bool is_at_end() const { return number_ == message_.numbers.size() && text_ == message_.texts.size(); }

  // False if the Message holds no such value here.
  template <class Value>
  bool read(Value& value) {
    bool sound = true;
    if constexpr (Described<Value>) {
      for_each_field(value, [&](const char*, auto& field) { sound = sound && read(field); });
    } else if constexpr (std::is_same_v<Value, std::string>) {
      sound = text_ < message_.texts.size();
      if (sound) value = message_.texts[text_++];
    } else if constexpr (std::is_class_v<Value>) {
      for (value.clear(); sound && !is_at_end();) sound = read(value.emplace_back());
    } else {
      sound = number_ < message_.numbers.size() && fits<Value>(message_.numbers[number_]);
      if (sound) value = static_cast<Value>(message_.numbers[number_++]);
    }
    return sound;
  }

 private:
  template <class Value>
  static bool fits(int number) {
    if constexpr (std::is_enum_v<Value>) return number >= 0 && number < std::ssize(names(Value()));
    return !std::is_same_v<Value, bool> || number == 0 || number == 1;
  }

  const Message& message_;
  std::size_t number_ = 0, text_ = 0;
};

// Nothing unless the Message is exactly one such value. It may come from a bot, and so hold anything.
template <class Value>
std::optional<Value> decode(const Message& message) {
  MessageReader reader(message);
  Value value{};
  return reader.read(value) && reader.is_at_end() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace arena
