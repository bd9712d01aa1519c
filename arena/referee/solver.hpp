#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/config/yaml.hpp"
#include "base/text/json.hpp"

namespace arena {

class BotUnderTest;

// What `arena solve GAME` was given.
struct Problem {
  std::map<std::string, std::string> options;  // by flag; only those that were given
  config::Value rules;
  std::uint64_t seed = 0;
  int jobs = 1;
  BotUnderTest* bot = nullptr;  // ready to play, if an option named one

  std::optional<config::Value> value(const std::string& flag) const {
    const auto given = options.find(flag);
    if (given == options.end()) return std::nullopt;
    return config::scalar_value(given->second, flag);
  }
};

// The same answer in each format.
struct Solution {  // NOLINT(bugprone-exception-escape): a false alarm in the JSON library
  std::string table;
  Json json;
  std::string csv;
  std::vector<std::string> warnings{};
  std::string note{};  // printable lines, for standard error
};

struct Solver {
  struct Option {
    std::string flag;   // "--boss", or "PILE" for a positional one
    std::string value;  // what help calls a flag's value
    std::string help;
    bool required = false;

    bool names_a_bot() const { return value == "BOT"; }
  };

  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<Solution(const Problem&)> solve;
  std::function<void(const Problem&)> check_usage{};  // if any; before a bot is built
};

}  // namespace arena
