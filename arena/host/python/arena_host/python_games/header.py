"""Writes the C++ header of a game in Python, from the description of its types."""

import re
from typing import Any

SIMPLE = {"int": "int", "int64": "std::int64_t", "uint64": "std::uint64_t", "bool": "bool", "double": "double",
          "text": "std::string"}
RESERVED = set("""alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const
    consteval constexpr constinit continue decltype default delete do double else enum explicit export extern false
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
    protected public register requires return short signed sizeof static struct switch template this throw true try
    typedef typeid typename union unsigned using virtual void volatile while xor xor_eq
    EOF NULL OVERFLOW UNDERFLOW DOMAIN errno linux unix stdin stdout stderr
    game moves random_move""".split())


def identifier(name: str) -> str:
    return name + "_" if name in RESERVED else name


class Header:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # by description
        self.declarations: list[str] = []

    def claim(self, kind: Any, wanted: str) -> str:
        name = identifier(kind.get("name") or wanted)
        while name in ("Position", "Player", *self.names.values()) or (name == "Move" and wanted != "Move"):
            name += "_"
        self.names[repr(kind)] = name
        return name

    def members(self, fields: dict[str, Any]) -> tuple[str, list[str]]:
        lines = [f"  {self.name_of(kind, name)} {identifier(name)}{{}};\n" for name, kind in fields.items()]
        return "".join(lines), [identifier(name) for name in fields]

    def name_of(self, kind: Any, place: str) -> str:
        """Declares the type, if it needs that. One with no name of its own is named for its place."""
        if isinstance(kind, str):
            return SIMPLE[kind]
        if place == "Move" and ("items" in kind or "maybe" in kind):
            place = "move"  # the name Move is for the whole
        if "items" in kind:
            item = self.name_of(kind["items"], place)
            return f"std::array<{item}, {kind['size']}>" if "size" in kind else f"std::vector<{item}>"
        if "maybe" in kind:
            return f"std::optional<{self.name_of(kind['maybe'], place)}>"
        if repr(kind) in self.names:
            return self.names[repr(kind)]
        name = self.claim(kind, "Move" if place == "Move" else re.sub(r"_", "", place.title()) + "Type")
        if "names" in kind:
            declaration = f"ARENA_ENUM({name}, {', '.join(map(identifier, kind['names']))})\n"
        elif "kinds" in kind:
            kinds = [self.alias_of(one, named) for named, one in kind["kinds"].items()]
            declaration = f"ARENA_VARIANT({name}, {', '.join(kinds)})\n"
        else:
            members, fields = self.members(kind["fields"])
            listed = f"  ARENA_FIELDS({', '.join(fields)})\n" if fields else ""
            declaration = f"struct {name} {{\n{members}{listed}  bool operator==(const {name}&) const = default;\n}};\n"
        self.declarations.append(declaration)
        return name

    def alias_of(self, kind: Any, named: str) -> str:
        """A kind of a variant must be a struct, and one with a single field travels as that field does."""
        return self.name_of(kind if "fields" in kind else {"fields": {"value": kind}}, named)


def header_for(game: str, position: Any, move: Any, lists_moves: bool) -> str:
    header = Header()
    move_name = header.name_of(move, "Move")
    members, fields = header.members(position["fields"])
    if move_name != "Move":
        header.declarations.append(f"using Move = {move_name};\n")
    declarations = "\n".join(header.declarations)
    method = ("// The legal moves.\n  std::vector<Move> moves() const { return arena::detail::moves_in<Move>(sent_); }"
              if lists_moves else
              "// One legal move, which the game has chosen.\n"
              "  Move random_move(arena::Random&) const { return arena::detail::moves_in<Move>(sent_).at(0); }")
    return f"""// The arena wrote this from {game}.py, which has the rules and tells what each field means.
#pragma once

#include <arena/position.hpp>
{"#include <arena/variant.hpp>" if "ARENA_VARIANT" in declarations else ""}
namespace {game}_game {{

{declarations}
struct Position {{
  static constexpr auto game = "{game}";
  using Move = {game}_game::Move;

  std::vector<arena::detail::SentMove> sent_;
{members}  ARENA_FIELDS({", ".join(["sent_", *fields])})

  {method}
}};

using Player = arena::PlayerOf<Position>;

}}  // namespace {game}_game
"""
