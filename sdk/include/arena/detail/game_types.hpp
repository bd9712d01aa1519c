// Describes a game's types in the JSON of <arena/game_abi.h>.
#pragma once

#include <arena/fields.hpp>
#include <string>
#include <typeinfo>
#include <utility>

namespace arena::detail {

struct AnyMember {
  template <class Value>
  operator Value() const;
};

// Whether a struct can be initialised from so many values, and so has at least as many members.
template <class Struct, std::size_t... Places>
constexpr bool takes_values(std::index_sequence<Places...> /*count*/) {
  return requires { Struct{(static_cast<void>(Places), AnyMember())...}; };
}

inline std::string quoted_name(std::string_view name) { return '"' + std::string(name) + '"'; }

template <class Value>
std::string type_json();

template <class Struct, class... Members>
std::string struct_json(const Fields<Members...>& described) {
  static_assert(std::is_aggregate_v<Struct>,
                "A struct with ARENA_FIELDS may have no constructor and no private member.");
  std::string json;
  std::size_t place = 0;
  ((json += ',' + quoted_name(name_at(described.names, place++)) + ':' + type_json<Members>()), ...);
  const bool has_more = takes_values<Struct>(std::make_index_sequence<sizeof...(Members) + 1>());
  return R"({"fields":{)" + json.substr(1) + (has_more ? R"(},"has_more":true})" : "}}");
}

template <class Value>
std::string type_json() {
  if constexpr (has_fields<Value>) {
    Value value{};
    return struct_json<Value>(fields_of(value));
  } else if constexpr (is_vector<Value>) {
    return R"({"items":)" + type_json<typename Value::value_type>() + '}';
  } else if constexpr (is_array<Value>) {
    return R"({"items":)" + type_json<typename Value::value_type>() + R"(,"size":)" +
           std::to_string(std::tuple_size_v<Value>) + '}';
  } else if constexpr (is_optional<Value>) {
    return R"({"maybe":)" + type_json<typename Value::value_type>() + '}';
  } else if constexpr (Kinds<Value>::count > 0) {
    static_assert(
        requires(const Value* kind) { arena_names(kind); },
        "Declare a std::variant as in ARENA_VARIANT(Move, Place, Shoot).");
    std::string json;
    for (std::size_t place = 0; place < Kinds<Value>::count; ++place) {
      const std::string_view name = name_at(arena_names(static_cast<const Value*>(nullptr)), place);
      json += ',' + quoted_name(name.substr(name.rfind(':') + 1)) + ':' +
              Kinds<Value>::visit([]<class Kind>(const Kind&) { return type_json<Kind>(); },
                                  Kinds<Value>::of_kind(place));
    }
    return R"({"kinds":{)" + json.substr(1) + "}}";
  } else if constexpr (std::is_empty_v<Value>) {
    return R"({"fields":{}})";
  } else if constexpr (std::is_enum_v<Value>) {
    static_assert(
        requires { arena_names(Value()); }, "Declare an enumeration as in ARENA_ENUM(Suit, clubs, hearts).");
    static_assert(arena_names(Value()).find('=') == std::string_view::npos,
                  "An ARENA_ENUM lists names alone, with no values.");
    std::string json;
    for (std::size_t place = 0; !name_at(arena_names(Value()), place).empty(); ++place)
      json += ',' + quoted_name(name_at(arena_names(Value()), place));
    return R"({"names":[)" + json.substr(1) + "]}";
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return quoted_name("text");
  } else if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, char>) {
    return quoted_name(std::is_same_v<Value, bool> ? "bool" : "char");
  } else if constexpr (std::is_same_v<Value, double>) {
    return quoted_name("double");
  } else if constexpr (sizeof(Value) == 8) {
    return quoted_name(std::is_signed_v<Value> ? "int64" : "uint64");
  } else {
    return quoted_name(std::is_same_v<Value, std::uint32_t> ? "uint32" : "int");
  }
}

template <class Opening, class Position>
std::string types_json() {
  return R"({"opening":)" + type_json<Opening>() + R"(,"position":)" + type_json<Position>() + R"(,"move":)" +
         type_json<typename Position::Move>() + R"(,"position_name":)" +
         quoted_name(typeid(Position).name()) + '}';
}

}  // namespace arena::detail
