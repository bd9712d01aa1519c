/* The boundary between the arena and a game's library. Only C types cross it. Games in C++ use
 * <arena/game.hpp> and never see this. <arena/fields.hpp> says how a value becomes a message. */
#ifndef ARENA_GAME_ABI_H
#define ARENA_GAME_ABI_H

#include <arena/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARENA_GAME_ABI_VERSION 1

/* What a game's function may ask of the arena while it runs. */
enum arena_game_request {
  ARENA_GAME_GIVE,    /* the function's result, or the next item of it */
  ARENA_GAME_FAIL,    /* a text: what went wrong, to follow the game's name; optionally a traceback */
  ARENA_GAME_NUMBER,  /* a rule's key; its least, its most and its default. Replies with the value. */
  ARENA_GAME_NUMBERS, /* the same, with any number of defaults and of values */
  ARENA_GAME_FLAG,    /* a rule's key; its default. Replies with 0 or 1. */
  ARENA_GAME_CHOICE,  /* a rule's key, then its choices, the default first. Replies with an index. */
  ARENA_GAME_TEXTS,   /* a rule's key, then its defaults. Replies with the texts. */
  ARENA_GAME_REFUSE,  /* a rule's key, and what is wrong with its value */
  ARENA_GAME_ASK,     /* a position, for `side`. Replies with a legal move. */
  ARENA_GAME_TELL,    /* a sentence about `side` */
  ARENA_GAME_CONFIDE, /* the same, but kept from a person who is playing the other side */
  ARENA_GAME_REMARK,  /* a sentence about the game */
  ARENA_GAME_SHOW     /* the rows of a grid, which go with the next sentence */
};

struct arena_game_host {
  /* Gives 0, and a reply that lasts until the next request. Anything else means that the function should
   * return, as a fault has ended the game or the arena is stopping. `side` is 0 where it has no meaning. */
  int32_t (*request)(const struct arena_game_host* host, int32_t kind, int32_t side,
                     const struct arena_message* content, struct arena_message* reply);
};

/* It may be called from many threads at once, and must give the same results for the same arguments. */
/* NOLINTNEXTLINE(modernize-use-using): this is C */
typedef void (*arena_game_function)(const struct arena_game_host* host,
                                    const struct arena_message* arguments);

struct arena_game_descriptor {
  uint32_t abi_version; /* stays first in every version, and is checked before the rest is read */
  const char* name;

  /* JSON: {"opening": TYPE, "position": TYPE, "move": TYPE}, and optionally the mangled "position_name". A
   * TYPE is "bool", "char", "int", "uint32", "int64", "uint64", "double", "text", {"names": [...]}, {"items":
   * TYPE} with a "size" if that is fixed, {"maybe": TYPE}, {"kinds": {NAME: TYPE}}, or {"fields": {NAME:
   * TYPE}}. A game is refused if it adds "has_more" there, for a member with no name. */
  const char* types;

  /* The function of that name, or null. A seed is a 64-bit number, and an outcome is -1, 0 or 1.
   *
   *   Every game has
   *     openings(seed)               reads the rules, and gives what each game may start from
   *   and lists its moves, or judges them, or both:
   *     moves(position)              gives each legal move
   *     why_illegal(position, move)  gives a text, which is empty if the move is legal
   *     random_move(position, seed)  gives a legal move
   *   A game of turns, whose openings are positions, has moves and
   *     state(position)              gives whether it is over, the outcome for the side to move, and that
   *                                  side, or -1 if the sides always alternate
   *     after(position, move)        gives the next position, then its state
   *   Any other game has
   *     referee(opening, seed, players)  asks and tells, and gives the outcome for side 0
   *   or, where the referee gives a list of doubles, with a score for each side, also
   *     scoring()                    gives the fewest and most players, rank_by or "", and the worst score
   *
   *   The rest are optional extensions:
   *     describe(opening)            gives a sentence
   *     look(position)               gives 0 and a sentence, or 1 and the rows of a grid
   *     axes(position)               gives the names of the grid's columns, and of its rows
   *     text(position, move)         gives the legal move as a person would type it
   *     checks()                     gives the name of each
   *     objection(position, move, check)  gives a text, which is empty if that check accepts the move
   *     opponent(position, seed, check)   gives the move of that check's opponent, if it has one */
  arena_game_function (*find)(const char* name);
};

/* The one symbol that a game exports. The descriptor lives as long as the library. */
__attribute__((visibility("default"))) const struct arena_game_descriptor* arena_game(void);

#ifdef __cplusplus
}
#endif

#endif
