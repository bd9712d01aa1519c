#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tournament/pairing.hpp"

// How values are written in the database's text columns. Readers give nothing for a damaged one.
namespace arena::columns {

// Of a game for two. Any other has only scores.
std::string_view write_result(const GameRecord& record);

// From a game's `result` and its `scores`, which are empty where the result tells them.
std::optional<Scores> read_scores(std::string_view result, std::string_view scores, std::size_t sides);
std::string write_scores(const Scores& scores);

// A JSON array with an object for each side. It leaves out their output.
std::string write_sides(const PairingResult& result);
bool read_sides(std::string_view json, std::int64_t games, PairingResult& result);

std::optional<std::vector<Company>> read_tables(std::string_view json, std::size_t sides,
                                                std::size_t entrants);

// A JSON array of the numbers, then the texts.
std::string write_message(const Message& message);
std::optional<Message> read_message(std::string_view json);

// A JSON array with one array a turn: the side, or -1 less the side for a stand-in, then its answer.
std::string write_turns(const std::vector<Turn>& turns);
std::optional<std::vector<Turn>> read_turns(std::string_view json, std::size_t sides);

// A JSON array with the microseconds of each turn. Empty if no side took a notable time.
std::string write_times(const GameRecord& record);
bool read_times(std::string_view json, std::vector<Turn>& turns);

}  // namespace arena::columns
