// How a game's values travel. A value is a bool, a char, a whole number, a double, a std::string, an
// ARENA_ENUM, a std::vector, std::array, std::optional or ARENA_VARIANT of values, or a struct of values that
// names its members, if it has any, with ARENA_FIELDS.
//
// Its Message has the numbers and the texts in the order of the fields. A 64-bit number, or the bits of a
// double, are two numbers, the low half first. A vector begins with its size, unless nothing can follow it.
// An optional begins with 0 or 1, and a variant with the place of its kind.
#pragma once

#include <arena/message.hpp>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

// Inside a struct, after its members: ARENA_FIELDS(column, row)
#define ARENA_FIELDS(...) \
  auto arena_fields() { return ::arena::fields(#__VA_ARGS__, __VA_ARGS__); }

// Outside any struct: ARENA_ENUM(Choice, cooperate, defect) declares the enum class Choice.
#define ARENA_ENUM(Name, ...)      \
  enum class Name { __VA_ARGS__ }; \
  constexpr std::string_view arena_names(Name) { return #__VA_ARGS__; }

namespace arena {

template <class... Members>
struct Fields {
  std::string_view names;  // with commas between them
  std::tuple<Members&...> members;
};

template <class... Members>
Fields<Members...> fields(std::string_view names, Members&... members) {
  return {names, {members...}};
}

// A struct that cannot be edited gets an overload of this beside it.
template <class Struct>
auto fields_of(Struct& value) -> decltype(value.arena_fields()) {
  return value.arena_fields();
}

template <class Value, class = void>
inline constexpr bool has_fields = false;
template <class Value>
inline constexpr bool has_fields<Value, std::void_t<decltype(fields_of(std::declval<Value&>()))>> = true;

template <class Value>
inline constexpr bool is_vector = false;
template <class Item>
inline constexpr bool is_vector<std::vector<Item>> = true;

template <class Value>
inline constexpr bool is_array = false;
template <class Item, std::size_t Size>
inline constexpr bool is_array<std::array<Item, Size>> = true;

template <class Value>
inline constexpr bool is_optional = false;
template <class Item>
inline constexpr bool is_optional<std::optional<Item>> = true;

// <arena/variant.hpp> fills this in.
template <class Value>
struct Kinds {
  static constexpr std::size_t count = 0;
};

// The name at this place among "a, b, c"; empty past the last.
constexpr std::string_view name_at(std::string_view names, std::size_t place) {
  for (; place > 0 && !names.empty(); --place)
    names.remove_prefix(names.find(',') == std::string_view::npos ? names.size() : names.find(',') + 1);
  while (!names.empty() && names.front() == ' ') names.remove_prefix(1);
  return names.substr(0, names.find_first_of(", "));
}

// Calls visit(member, whether it is the last) for each. It may change them only if `value` is not const.
template <class Struct, class Visit>
void for_each_field(const Struct& value, Visit visit) {
  std::apply(
      [&](auto&... members) {
        std::size_t left = sizeof...(members);
        (visit(members, --left == 0), ...);
      },
      fields_of(const_cast<Struct&>(value)).members);
}

template <class Value>
void append(const Value& value, Message& message, [[maybe_unused]] bool is_last = true) {
  if constexpr (has_fields<Value>) {
    for_each_field(value, [&](const auto& member, bool ends) { append(member, message, is_last && ends); });
  } else if constexpr (std::is_same_v<Value, std::string>) {
    message.texts.push_back(value);
  } else if constexpr (is_vector<Value> || is_array<Value>) {
    if (is_vector<Value> && !is_last) message.numbers.push_back(static_cast<int>(value.size()));
    for (const auto& item : value) append<typename Value::value_type>(item, message, false);
  } else if constexpr (is_optional<Value>) {
    append(value.has_value(), message);
    if (value) append(*value, message, is_last);
  } else if constexpr (Kinds<Value>::count > 0) {
    append(static_cast<int>(value.index()), message);
    Kinds<Value>::visit([&](const auto& held) { append(held, message, is_last); }, value);
  } else if constexpr (std::is_same_v<Value, double>) {
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof bits);
    append(bits, message);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): std::int8_t is a number
    const int number = static_cast<int>(value);  // named, as only then is push_back inlined
    message.numbers.push_back(number);
    if constexpr (sizeof(Value) == 8) message.numbers.push_back(static_cast<int>(value >> 32));
  } else {
    static_assert(
        std::is_empty_v<Value>,
        "A game's values are bool, char, whole numbers, double, std::string, an ARENA_ENUM, std::vector, "
        "std::array, std::optional, an ARENA_VARIANT, or structs with ARENA_FIELDS. For int x[2], write "
        "std::array<int, 2> x.");
  }
}

template <class Value>
Message encode(const Value& value) {
  Message message;
  append(value, message);
  return message;
}

namespace detail {

// A struct needs no operator== for this.
template <class Value>
bool are_alike(const Value& one, const Value& another) {
  if constexpr (has_fields<Value>) {
    return std::apply(
        [&](const auto&... ones) {
          return std::apply([&](const auto&... others) { return (are_alike(ones, others) && ...); },
                            fields_of(const_cast<Value&>(another)).members);
        },
        fields_of(const_cast<Value&>(one)).members);
  } else if constexpr (is_vector<Value> || is_array<Value>) {
    bool alike = one.size() == another.size();
    for (std::size_t place = 0; alike && place < one.size(); ++place)
      alike = are_alike<typename Value::value_type>(one[place], another[place]);
    return alike;
  } else if constexpr (std::is_class_v<Value>) {
    return encode(one) == encode(another);
  } else {
    return one == another;
  }
}

template <class Value>
bool is_among(const std::vector<Value>& values, const Value& wanted) {
  std::size_t place = 0;
  while (place < values.size() && !are_alike<Value>(values[place], wanted)) ++place;
  return place < values.size();
}

}  // namespace detail

class MessageReader {
 public:
  explicit MessageReader(const Message& message) : message_(message) {}

  bool is_at_end() const { return number_ == message_.numbers.size() && text_ == message_.texts.size(); }

  // False if the Message holds no such value here.
  template <class Value>
  bool read(Value& value, [[maybe_unused]] bool is_last = true) {
    bool sound = true;
    if constexpr (has_fields<Value>) {
      for_each_field(value, [&](auto& member, bool ends) { sound = sound && read(member, is_last && ends); });
    } else if constexpr (std::is_same_v<Value, std::string>) {
      sound = text_ < message_.texts.size();
      if (sound) value = message_.texts[text_++];
    } else if constexpr (is_vector<Value>) {
      sound = read_vector(value, is_last);
    } else if constexpr (is_array<Value>) {
      for (auto& item : value) sound = sound && read(item, false);
    } else if constexpr (is_optional<Value>) {
      bool is_there = false;
      value.reset();
      sound = read(is_there) && (!is_there || read(value.emplace(), is_last));
    } else if constexpr (Kinds<Value>::count > 0) {
      sound = read_variant(value, is_last);
    } else if constexpr (std::is_same_v<Value, double>) {
      std::uint64_t bits = 0;
      sound = read(bits);
      __builtin_memcpy(&value, &bits, sizeof bits);
    } else if constexpr (std::is_integral_v<Value> && sizeof(Value) == 8) {
      std::array<std::uint32_t, 2> halves{};
      sound = read(halves);
      value = static_cast<Value>(std::uint64_t{halves[1]} << 32 | halves[0]);
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      sound = number_ < message_.numbers.size() && fits<Value>(message_.numbers[number_]);
      if (sound) value = static_cast<Value>(message_.numbers[number_++]);
    }
    return sound;
  }

 private:
  template <class Variant>
  bool read_variant(Variant& value, bool is_last) {
    unsigned kind = 0;
    if (!read(kind) || kind >= Kinds<Variant>::count) return false;
    value = Kinds<Variant>::of_kind(kind);
    return Kinds<Variant>::visit(
        [&](const auto& held) { return read(const_cast<std::decay_t<decltype(held)>&>(held), is_last); },
        value);
  }

  template <class Item>
  bool read_vector(std::vector<Item>& items, bool is_last) {
    unsigned size = 0;
    if (!is_last && !read(size)) return false;
    items.clear();
    items.reserve(8);  // most are short, and growing would cost more than reading them
    while (is_last ? !is_at_end() : items.size() < size) {
      Item item{};
      if (!read(item, false)) return false;
      items.push_back(std::move(item));
    }
    return true;
  }

  template <class Value>
  static bool fits(int number) {
    if constexpr (std::is_enum_v<Value>) {
      return number >= 0 && !name_at(arena_names(Value()), static_cast<std::size_t>(number)).empty();
    } else {
      return static_cast<int>(static_cast<Value>(number)) == number;
    }
  }

  const Message& message_;
  std::size_t number_ = 0, text_ = 0;
};

// Nothing unless the Message is exactly one such value. It may come from a bot, and so hold anything.
template <class Value>
inline std::optional<Value> decode(const Message& message) {
  MessageReader reader(message);
  Value value{};
  return reader.read(value) && reader.is_at_end() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace arena
