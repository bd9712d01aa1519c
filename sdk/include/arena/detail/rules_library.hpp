// This file, followed by a game's header, is the library of that game's public rules, which a Python bot's
// process loads. It has the functions of a Position and its ARENA_HELPERS, and no others. Each gives one
// value, or none. Beside "position" and "move", its types describe them:
//
//   "rules": {NAME: {"takes": [TYPE, ...], "gives": TYPE}}, "helpers": the same
//
// Only game.cpp names the Position, so it is found by what the header does with it: it is the argument of
// PlayerOf, or else the struct with ARENA_FIELDS that has a game and moves.
#pragma once

#include <arena/game.hpp>

namespace arena::detail {

template <class Value>
struct Given {
  using Type = Value;
  static void give(GameHost& host, const Value& value) { host.give(value); }
};

template <class Value>
struct Given<std::optional<Value>> {
  using Type = Value;
  static void give(GameHost& host, const std::optional<Value>& value) {
    if (value) host.give(*value);
  }
};

template <auto Function, class... Parameters>
struct Offer {
  using Result = Given<std::remove_cvref_t<std::invoke_result_t<decltype(Function), Parameters...>>>;

  static std::string json() {
    std::string takes;
    ((takes += (takes.empty() ? "" : ",") + type_json<Parameters>()), ...);
    return R"({"takes":[)" + takes + R"(],"gives":)" + type_json<typename Result::Type>() + '}';
  }

  static void call(GameHost& host) {
    [&]<std::size_t... Places>(std::index_sequence<Places...>) {
      Result::give(host, std::invoke(Function, argument<Parameters>(host, Places)...));
    }
    (std::index_sequence_for<Parameters...>());
  }

  template <class Value>
  static Value argument(GameHost& host, int place) {
    std::optional<Value> value = host.try_argument<Value>(place);
    if (!value) host.fail("was given a number that is too large or too small for it");
    return *std::move(value);
  }
};

template <auto Function, class Result, class... Parameters>
Offer<Function, std::remove_cvref_t<Parameters>...> offer_of(Result (*)(Parameters...));
template <auto Function, class Result, class Struct, class... Parameters>
Offer<Function, Struct, std::remove_cvref_t<Parameters>...> offer_of(Result (Struct::*)(Parameters...) const);

template <class Position>
class PublicRules {
 public:
  static const arena_game_descriptor* descriptor() {
    static const std::string types = describe();
    static const arena_game_descriptor rules{ARENA_GAME_ABI_VERSION, Position::game, types.c_str(), find};
    return &rules;
  }

 private:
  using Move = typename Position::Move;

  static auto moves(const Position& position) { return position.moves(); }
  static auto look(const Position& position) {
    return static_cast<
        std::conditional_t<std::is_convertible_v<decltype(position.look()), Grid>, Grid, std::string>>(
        position.look());
  }
  static int mover(const Position& position) { return static_cast<int>(position.mover()); }
  static std::string why_illegal(const Position& position, const Move& move) {
    return position.why_illegal(move);
  }

  static Move random_move(const Position& position, std::uint64_t seed) {
    Random random(seed);
    return position.random_move(random);
  }

  static std::optional<int> outcome(const Position& position) {
    return position.moves().empty() ? std::optional(static_cast<int>(position.outcome())) : std::nullopt;
  }

  // A game's own after() may count on a legal move.
  static std::optional<Position> after(const Position& position, const Move& move) {
    return is_legal(position, move) ? std::optional(position.after(move)) : std::nullopt;
  }

  static bool is_legal(const Position& position, const Move& move) {
    if constexpr (ListsMoves<Position>) {
      return is_among(position.moves(), move);
    } else {
      return why_illegal(position, move).empty();
    }
  }

  template <auto Function>
  static void offer(std::string_view name, std::string& json) {
    using Offered = decltype(offer_of<Function>(Function));
    functions().emplace_back(name, guarded<Offered::call>);
    json += (json.ends_with('{') ? "" : ",") + quoted_name(name) + ':' + Offered::json();
  }

  template <auto... Functions>
  static void offer_each(Helpers<Functions...> helpers, std::string& json) {
    std::size_t place = 0;
    const auto next_name = [&] {
      const std::string_view written = name_at(helpers.names, place++);
      return written.substr(written.find_last_of("&:") + 1);
    };
    (offer<Functions>(next_name(), json), ...);
  }

  static std::string describe() {
    std::string json =
        R"({"position":)" + type_json<Position>() + R"(,"move":)" + type_json<Move>() + R"(,"rules":{)";
    if constexpr (ListsMoves<Position>) offer<moves>("moves", json);
    if constexpr (JudgesMoves<Position>) {
      offer<why_illegal>("why_illegal", json);
      offer<random_move>("random_move", json);
    }
    if constexpr (LooksAhead<Position>) offer<after>("after", json);
    if constexpr (TakesTurns<Position>) offer<outcome>("outcome", json);
    if constexpr (requires(const Position& position) { position.mover(); }) offer<mover>("mover", json);
    if constexpr (requires(const Position& position) { position.look(); }) offer<look>("look", json);
    json += R"(},"helpers":{)";
    if constexpr (requires { Position::arena_helpers(); }) offer_each(Position::arena_helpers(), json);
    return json + "}}";
  }

  static std::vector<std::pair<std::string_view, arena_game_function>>& functions() {
    static std::vector<std::pair<std::string_view, arena_game_function>> all;
    return all;
  }

  static arena_game_function find(const char* wanted) {
    for (const auto& [name, function] : functions()) {
      if (name == wanted) return function;
    }
    return nullptr;
  }
};

inline const arena_game_descriptor* offered_rules = nullptr;

template <class Struct, bool IsPlayers>
bool offer_rules() noexcept {
  constexpr bool has_moves = ListsMoves<Struct> || JudgesMoves<Struct>;
  if constexpr (has_moves && requires { Struct::game; }) {
    if (IsPlayers || offered_rules == nullptr) offered_rules = PublicRules<Struct>::descriptor();
  }
  return true;
}

// To mention one is to have it set up when the library loads.
template <class Struct, bool IsPlayers>
inline bool is_offered = offer_rules<Struct, IsPlayers>();

template <class Position, bool* = &is_offered<Position, true>>
struct Offered {
  using Player = PlayerOf<Position>;
};

}  // namespace arena::detail

namespace arena {

template <class Position>
using OfferedPlayerOf = typename detail::Offered<Position>::Player;

}  // namespace arena

#define PlayerOf OfferedPlayerOf  // NOLINT(readability-identifier-naming)

#undef ARENA_FIELDS
#define ARENA_FIELDS(...)                                                                         \
  auto arena_fields() {                                                                           \
    static_cast<void>(&::arena::detail::is_offered<std::remove_cvref_t<decltype(*this)>, false>); \
    return ::arena::fields(#__VA_ARGS__, __VA_ARGS__);                                            \
  }

extern "C" __attribute__((used)) inline const arena_game_descriptor* arena_game() {
  return arena::detail::offered_rules;
}
