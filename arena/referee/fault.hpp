#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

enum class FaultKind {
  illegal_move,
  timeout,
  crash,
  exception,
  exit,
  memory,
  forbidden,
  load_error,
  build_error
};

constexpr std::array<std::string_view, 9> fault_names{"illegal_move", "timeout",    "crash",
                                                      "exception",    "exit",       "memory",
                                                      "forbidden",    "load_error", "build_error"};

constexpr std::string_view name_of(FaultKind kind) { return fault_names[static_cast<std::size_t>(kind)]; }

constexpr std::optional<FaultKind> fault_kind_named(std::string_view name) {
  for (std::size_t i = 0; i < fault_names.size(); ++i) {
    if (fault_names[i] == name) return static_cast<FaultKind>(i);
  }
  return std::nullopt;
}

// A line of a bot's own source.
struct SourceLine {
  std::string place;  // "bot.cpp:12"
  std::string code;
};

// Why a bot lost a game other than by being outplayed. Its texts may hold any bytes.
struct Fault {
  FaultKind kind = FaultKind::crash;
  std::string cause;               // follows the bot's name: "took 4 cakes with 9 left, ..."
  std::string call{};              // where: "move(cakes=9, last=1)", "the constructor"; empty for a forfeit
  std::string output{};            // the last that the bot printed, or the compiler's first errors
  std::int64_t earlier_games = 0;  // how many games its process had finished before

  // A run stores only the first line of these.
  std::vector<SourceLine> trace{};  // where it happened, then what called that
  bool is_stack_overflow = false;
  bool lacks_a_definition = false;
  std::uint32_t habits = 0;   // that its cause tells of
  bool may_be_later = false;  // in any call of a forecast, since the bot died without saying which
  bool was_asleep = false;    // for most of the time that it ran out of

  std::string place() const { return trace.empty() ? "" : trace[0].place; }
};

}  // namespace arena
