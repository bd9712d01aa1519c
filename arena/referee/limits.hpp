#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "referee/game.hpp"

namespace arena {

struct Limits {
  Duration move = std::chrono::milliseconds(100);  // each call, constructor and destructor
  Duration startup = std::chrono::seconds(2);      // loading the library
  std::int64_t memory = 256 * mebibyte;
  std::int64_t output = 64 * kibibyte;  // kept per bot and pairing
  int timeouts = 3;                     // in one pairing, before the rest of it is forfeited
  std::optional<Duration> pairing{};    // all of a bot's time in one pairing, likewise

  std::string json() const;
  bool in_range() const;
};

// Reads a `limits` map; what it leaves out stays as in `limits`.
Limits read_limits(const config::Value& value, Limits limits = {});

}  // namespace arena
