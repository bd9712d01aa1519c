#pragma once

#include "grading/rubric.hpp"
#include "tournament/pairing.hpp"

namespace arena {

// Of a further set of a test's games.
std::uint64_t seed_of_set(std::uint64_t seed, std::int64_t set);

// The opponents of one test, as the entrants of a tournament that the bot under test is not in.
class Field {
 public:
  // `plays_on` is for a test that may go beyond games().
  Field(const CheckSettings& settings, const config::Value& opponents, Rubric& rubric, bool plays_on = false);

  const Tournament& tournament() const { return field_; }
  std::size_t size() const { return field_.entrants.size(); }
  std::int64_t games() const { return std::ssize(field_.entrants) * field_.games_per_pairing(); }
  std::string describe() const;

  // The games against each opponent have indexes of their own, so that no two share their chance. Beyond
  // games(), the opponents come round again.
  std::size_t opponent_in(std::int64_t index) const {
    return static_cast<std::size_t>(index / field_.games_per_pairing()) % size();
  }
  // If the rules draw their setups from the seed, they draw new ones each time round.
  Setup setup(std::int64_t index) const { return ask(&Tournament::setup, index); }
  Setup compared_setup(std::int64_t index) const { return ask(&Tournament::compared_setup, index); }
  bool redraws_setups() const { return redraws_setups_; }
  std::uint64_t bots_seed(std::int64_t index) const { return game_seed(field_.seed, index + 1); }
  std::uint64_t opponents_seed(std::int64_t index) const { return game_seed(field_.seed, -index - 1); }

 private:
  Draw draw_of_set(std::int64_t set) const;
  Setup ask(Setup (Tournament::*question)(std::int64_t, Draw) const, std::int64_t index) const;

  mutable Tournament field_;  // its drawn_rules grow as sets are reached, so only ask() may read them
  config::Value written_rules_;
  bool redraws_setups_ = false;
};

// The games of one bot against a field, which come in the order of their indexes.
class Visit {
 public:
  Visit(const Field& field, TestRun& bot) : field_(field), bot_(bot) {}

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

  std::optional<Failure> first_fault, first_loss;

 private:
  void meet(std::size_t place);

  const Field& field_;
  TestRun& bot_;
  std::size_t place_ = 0;
  std::optional<EntrantSeat> opponent_;
  std::int64_t forfeited_ = 0;  // after too many time-outs
  std::string opponents_fault_;
};

}  // namespace arena
