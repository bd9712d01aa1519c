#pragma once

#include <nlohmann/json.hpp>

#include "base/text/json.hpp"
#include "tournament/store/queries.hpp"
#include "tournament/store/results.hpp"

// The data in the page, which web/data.d.ts describes.
namespace arena::page {

Json run_json(const fs::path& folder, bool anonymous, int jobs);

// From a grades.json: figures for the whole class, and nothing of any one student.
Json grades_json(const fs::path& file, bool anonymous);

// The run that a page is about.
struct Source {
  const Database& database;
  const Tournament& tournament;
  const Results& results;
  GameSummaries& games;
  bool anonymous = false;
};

// Any bytes as printable lines, cut with an ellipsis past `most_bytes`.
std::string excerpt(std::string_view bytes, std::size_t most_bytes);

// JSON with no spaces, and no "<" that could end the element that holds it. Budgets count these bytes.
std::string embedded(const Json& json);

}  // namespace arena::page
