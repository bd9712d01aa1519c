#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "base/text/json.hpp"
#include "tournament/store/queries.hpp"
#include "tournament/store/results.hpp"

// The data in the page, which web/data.d.ts describes.
namespace arena::page {

Json run_json(const Database& database, const fs::path& folder, bool anonymous, int jobs);

// From a grades.json: figures for the whole class and, unless it is anonymous, the desk.
Json grades_json(const fs::path& file, bool anonymous);

// Each of the rows of a grades.json, with its feedback and sources, and the similar pairs.
Json desk_json(const fs::path& folder, const nlohmann::json& students);

// The run that a page is about.
struct Source {
  const Database& database;
  const Tournament& tournament;
  const Results& results;
  bool anonymous = false;

  // A student's own page is anonymous but for their bot, and has only its pairings.
  std::optional<std::size_t> reader{};
  std::string readers_bot{};  // as they would type it
  const std::vector<PairingResult>* readers_pairings = nullptr;

  mutable GameSummaries games{database, tournament};
  mutable GameLoader loader{database, tournament};

  bool shows_all_of(std::size_t entrant) const { return !anonymous || reader == entrant; }
  void for_each_pairing(const std::function<void(const PairingResult&)>& visit) const;

  // The BOT in commands for the entrant; empty for a plan, or if the page may not tell.
  std::string bot_of(std::size_t entrant) const;
};

// Any bytes as printable lines, cut with an ellipsis past `most_bytes`.
std::string excerpt(std::string_view bytes, std::size_t most_bytes);

// The same, but it keeps the end.
std::string ending(std::string_view bytes, std::size_t most_bytes);

// JSON with no spaces, and no "<" that could end the element that holds it. Budgets count these bytes.
std::string embedded(const Json& json);

// All that the page knows of fixed plans. Where they may enter, every answer is a plan: a list of numbers
// that can be compared place by place. A duel is a game between two plans, which a run does not store.

bool allows_plans(const Tournament& tournament);
bool is_duel(const Entrant& one, const Entrant& another);
std::string anonymous_name(const Entrant& entrant, std::size_t number);

// A letter for each entrant and each before it: the Result of their duel, the earlier first, or else a dot.
// A shard has fought only some of the duels, so it shows none.
std::string duel_letters(const Tournament& tournament, const std::map<std::size_t, std::size_t>& by_row);

// By entrant, the mean of each bot's legal answers in a sample of its games. Empty for all others.
using MeanAnswers = std::vector<std::vector<double>>;
MeanAnswers mean_answers(const Source& source);

// Adds an entrant's plan, or its mean answer, to its row.
void add_plan(Json& row, const Entrant& entrant, const std::vector<double>& mean_answer);

// How the whole field's numbers fall in each place, each entrant counting once; or null.
Json spread_json(const Source& source, const MeanAnswers& means);

}  // namespace arena::page
