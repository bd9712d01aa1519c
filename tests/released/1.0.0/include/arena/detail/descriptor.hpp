// The bot's side of the C ABI. It knows no game: each Player base class names its own ArenaBinding, with
//   game                  the game's name
//   is_complete<Bot>()    a static_assert that names the methods to write
//   ArenaBinding(opening) the state of one game
//   create<Bot>()         a new Bot
//   call(player, method, arguments, answer)
#pragma once

#include <arena/abi.h>

#include <arena/message.hpp>
#include <arena/random.hpp>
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
  virtual ~AnyPlayer() = default;
};

template <class Bot>
Bot* create_by_default() {
  static_assert(std::is_default_constructible<Bot>::value,
                "Your bot needs a public constructor with no parameters.");
  if constexpr (std::is_default_constructible<Bot>::value) return new Bot();
  return nullptr;
}

template <class Bot>
class Runner {
 public:
  static int32_t begin_game(uint64_t seed, const arena_message* opening, arena_message* packed) {
    return guarded(packed, [&](State& game) {
      rng().seed(seed);
      std::srand(static_cast<unsigned>(seed >> 32));
      unpack(*opening, game.arguments);
      game.binding = std::make_unique<typename Bot::ArenaBinding>(game.arguments);
      game.player = game.binding->template create<Bot>();
    });
  }

  static int32_t call(int32_t method, const arena_message* arguments, arena_message* packed) {
    return guarded(packed, [&](State& game) {
      unpack(*arguments, game.arguments);
      game.binding->call(*game.player, method, game.arguments, game.answer);
    });
  }

  static int32_t end_game(arena_message* packed) {
    return guarded(packed, [](State& game) {
      delete static_cast<AnyPlayer*>(game.player);
      game.player = nullptr;
    });
  }

 private:
  struct State {
    std::unique_ptr<typename Bot::ArenaBinding> binding;
    Bot* player = nullptr;
    Message arguments, answer;
    std::string texts;
  };

  static State& state() {
    static State game;
    return game;
  }

  // No exception may cross the C boundary.
  template <class Step>
  static int32_t guarded(arena_message* packed, Step step) {
    State& game = state();
    int32_t status = ARENA_OK;
    game.answer.numbers.clear();
    game.answer.texts.clear();
#if defined(__cpp_exceptions) && defined(__cpp_rtti)
    const auto report = [&](const char* type, const std::string& what) {
      status = ARENA_EXCEPTION;
      game.answer = {{}, {type, what.substr(0, 1000)}};
    };
    try {
      step(game);
    } catch (const std::bad_array_new_length& error) {
      report(typeid(error).name(), error.what());
    } catch (const std::bad_alloc&) {
      return ARENA_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
      report(typeid(error).name(), error.what() != nullptr ? error.what() : "");
    } catch (const std::string& text) {
      report("std::string", text);
    } catch (const char* text) {
      report(typeid(text).name(), text != nullptr ? text : "");
    } catch (int number) {
      report(typeid(number).name(), std::to_string(number));
    } catch (...) {
      report("", "");
    }
#else
    step(game);
#endif
    *packed = pack(game.answer, game.texts);
    return status;
  }
};

// Each `if constexpr` keeps one mistake to one error message.
template <class Bot>
const arena_bot_descriptor* describe([[maybe_unused]] const char* title,
                                     [[maybe_unused]] const char* author) {
  static_assert(
      std::is_base_of<AnyPlayer, Bot>::value,
      "Your bot must derive from a game's Player, as in: class MyBot : public arena::cakes::Player");
  if constexpr (std::is_base_of<AnyPlayer, Bot>::value) {
    static_assert(
        std::is_convertible<Bot*, AnyPlayer*>::value,
        "Your bot must derive from one Player, publicly, as in: class MyBot : public arena::cakes::Player");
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
