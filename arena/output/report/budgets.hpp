#pragma once

#include <cstddef>
#include <cstdint>

// What keeps a page under 10 MB, and the work of making it bounded, for any run. docs/instructors/report.md
// lists them.
namespace arena::page::budget {

constexpr std::size_t data_bytes = 6'000'000;  // the moves of games get what the other parts leave

constexpr std::size_t rows = 5000;
constexpr std::size_t row_bytes = 1'500'000;
constexpr std::size_t fault_bytes = 1'200'000;

constexpr std::size_t desk_bytes = 6'000'000;  // of students' texts, in equal shares

constexpr std::size_t grid_members = 1500;
constexpr std::size_t stored_pairings = 45'000;
constexpr std::int64_t results = 1'000'000;
constexpr std::int64_t results_per_pairing = 1000;

constexpr std::size_t bouts_in_a_round = 128;

constexpr std::size_t token_bytes = 600'000;
constexpr std::size_t longest_token = 8000;

constexpr std::size_t private_page_bytes = 1'500'000;
constexpr std::int64_t private_games = 20'000;  // in equal shares among a league's students
constexpr std::int64_t least_private_games = 100;

constexpr std::int64_t games_read = 100'000;
constexpr std::int64_t move_bytes_per_game = 50'000;  // as the run stores them
constexpr std::int64_t move_bytes_read = 50'000'000;

}  // namespace arena::page::budget
