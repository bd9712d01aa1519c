#include <optional>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include "host/host.hpp"
#include "host/replies.hpp"
#include "host/watch.hpp"

namespace arena::host {
namespace {

using protocol::LoadProblem;

[[noreturn]] void refuse_library(LoadProblem problem, int number = 0, std::string_view text = "") {
  flush_output();
  send_reply(protocol::reply_descriptor, protocol::Report::not_loaded, {static_cast<int>(problem), number},
             {text});
  leave(1);
}

// The system's loader says what went wrong only in words.
[[noreturn]] void report_loader_error(std::string_view said, std::string_view library) {
  const auto after = [&](std::string_view words) {
    const std::size_t place = said.find(words);
    return place == std::string_view::npos ? std::nullopt : std::optional(said.substr(place + words.size()));
  };
  if (const auto reason = after("dlerror system message: ")) said = reason->substr(0, reason->rfind(')'));
  if (const auto symbol = after("undefined symbol: ")) {
    const std::string name(symbol->substr(0, symbol->find_first_of(", ")));
    refuse_library(LoadProblem::undefined_symbol, 0, name.starts_with("_Z") ? demangled(name.c_str()) : name);
  }
  if (after("failed to map segment") || after("cannot map zero-fill") || after("annot allocate memory")) {
    send_reply(protocol::reply_descriptor, protocol::Report::out_of_memory, {});
    leave(1);
  }
  const bool about_the_bot = said.starts_with(library);
  if (about_the_bot) said.remove_prefix(std::min(said.size(), library.size() + 2));
  if (!about_the_bot && after(": cannot open shared object")) {
    refuse_library(LoadProblem::missing_library, 0, said.substr(0, said.find(':')));
  }
  refuse_library(about_the_bot ? LoadProblem::not_a_library : LoadProblem::other, 0, said);
}

}  // namespace

const arena_bot_descriptor& load_library(const char* library, int /*debug_input*/) {
  static boost::dll::shared_library loaded;
  watch_library(library);
  errno = 0;
  try {
    loaded.load(library, boost::dll::load_mode::rtld_now);
  } catch (const boost::dll::fs::system_error& error) {
    report_loader_error(error.what(), library);
  }
  look_for_habits();
  if (!loaded.has("arena_bot")) refuse_library(LoadProblem::no_bot);
  const arena_bot_descriptor* bot = loaded.get<decltype(arena_bot)>("arena_bot")();
  if (bot == nullptr) refuse_library(LoadProblem::no_bot);
  if (bot->abi_version != ARENA_ABI_VERSION)
    refuse_library(LoadProblem::other_abi, static_cast<int>(bot->abi_version));
  if (bot->game == nullptr || bot->begin_game == nullptr || bot->call == nullptr ||
      bot->end_game == nullptr) {
    refuse_library(LoadProblem::other, 0, "its descriptor is incomplete");
  }
  return *bot;
}

}  // namespace arena::host
