// For a game with several kinds of move. It is apart from <arena/fields.hpp> because <variant> has names,
// such as `visit`, that bots use for their own variables.
#pragma once

#include <arena/fields.hpp>
#include <variant>

// Outside any struct: ARENA_VARIANT(Move, Placement, Shot) declares Move as a std::variant of those structs.
#define ARENA_VARIANT(Name, ...)          \
  using Name = std::variant<__VA_ARGS__>; \
  constexpr std::string_view arena_names(const Name*) { return #__VA_ARGS__; }

namespace arena {

template <class... Alternatives>
struct Kinds<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;
  static constexpr std::size_t count = sizeof...(Alternatives);

  template <class Visit>
  static auto visit(Visit visit, const Variant& value) {
    return std::visit(visit, value);
  }

  // With its fields at their defaults.
  static Variant of_kind(std::size_t place) { return std::array{Variant(Alternatives())...}.at(place); }
};

}  // namespace arena
