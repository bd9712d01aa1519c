// arena-python.so: the host, as a library that CPython loads. So Python bots get the same confinement,
// protocol and last words as C++ ones, under any CPython and with none of its headers. native.py is the other
// side.
#include <arena/game_abi.h>

#include <algorithm>
#include <arena/message.hpp>
#include <cstdio>
#include <deque>

#include "host/host.hpp"
#include "host/own_clock.hpp"
#include "host/own_files.hpp"
#include "host/replies.hpp"

namespace arena::host {
namespace {

// A step's message, and then its answer, lie here. Python reads and writes plain memory far more quickly than
// it passes arguments.
struct Mailbox {
  std::uint32_t number_count, texts_size;
  std::array<std::int32_t, protocol::frame_limit / 4> numbers;
  std::array<char, protocol::frame_limit> texts;
};

struct Hooks {
  void (*load)(const char* file, int debug_input);
  void (*step)(std::int32_t method);  // -1 begins a game, and -2 ends it
  const char* game;
  std::uint64_t seed;
  Mailbox* mailbox;
};
Hooks* hooks = nullptr;

std::int32_t take_step(std::int32_t method, const arena_message* given, arena_message* answer) {
  Mailbox& box = *hooks->mailbox;
  std::copy_n(given->numbers, box.number_count = given->number_count, box.numbers.data());
  std::copy_n(given->texts, box.texts_size = given->texts_size, box.texts.data());
  hooks->step(method);
  *answer = {box.numbers.data(), box.texts.data(), box.number_count, box.texts_size};
  return ARENA_OK;
}

const arena_bot_descriptor& load_python_bot(const char* file, int debug_input) {
  overlook_readings(true);
  hooks->load(file, debug_input);
  overlook_readings(false);
  static const arena_bot_descriptor bot{
      ARENA_ABI_VERSION,
      hooks->game,
      "",
      "",
      [](std::uint64_t seed, const arena_message* opening, arena_message* answer) {
        hooks->seed = seed;
        return take_step(-1, opening, answer);
      },
      take_step,
      [](arena_message* answer) {
        const arena_message nothing{};
        return take_step(-2, &nothing, answer);
      }};
  return bot;
}

// What one function of a game gives.
struct Results : arena_game_host {
  std::deque<std::pair<Message, std::string>> kept{};
  std::vector<arena_message> packed{};
  bool failed = false;
};

std::int32_t keep_result(const arena_game_host* host, std::int32_t kind, std::int32_t /*side*/,
                         const arena_message* content, arena_message* /*reply*/) {
  auto& results = *static_cast<Results*>(const_cast<arena_game_host*>(host));
  auto& [message, texts] = results.kept.emplace_back();
  detail::unpack(*content, message);
  results.packed.push_back(detail::pack(message, texts));
  results.failed = results.failed || kind != ARENA_GAME_GIVE;
  return 0;
}

}  // namespace
}  // namespace arena::host

extern "C" {

int arena_python_main(void* hooks, int argc, char** argv) {
  arena::host::hooks = static_cast<arena::host::Hooks*>(hooks);
  return arena::host::main(argc, argv, arena::host::load_python_bot);
}

// Through the host's buffer, which is handed over even after a crash or a time-out.
void arena_python_print(const char* bytes, std::size_t size) { std::fwrite(bytes, 1, size, stdout); }

void arena_python_note_missed_file(const char* path) { arena::host::note_missed_file(path); }

void arena_python_note_clock_seed() { arena::host::note_habit(arena::protocol::seeds_from_the_clock); }

[[noreturn]] void arena_python_fault(const char* kind, const char* cause, bool is_stack_overflow) {
  using namespace arena;
  host::flush_output();
  host::send_reply(
      protocol::reply_descriptor, protocol::Report::described,
      {static_cast<int>(is_stack_overflow ? protocol::Crash::stack_overflow : protocol::Crash::plain)},
      {kind, cause});
  host::leave(1);
}

// Gives the number of results, which last until the next call; negated if the last tells of a failure.
int arena_python_ask(arena_game_function function, const arena_message* arguments,
                     const arena_message** given) {
  static arena::host::Results results{{arena::host::keep_result}};
  results.kept.clear();
  results.packed.clear();
  results.failed = false;
  function(&results, arguments);
  *given = results.packed.data();
  return static_cast<int>(results.packed.size()) * (results.failed ? -1 : 1);
}
}
