#pragma once

#include <deque>
#include <map>

#include "site/options.hpp"

namespace arena::site {

constexpr std::size_t challenges_an_hour = 10;

// Unranked games that a student has asked for.
struct Challenge {
  int number = 0;
  std::int64_t time = 0;  // in seconds since 1970
  std::string asker, team;
  std::string rival, rivals_name;  // as an entrant, and in public
  std::string outcome{};           // empty until it is played
};

// Only as many of each team's are kept as its quota counts.
class Challenges {
 public:
  explicit Challenges(const Options& options);

  const std::map<std::string, std::deque<Challenge>>& by_team() const { return by_team_; }
  // Numbers and stores it, or throws a Refusal.
  const Challenge& add(Challenge challenge);
  void finish(const std::string& team, int number);

 private:
  std::string outcome_of(int number) const;

  const Options& options_;
  std::map<std::string, std::deque<Challenge>> by_team_;  // the oldest first
  int last_number_ = 0;
};

}  // namespace arena::site
