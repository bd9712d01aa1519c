// The bot's side of the C ABI. It knows no game: each Player base class names its own ArenaBinding, with
//   game                  the game's name
//   is_complete<Bot>()    a static_assert that names the methods to write
//   ArenaBinding(opening) the state of one game
//   create<Bot>()         a new Bot
//   call(player, method, arguments), whose answer points into the binding
// Every bot compiles this, so it keeps clear of the standard library's templates. A new name here
// must be one that no bot would define as a macro.
#pragma once

#include <arena/abi.h>

#include <arena/message.hpp>
#include <arena/random.hpp>
#include <arena/time.hpp>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <new>
#include <string>
#include <type_traits>

#if defined(__cpp_rtti)
#include <typeinfo>
#endif

namespace arena::detail {

// The base of every game's Player.
struct AnyPlayer {
  AnyPlayer() { test_deadline() = {}; }
  virtual ~AnyPlayer() = default;
};

template <class Bot>
Bot* create_by_default() {
  static_assert(std::is_default_constructible<Bot>::value,
                "Your bot needs a public constructor with no parameters. Is `public:` missing?");
  if constexpr (std::is_default_constructible<Bot>::value) return new Bot();
  return nullptr;
}

struct StepInput {
  const arena_message* given;
  uint64_t seed;
  int32_t method;
};

inline int32_t report_exception(arena_message* answer, const char* type, const char* what) {
  static char texts[2002];  // NOLINT(modernize-avoid-c-arrays): <array> would bring names into every bot
  const int size =
      std::snprintf(texts, sizeof texts, "%.1000s%c%.1000s", type, 0, what != nullptr ? what : "");
  *answer = {nullptr, texts, 0, static_cast<uint32_t>(size) + 1};
  return ARENA_EXCEPTION;
}

// No exception may cross the C boundary.
__attribute__((__noinline__)) inline int32_t guarded(arena_message (*step)(const StepInput&),
                                                     const StepInput& step_input, arena_message* answer) {
#if defined(__cpp_exceptions) && defined(__cpp_rtti)
  try {
    *answer = step(step_input);
  } catch (const std::bad_array_new_length& error) {
    return report_exception(answer, typeid(error).name(), error.what());
  } catch (const std::bad_alloc&) {
    return ARENA_OUT_OF_MEMORY;
  } catch (const std::exception& error) {
    return report_exception(answer, typeid(error).name(), error.what());
  } catch (const std::string& text) {
    return report_exception(answer, "std::string", text.c_str());
  } catch (const char* text) {
    return report_exception(answer, typeid(text).name(), text);
  } catch (int number) {
    char digits[12];  // NOLINT(modernize-avoid-c-arrays)
    std::snprintf(digits, sizeof digits, "%d", number);
    return report_exception(answer, typeid(number).name(), digits);
  } catch (...) {
    return report_exception(answer, "", "");
  }
#else
  *answer = step(step_input);
#endif
  return ARENA_OK;
}

template <class Bot>
class Runner {
 public:
  static int32_t begin_game(uint64_t seed, const arena_message* opening, arena_message* answer) {
    return guarded(construct, {opening, seed, 0}, answer);
  }
  static int32_t call(int32_t method, const arena_message* arguments, arena_message* answer) {
    return guarded(answer_call, {arguments, 0, method}, answer);
  }
  static int32_t end_game(arena_message* answer) { return guarded(destroy, {}, answer); }

 private:
  static arena_message construct(const StepInput& step_input) {
    rng().seed(seed_of_this_game = step_input.seed);
    std::srand(static_cast<unsigned>(step_input.seed >> 32));
    binding = new typename Bot::ArenaBinding(*step_input.given);
    player = binding->template create<Bot>();
    return {};
  }
  static arena_message answer_call(const StepInput& step_input) {
    return binding->call(*player, step_input.method, *step_input.given);
  }
  static arena_message destroy(const StepInput& /*step_input*/) {
    delete static_cast<AnyPlayer*>(player);
    delete binding;
    static const int32_t left_alone = 1;
    return {&left_alone, nullptr, rng()() == Random(seed_of_this_game)() ? 1U : 0U, 0};
  }

  static inline typename Bot::ArenaBinding* binding = nullptr;
  static inline Bot* player = nullptr;
  static inline uint64_t seed_of_this_game = 0;
};

// Each `if constexpr` keeps one mistake to one error message.
template <class Bot>
const arena_bot_descriptor* describe([[maybe_unused]] const char* title,
                                     [[maybe_unused]] const char* author) {
  static_assert(
      std::is_base_of<AnyPlayer, Bot>::value,
      "Your bot must derive from a game's Player, as in: class MyBot : public arena::cakes::Player");
  if constexpr (std::is_base_of<AnyPlayer, Bot>::value) {
    static_assert(std::is_convertible<Bot*, AnyPlayer*>::value,
                  "Your bot must derive from one Player, publicly: write `public` after the colon that "
                  "follows its name.");
    if constexpr (std::is_convertible<Bot*, AnyPlayer*>::value) {
      if constexpr (Bot::ArenaBinding::template is_complete<Bot>()) {
        static const arena_bot_descriptor descriptor{
            ARENA_ABI_VERSION, Bot::ArenaBinding::game, title, author, Runner<Bot>::begin_game,
            Runner<Bot>::call, Runner<Bot>::end_game};
        return &descriptor;
      }
    }
  }
  return nullptr;
}

}  // namespace arena::detail
