#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "referee/limits.hpp"

namespace arena {

// One game from one bot's side: all that it takes to put that bot through it again.
struct Case {
  std::string game;  // its id
  Setup setup;
  Side side = 0;
  std::uint64_t seed = 0;
  Limits limits;
  std::vector<Message> opponent_answers;  // of all the other sides, in the order of their turns
  std::int64_t earlier_games = 0;         // that the bot's process had finished when it faulted
  bool ended_in_fault = false;
  bool needs_checks = false;  // its fault shows only in a build with run-time checks
  RankBy rank_by = RankBy::wins;
  std::optional<std::string> own_marks{};  // one for each of the bot's answers, to tell where it now differs
  std::vector<Message> played_for_it{};    // before the move that it is handed; no token has these
};

char mark_of(const Message& answer);

Case case_of(const Game& game, const Setup& setup, const GameRecord& record, Side side, std::uint64_t seed,
             const Limits& limits);

// A token is a digit and then base64url, so it is safe in any shell. Tokens that a release printed must
// keep working: a new layout takes a new first character.
std::string to_token(const Case& one_case);
Case from_token(std::string_view token);

// "arena replay --bot BOT --case TOKEN", ready for a shell.
std::string replay_command(const std::string& bot, const Case& one_case);

}  // namespace arena
