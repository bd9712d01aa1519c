/* The boundary between the arena and a bot's library. Only C types cross it, so the two sides may come
 * from different compilers and standard libraries. Bots in C++ use <arena/sdk.hpp> and never see this. */
#ifndef ARENA_ABI_H
#define ARENA_ABI_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers): this header is C as well */

#ifdef __cplusplus
extern "C" {
#endif

#define ARENA_ABI_VERSION 1

/* Numbers and texts. What they mean is up to each game. `texts` holds `texts_size` bytes: the texts one
 * after another, each ending in a zero byte. The sender owns both arrays. Those that the arena sends last
 * until the function returns; those that the bot sends must last until it is next called. */
struct arena_message {
  const int32_t* numbers;
  const char* texts;
  uint32_t number_count;
  uint32_t texts_size;
};

enum arena_status {
  ARENA_OK = 0,
  ARENA_EXCEPTION = 1, /* the answer's texts are the exception's mangled type name and its what() */
  ARENA_OUT_OF_MEMORY = 2
};

/* Each game is one begin_game, any number of calls, and one end_game. Games never overlap, and all come
 * on one thread. Each function gives an arena_status; after any but ARENA_OK the process is ended.
 * If the game drew nothing from its seed, end_game may answer with the one number 1. */
struct arena_bot_descriptor {
  uint32_t abi_version; /* stays first in every version, and is checked before the rest is read */
  const char* game;
  const char* title;
  const char* author;
  int32_t (*begin_game)(uint64_t seed, const struct arena_message* opening, struct arena_message* answer);
  int32_t (*call)(int32_t method, const struct arena_message* arguments, struct arena_message* answer);
  int32_t (*end_game)(struct arena_message* answer);
};

/* The one symbol that a bot exports. The descriptor lives as long as the library. */
__attribute__((visibility("default"))) const struct arena_bot_descriptor* arena_bot(void);

#ifdef __cplusplus
}
#endif

#endif
