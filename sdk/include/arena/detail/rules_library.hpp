// This file, followed by a game's header, is the library of that game's public rules, which a Python bot's
// process loads. It has those functions of <arena/game_abi.h> that a Position provides, and no others.
//
// Only game.cpp names the Position, so it is found by what the header does with it: it is the argument of
// PlayerOf, or else the struct with ARENA_FIELDS that has a game and moves.
#pragma once

#include <arena/game.hpp>

namespace arena::detail {

inline const arena_game_descriptor* offered_rules = nullptr;

template <class Struct, bool IsPlayers>
bool offer_rules() noexcept {
  constexpr bool has_moves = ListsMoves<Struct> || JudgesMoves<Struct>;
  if constexpr (has_moves && requires { Struct::game; }) {
    static const std::string types = types_json<Struct, Struct>();
    static const arena_game_descriptor rules{ARENA_GAME_ABI_VERSION, Struct::game, types.c_str(),
                                             PositionFunctions<Struct>::template find<TakesTurns<Struct>>};
    if (IsPlayers || offered_rules == nullptr) offered_rules = &rules;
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
