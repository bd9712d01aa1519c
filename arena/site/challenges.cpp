#include "site/challenges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "http/request.hpp"
#include "site/jobs/jobs.hpp"

namespace arena::site {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Challenge, number, time, asker, team, rival, rivals_name)

constexpr auto failure = "These games could not be played, through no fault of yours.";

Challenges::Challenges(const Options& options) : options_(options) {
  std::map<int, Challenge> stored;
  std::error_code absent;
  for (const fs::path& entry : fs::directory_iterator(options.challenges_folder(), absent)) {
    if (!is_there(entry / "request.json")) continue;
    const Challenge challenge = nlohmann::json(read_json(entry / "request.json"));
    stored[challenge.number] = challenge;
  }
  for (auto& [number, challenge] : stored) {
    challenge.outcome = outcome_of(number);
    std::deque<Challenge>& own = by_team_[challenge.team];
    if (!own.empty() && own.back().outcome.empty()) own.back().outcome = failure;
    own.push_back(challenge);
    last_number_ = number;
  }
}

std::string Challenges::outcome_of(int number) const {
  const fs::path file = options_.challenge_folder(number) / "outcome.txt";
  return is_there(file) ? read_file(file, kibibyte) : "";
}

const Challenge& Challenges::add(Challenge challenge) {
  std::deque<Challenge>& own = by_team_[challenge.team];
  if (!own.empty() && own.back().outcome.empty())
    throw http::Refusal(429, "Wait until your last games have been played.");
  const bool is_full = own.size() >= challenges_an_hour;
  if (const std::int64_t wait = is_full ? own.front().time + 3600 - challenge.time : 0; wait > 0) {
    throw http::Refusal(429, fmt::format("You may ask for games {} times an hour. Try again in {}.",
                                         challenges_an_hour, text::counted((wait + 59) / 60, "minute")));
  }
  challenge.number = ++last_number_;
  make_folders(options_.challenge_folder(challenge.number));
  write_json(options_.challenge_folder(challenge.number) / "request.json", nlohmann::json(challenge));
  if (is_full) {
    std::error_code ignored;
    fs::remove_all(options_.challenge_folder(own.front().number), ignored);
    own.pop_front();
  }
  return own.emplace_back(std::move(challenge));
}

void Challenges::finish(const std::string& team, int number) {
  Challenge& challenge = *std::ranges::find(by_team_.at(team), number, &Challenge::number);
  challenge.outcome = failure;
  if (const std::string played = outcome_of(number); !played.empty()) challenge.outcome = played;
}

}  // namespace arena::site
