#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>

#include "referee/game.hpp"

namespace arena {

constexpr Duration usual_move_limit = std::chrono::milliseconds(100);
constexpr int late_move_factor = 3;

constexpr std::size_t usual_data_limit = 64 * mebibyte, largest_data_limit = 1000 * mebibyte;

// What Python bots may import, by the names of import statements, in order.
using Packages = std::set<std::string>;

struct Limits {
  std::optional<Duration> move{};              // as written; see move_limit()
  Duration startup = std::chrono::seconds(2);  // loading the library
  std::int64_t memory = 256 * mebibyte;
  std::int64_t output = 64 * kibibyte;  // kept per bot and pairing
  int timeouts = 3;                     // in one pairing, before the rest of it is forfeited
  std::optional<Duration> pairing{};    // all of a bot's time in one pairing, likewise

  std::optional<Duration> game{};   // a bank for all of one side's calls in a game
  Duration increment{};             // added to it after each move
  std::optional<Duration> setup{};  // for the constructor, outside the bank
  int late_moves = 0;               // calls of a game that may take longer than `move`

  std::size_t files = usual_data_limit;  // all of a bot's data files
  Packages packages{};

  // Of each call, constructor and destructor. A bank takes the place of the usual one.
  std::optional<Duration> move_limit() const { return game ? move : move.value_or(usual_move_limit); }
  Duration longest_move() const;
  std::chrono::duration<double> longest_game(double moves) const;  // for a side that has so many
  bool has_plain_clock() const { return !game && !setup && late_moves == 0; }

  void widen_for_loading(const Limits& other);

  std::string json() const;
  bool in_range() const;
  std::string clock_words() const;  // "1s a move, and 60s a game"
};

inline const std::vector<std::string> limit_keys{"move",     "startup",    "memory", "output",
                                                 "timeouts", "pairing",    "game",   "increment",
                                                 "setup",    "late_moves", "files",  "packages"};

// Reads a `limits` map; what it leaves out stays as in `limits`.
Limits read_limits(const config::Value& value, Limits limits = {});

// Those of a config or rubric, which has `packages` beside its `limits`.
Limits read_limits_of(const config::Value& file);

// A list, or names with commas between them.
Packages read_packages(const config::Value& value);
bool is_package_name(std::string_view name);

}  // namespace arena
