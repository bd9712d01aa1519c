#pragma once

#include <optional>
#include <unordered_map>

#include "base/text/progress.hpp"
#include "output/report/sides.hpp"
#include "referee/table.hpp"

namespace arena::page {

// A JSON list that holds each distinct item once.
class JsonSet {
 public:
  std::size_t place_of(Json item);  // adds it if it is new
  std::size_t bytes() const { return bytes_; }
  const Json& json() const { return items_; }

 private:
  Json items_ = Json::array();
  std::unordered_map<std::string, std::size_t> places_;
  std::size_t bytes_ = 0;
};

struct GameBudget {
  std::size_t bytes = 0;  // of the run's data
  std::int64_t games_read = 0;
  std::size_t token_bytes = 0;
};

struct ToldGame {
  std::size_t story = 0;
  std::vector<std::string> tokens{};  // by side as shown; empty where the page may not or cannot hold one
};

// The games whose moves the page holds. Games that went alike share one story, and stories share steps.
class Stories {
 public:
  Stories(const Source& source, const Sides& sides, const GameBudget& budget);

  // Nothing if the game is too long. `index` is as the page counts.
  std::optional<ToldGame> add(const Pairing& pairing, std::int64_t index);

  std::size_t bytes() const { return openings_.bytes() + steps_.bytes() + stories_.bytes() + token_bytes_; }
  bool has_read_enough() const;
  Json json() const;

 private:
  bool wants_token(std::size_t entrant) const;
  std::size_t write(const StoredGame& game);
  std::size_t write_opening(const StoredGame& game);

  const Source& source_;
  const Sides& sides_;
  GameBudget budget_;  // with one bot's share of the tokens
  std::vector<std::size_t> token_bytes_by_entrant_;
  std::int64_t work_;  // of looking for one game's mistakes
  QuietProgress progress_;
  Sight sight_;
  JsonSet openings_, steps_, stories_;
  std::unordered_map<std::string, std::size_t> known_;  // by stored setup and moves
  std::unordered_map<std::string, std::size_t> known_steps_,
      known_openings_;  // which spare making their JSON
  std::size_t token_bytes_ = 0;
  std::int64_t games_read_ = 0, bytes_read_ = 0;
};

// One game for a page of its own, as the bot on side 0 may know it.
Json lone_game_json(const Game& game, const Rules& rules, const Setup& setup, const GameRecord& record);

// The pictures need such rules as a shop, but not a list of every setup.
Json short_rules(const Rules& rules);

// A game for two that goes by wins has the digit of its Result. Any other has its scores each followed by a
// semicolon, and before that by a ! if the side faulted.
std::string ending_code(const GameRecord& record);

// With U+E000 and those after it where the page puts the names of the sides.
std::string setup_sentence(const Game& game, const Setup& setup, std::size_t most_bytes);

// What follows the bot's name. The true cause may quote the bot, a path or the compiler.
std::string anonymous_cause(FaultKind kind);

// Adds one account for each bot and kind of fault, best bots first. Unless `stories` is null, it gets a game
// of each.
void add_faults(Json& run, const Source& source, const Roster& roster, const Sides& sides, Stories* stories);

// The head-to-head results of as many entrants as fit, and as many of their games.
Json grid_json(const Source& source, const Roster& roster, const Sides& sides, Stories& stories,
               std::size_t most_bytes);

}  // namespace arena::page
