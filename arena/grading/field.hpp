#pragma once

#include <cmath>

#include "grading/rubric.hpp"
#include "tournament/pairing.hpp"

namespace arena {

// Of a further set of a test's games.
std::uint64_t seed_of_set(std::uint64_t seed, std::int64_t set);

// The opponents of one test, as the entrants of a tournament that the bot under test is not in. A game for
// one has none.
class Field {
 public:
  // `plays_on` is for a test that may go beyond games().
  Field(const CheckSettings& settings, Rubric& rubric, bool plays_on = false);

  const Tournament& tournament() const { return field_; }
  // Each opponent sits next to the bot in turn, with those after it in any further seats.
  std::size_t lineups() const { return std::max<std::size_t>(1, field_.entrants.size()); }
  std::int64_t games() const { return static_cast<std::int64_t>(lineups()) * field_.games_per_pairing(); }
  std::string against() const;  // " against ada, grace", or nothing

  // The games of each lineup have indexes of their own, so that no two share their chance. Beyond games(),
  // the lineups come round again.
  std::size_t lineup_in(std::int64_t index) const {
    return static_cast<std::size_t>(index / field_.games_per_pairing()) % lineups();
  }
  // If the rules draw their setups from the seed, they draw new ones each time round.
  Setup setup(std::int64_t index) const { return ask(&Tournament::setup, index); }
  Setup compared_setup(std::int64_t index) const { return ask(&Tournament::compared_setup, index); }
  bool redraws_setups() const { return redraws_setups_; }
  std::uint64_t bots_seed(std::int64_t index) const { return game_seed(field_.seed, index + 1); }

 private:
  Draw draw_of_set(std::int64_t set) const;
  Setup ask(Setup (Tournament::*question)(std::int64_t, Draw) const, std::int64_t index) const;

  mutable Tournament field_;  // its drawn_rules grow as sets are reached, so only ask() may read them
  config::Value written_rules_;
  bool redraws_setups_ = false;
};

// The opponents at one table, on the sides from 1.
class Lineup {
 public:
  Lineup(const Field& field, std::size_t number, Launcher& launcher);

  std::size_t number() const { return number_; }
  Seating seating(std::int64_t index) const;  // side 0 is still to be given its seat
  Names names() const;
  bool has_bot() const;
  bool was_predictable() const;
  Duration time_used() const;
  std::string fault_in(const GameRecord& record) const;  // in words, or empty

 private:
  const Field& field_;
  std::size_t number_;
  Company entrants_;
  std::vector<std::unique_ptr<EntrantSeat>> seats_;
};

// The games of one bot against a field, which come in the order of their indexes.
class Visit {
 public:
  Visit(const Field& field, TestRun& bot, RankBy measure = RankBy::wins)
      : field_(field), bot_(bot), measure_(measure) {}

  struct Played {
    GameRecord record;
    bool was_predictable = false;  // neither side used chance or a clock
  };
  Played play(std::int64_t index, const Setup& setup);

  // The next game begins as the first did, with new processes.
  void start_afresh();

  // A game that an opponent spoilt says nothing of the bot, and leaving it out would favour some bots.
  std::optional<Finding> void_finding() const;
  std::string forfeit_note() const;

  std::optional<Failure> first_fault;
  std::optional<Failure> poor_game;  // the first that it did not win, or the one with its fewest points

 private:
  void meet(std::size_t lineup);

  const Field& field_;
  TestRun& bot_;
  RankBy measure_;
  double fewest_points_ = HUGE_VAL;
  std::optional<Lineup> lineup_;
  std::int64_t forfeited_ = 0;  // after too many time-outs
  std::string opponents_fault_;
};

}  // namespace arena
