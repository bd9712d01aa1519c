#pragma once

#include <arena/grid.hpp>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/value.hpp"
#include "base/text/json.hpp"
#include "referee/game_kit.hpp"
#include "referee/plans.hpp"
#include "referee/seat.hpp"

// The referee module says what a game is, and plays one: a Game's referee asks Seats at a Table, which
// keeps the GameRecord. All else in the arena sees a game's values only as Messages. The arena's own games
// are made by typed_game.hpp, and all others by plugins/.
namespace arena {

class Table;
struct CheckKind;
struct Solver;

// What one game starts from, such as a pile and its chooser. Only its Game knows what the numbers mean.
using Setup = Message;
using Names = std::vector<std::string>;  // by side
using Plans = std::span<const Plan* const>;

// For rules under which fixed plans may enter beside bots.
class PlanRules {
 public:
  virtual ~PlanRules() = default;

  virtual std::string why_illegal(const Plan& plan) const = 0;  // empty if it is legal
  virtual PlanFile read_plans(const fs::path& file, const std::optional<config::Value>& columns) const = 0;
  virtual Result fight(const Plan& first, const Plan& second) const = 0;
  virtual std::vector<Tally> war(Plans plans, int jobs) const = 0;  // every pair once
  virtual std::array<std::vector<Tally>, 2> clash(Plans first, Plans second, int jobs) const = 0;
};

// The least that it takes to play each setup once, to its end.
struct Demands {
  double calls = 0;         // of each bot
  double stored_bytes = 0;  // in a run
  std::int64_t memory = 0;  // of each bot, for what the SDK keeps of a game
};

// A config's `rules`, resolved: the setups that every pairing plays. Those that name a side come in runs, in
// which each side has each role once.
class Rules {
 public:
  virtual ~Rules() = default;

  virtual std::size_t sides() const { return 2; }
  virtual std::size_t setup_count() const = 0;
  virtual Setup setup(std::size_t index) const = 0;
  bool has_setups_of(const Rules& others) const;
  // What a pairing's game of that number starts from: the setup, with a seed if the referee uses chance.
  virtual Setup with_chance(Setup setup, std::int64_t /*game_index*/) const { return setup; }
  virtual const PlanRules* plan_rules() const { return nullptr; }
  virtual Demands demands() const { return {}; }

  // Throws a GameError for a mistake in the game that shows at once, before any bot pays for it in time.
  virtual void try_out() const {}
  // Why builtin:perfect cannot play, or empty.
  virtual std::string why_unsolved() const { return {}; }

  // What read_rules turns into the same rules again, with no other file. Only a plugin needs the same seed.
  virtual Json settings() const = 0;
  std::string json() const;
};

// How far ahead the mistakes of a game were looked for.
struct Sight {
  std::optional<int> moves{};  // of both sides; nothing for all the way, and 0 for not at all
  std::size_t exact_from = 0;  // the number of the move from which it was all the way, if any

  bool is_exact() const { return !moves; }
  // To what holds for another game too.
  void narrow_to(const Sight& other) {
    if (other.moves) moves = std::min(*other.moves, moves.value_or(*other.moves));
  }
};

struct Step;

struct Traits {
  const char* name;
  bool symmetric = false;  // swapping the sides, in the setup too, gives the same game with the names swapped
  const char* telling_method = "";  // which no bot for another game has; none if all games' bots have it
  bool remembers_calls = false;     // a bot's SDK builds what it shows from the earlier calls of a game
  bool has_points = false;          // rather than only wins, losses and ties
  RankBy rank_by = RankBy::wins;
  double worst_score = 0;  // what a side gets for a fault, where the game goes on
};

// How a person is asked for a move.
struct Prompt {
  std::string situation;  // shown once
  std::string question;   // asked until the answer is legal
};

// All that the rest of the arena knows of a game. Sentences about a player are in the past tense and
// leave out their subject, so that they can follow a bot's name or "You".
class Game {
 public:
  virtual ~Game() = default;

  virtual const Traits& traits() const = 0;
  std::string name() const { return traits().name; }
  virtual const GameKit& kit() const = 0;
  const std::string& hash() const { return kit().hash; }                              // of a user's own game
  std::string id() const { return hash().empty() ? name() : name() + '@' + hash(); }  // in runs and tokens

  virtual std::shared_ptr<const Rules> read_rules(const config::Value& rules, std::uint64_t seed) const = 0;

  // Whether the numbers could have come from some rules. The functions below may rely on it.
  virtual bool is_setup(const Setup& setup) const = 0;
  virtual std::size_t sides_in(const Setup& /*setup*/) const { return 2; }
  virtual Setup swap_sides(const Setup& setup) const = 0;  // changes nothing unless there are two

  // In a game of turns, the setups come in twos, and nothing is hidden or random. Random moves never end
  // such a game, so there may be fewer than `count`.
  virtual bool is_of_turns() const = 0;
  virtual Setup after_random_moves(const Setup& setup, int count, Random& random) const = 0;

  // Plays one game at the table. Once the table has refused it an answer, its scores are ignored.
  virtual Scores referee(const Setup& setup, Table& table) const = 0;

  // Why the answer is illegal, or empty. An answer may hold anything at all.
  virtual std::string why_illegal(const Setup& setup, const Call& call, const Message& answer) const = 0;

  // A legal answer, and the best one where the game is solved.
  virtual Message good_answer(const Setup& setup, const Call& call) const = 0;

  // Any legal answer, for the game's self-test.
  virtual Message random_answer(const Setup& setup, const Call& call, Random& /*random*/) const {
    return good_answer(setup, call);
  }
  // Throws a GameError for a mistake of the game's own that this legal answer shows.
  virtual void try_answer(const Setup& /*setup*/, const Call& /*call*/, const Message& /*answer*/) const {}

  // Gives each step's legal answer what a solver sees wrong with it. A game that is too large to solve tries
  // about so many moves.
  virtual Sight mark_mistakes(const Setup& setup, std::vector<Step>& steps, std::int64_t work) const = 0;

  // Whether a bot could keep the answer to every position that can follow.
  virtual bool has_few_positions(const Setup& /*setup*/) const { return false; }

  // A call with which other games begin, but that this side does not get in this one.
  virtual std::optional<Call> skipped_call(const Setup& /*setup*/, Side /*side*/) const {
    return std::nullopt;
  }

  // Nothing if its boards have no coordinates.
  virtual std::optional<Axes> axes(const Setup& /*setup*/) const { return std::nullopt; }

  virtual std::string describe_setup(const Setup& setup, const Names& names) const = 0;
  virtual std::string describe_call(const Setup& setup, const Call& call) const = 0;

  // With their fields by name, for the game's picture. The answer is legal.
  virtual Json setup_json(const Setup& setup) const = 0;
  virtual Json answer_json(const Call& call, const Message& answer) const = 0;

  // For play against a person. A line that is no answer at all is an InputError.
  virtual Prompt prompt(const Setup& setup, const Call& call) const = 0;
  virtual Message parse_answer(const Setup& setup, const Call& call, std::string_view line) const = 0;

  virtual std::vector<CheckKind> checks() const = 0;

  // For handouts, and both in the form of Rules::settings(). The largest case that one of those checks makes
  // up by itself, or null; and the largest that a test plays under these rules, with such a check or with any
  // other.
  virtual Json largest_made_up(const std::string& check, const config::Value& test) const;
  virtual Json largest_under(const config::Value& rules, std::uint64_t seed, bool is_games_check) const;

  virtual const Solver* solver() const = 0;  // may be null
};

}  // namespace arena
