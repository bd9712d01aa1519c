#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "referee/plans.hpp"
#include "referee/record.hpp"

// How values are written in the database's text columns. Readers give nothing for a damaged one.
namespace arena::columns {

constexpr std::array<std::string_view, 4> result_names{"first", "second", "tie", "neither"};

// A JSON array of the numbers, then the texts.
std::string write_message(const Message& message);
std::optional<Message> read_message(std::string_view json);

// A JSON array with one array a turn: the side, then its answer.
std::string write_turns(const std::vector<Turn>& turns);
std::optional<std::vector<Turn>> read_turns(std::string_view json);

// A JSON array with the microseconds of each turn. Empty if neither side took a notable time.
std::string write_times(const GameRecord& record);
bool read_times(std::string_view json, std::vector<Turn>& turns);

}  // namespace arena::columns
